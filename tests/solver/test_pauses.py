"""The worker's side of a review that makes way for other questions."""

import pytest

from bot.core.codes import PRESETS
from bot.solver.answers import Question
from bot.solver.coach import advice as coach
from bot.solver.worker import serve

from .plain import history_of

SPACE = PRESETS["mastermind"]
HISTORY = history_of("RGGB", ["RRYO", "GBGP", "RGGB"])
REVIEW, OTHER = Question("review", SPACE, HISTORY), Question("review", SPACE, HISTORY[1:])


def replies(monkeypatch, first: list[Question], last: Question) -> list[object]:
    """Ask the `first` questions, and then `last` until it is answered."""
    monkeypatch.setattr(serve, "SLICE", 0)
    sent = []

    def receive() -> Question:
        if len(sent) > len(first) and sent[-1] is not None:
            raise SystemExit
        return first[len(sent)] if len(sent) < len(first) else last

    with pytest.raises(SystemExit):
        serve.serve(receive, sent.append)
    return sent


def test_a_hint_in_the_middle_of_a_review_changes_neither(monkeypatch):
    alone = replies(monkeypatch, [], REVIEW)
    assert len(alone) > 10 * len(HISTORY)  # so it pauses within a guess, too
    half, hint = len(alone) // 2, Question("best_guess", SPACE, HISTORY[:1])
    coach.best_guess.cache_clear()
    sent = replies(monkeypatch, [*[REVIEW] * half, hint], REVIEW)
    assert sent.pop(half) == coach.best_guess(SPACE, HISTORY[:1])
    assert sent == alone
    assert sent[-1] == coach.review(SPACE, HISTORY)


def test_a_paused_review_is_dropped_for_another(monkeypatch):
    *pauses, last = replies(monkeypatch, [REVIEW] * 3, OTHER)
    assert not any(pauses)
    assert last == coach.review(SPACE, OTHER.history)
