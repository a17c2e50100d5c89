"""Answers that are likely to be wanted again, such as a review for each of its pages."""

from ..answers import Question
from .shares import Asker


class Memory:
    """A cache of answers by question, with a quota for each member and each server.

    An answer follows from its question's clues, so whoever can ask for it may know it. A member or
    a server that has filled its quota forgets its own answers, and nobody else's.
    """

    def __init__(self, in_all: int = 1024, a_server: int = 512, a_member: int = 96) -> None:
        self._in_all, self._a_server, self._a_member = in_all, a_server, a_member
        self._answers: dict[Question, tuple[Asker, object]] = {}  # the longest unused first

    def recall(self, question: Question) -> object | None:
        if question not in self._answers:
            return None
        _, answer = self._answers[question] = self._answers.pop(question)
        return answer

    def keep(self, question: Question, answer: object, asker: Asker) -> None:
        self._answers[question] = asker, answer
        owners = [(known, owner) for known, (owner, _) in self._answers.items()]
        for part, most in (
            ([known for known, owner in owners if owner.member == asker.member], self._a_member),
            ([known for known, owner in owners if owner.server == asker.server], self._a_server),
            ([known for known, _ in owners], self._in_all),
        ):
            if len(part) > most:
                del self._answers[part[0]]
                return
