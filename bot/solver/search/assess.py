"""Find the best guess in one position, and weigh others against it, within a work budget."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from ..bulk import Codes, Indices, Played, merged
from .estimate import UNIT, estimate, shortlist
from .exact import NO_LIMIT, Search
from .symmetry import without_spare_blanks
from .table import Budget, OutOfBudget, Table

# These keep the worker's memory small, whatever the budget.
_MOST_CELLS = 8_000_000
_MOST_COLUMNS = 100_000
_MOST_SEARCHED = 2000
_MOST_SHORTLISTED = 2000


@dataclass(frozen=True, slots=True)
class Position:
    """The `secrets` left by the guesses `played`, and a proven best guess and total if known."""

    codes: Codes
    secrets: Indices
    played: Played
    proven: tuple[int, int] | None = None


@dataclass(frozen=True, slots=True)
class Verdict:
    """The totals of `best` and of each guess asked about, all found by the same method.

    A word that the solver could not have chosen is never `best`, even if its total is lower.
    """

    best: int
    totals: dict[int, float]
    exact: bool


def assess(position: Position, asked: list[int], budget: Budget) -> Verdict:
    """Find the best guess and the totals of those `asked`, as thoroughly as the budget allows."""
    codes, secrets = position.codes, position.secrets
    if position.proven:
        asked = [position.proven[0], *asked]
    searchable = len(secrets) <= _MOST_SEARCHED
    extras = np.array(asked, np.intp)
    if not codes.has_every_guess:
        extras = extras[np.isin(extras, merged(codes.guesses, secrets))]
    barred = set(asked) - set(extras.tolist())
    if len(secrets) <= len(codes.clues):
        # Endgames are often settled by the possible codes alone, on a board of any size.
        table = Table(codes, secrets, merged(secrets, extras), Budget())
        verdict = _searched(position, asked, Search(table, width=1), None)
        if _cannot_be_bettered(verdict, position):
            return Verdict(verdict.best, verdict.totals, exact=True)

    # The work of scoring one pair of codes and counting the reply.
    price = 4 + len(codes.clues) * 2 // 3
    scores = int(min(budget.left / price / 2, 2 * _MOST_CELLS))
    guesses = without_spare_blanks(codes, secrets) if scores > codes.size else codes.guesses
    # Only a table of every guess that matters can prove a total.
    most_columns = min(_MOST_COLUMNS, min(scores, _MOST_CELLS) // len(secrets))
    complete = searchable and len(guesses) <= most_columns
    if not complete:
        guesses = shortlist(codes, secrets, guesses, position.played, scores)[:_MOST_SHORTLISTED]
        budget.left -= scores * price
        budget.pause()
    if searchable:
        columns = merged(guesses, merged(secrets, extras))
        if complete or len(secrets) * len(columns) * price * 3 < budget.left:
            budget.left -= len(secrets) * len(columns) * price
            table = Table(codes, secrets, columns, budget)
            if searched := _deepen(position, asked, table, complete):
                return searched
    if complete:
        guesses = shortlist(codes, secrets, guesses, position.played, scores // 4)
        budget.left -= scores // 4 * price
    return _estimated(position, [*asked, *guesses[:4].tolist()], barred)


def _deepen(position: Position, asked: list[int], table: Table, complete: bool) -> Verdict | None:
    """Search ever wider, and keep the last search that finishes."""
    verdict, budget = None, table.budget
    with suppress(OutOfBudget):
        for width in (1, 4, None) if complete else (1, 4):
            before = budget.left
            verdict = _searched(position, asked, Search(table, width), verdict)
            exhaustive = width is None and position.codes.has_every_guess
            if exhaustive or _cannot_be_bettered(verdict, position):
                return Verdict(verdict.best, verdict.totals, exact=True)
            if budget.left < 2 * (before - budget.left):
                break
    return verdict


def _searched(
    position: Position, asked: list[int], search: Search, earlier: Verdict | None
) -> Verdict:
    """Run one search for the best guess and for the totals of those `asked`."""
    table, played = search.table, position.played
    totals: dict[int, float] = {}
    # An exact search is sure to match what a narrow one reached, and gains by knowing that.
    reached = earlier.totals if earlier and not search.width else {}
    limits = {guess: int(total) + 1 for guess, total in reached.items()}

    if not position.proven:
        limit = limits[earlier.best] if earlier and limits else NO_LIMIT
        column, total = search.best(table.rows, played, limit)
        totals[int(table.guesses[column])] = total
    elif not search.width:
        totals.update([position.proven])
    for guess in asked:
        if guess not in totals:
            replies = position.codes.replies(guess, position.secrets)
            limit = limits.get(guess, NO_LIMIT)
            totals[guess] = search.total_of(guess, replies, table.rows, played, limit)
    return _verdict(position, totals, {guess for guess in asked if guess not in table.guesses})


def _cannot_be_bettered(verdict: Verdict, position: Position) -> bool:
    """Whether the totals are so low that no guess left out of the search could lower them.

    A group of k codes needs 2k - 1 guesses if one of them tells the rest apart, and otherwise at
    least 2k. Those guesses are in every table.
    """
    codes, size = position.codes, len(position.secrets)
    if verdict.totals[verdict.best] > 2 * size:
        return False
    for guess, total in verdict.totals.items():
        replies = codes.replies(guess, position.secrets).tolist()
        spread = len(set(replies)) + (codes.win in replies)
        if total > 3 * size - spread + 1:
            return False
    return True


def _estimated(position: Position, guesses: list[int], barred: set[int]) -> Verdict:
    """Judge the guesses by estimate alone, where no search is affordable."""
    totals = estimate(position.codes, position.secrets, np.array(guesses), 30_000) / UNIT
    return _verdict(position, dict(zip(guesses, totals.tolist(), strict=True)), barred)


def _verdict(position: Position, totals: dict[int, float], barred: set[int]) -> Verdict:
    """Pick the proven guess, or else the one of lowest total that is not `barred`."""
    allowed = (guess for guess in totals if guess not in barred)
    best = position.proven[0] if position.proven else min(allowed, key=totals.__getitem__)
    return Verdict(best, totals, exact=False)
