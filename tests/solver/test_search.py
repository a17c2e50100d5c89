from collections import Counter

import pytest

from bot.core.codes import PRESETS, CodeSpace
from bot.core.scoring import Clue, score
from bot.solver.bulk import codes_of
from bot.solver.coach.strategies import STRATEGIES, play_all
from bot.solver.search.estimate import sample
from bot.solver.search.exact import Search
from bot.solver.search.rebuild import search_book
from bot.solver.search.symmetry import distinct
from bot.solver.search.table import Budget, OutOfBudget, Table

from .plain import board, careless_game, every_code, fitting, least_total, parts
from .test_books import OPTIMA, replay


@pytest.mark.parametrize("space", [*PRESETS.values(), board(6, 10, True), board(6, 10, False)])
def test_bulk_scoring_agrees_with_the_rules(space: CodeSpace) -> None:
    codes = codes_of(space)
    assert len(codes.all) == space.size
    some = sample(codes.all, 60)
    words = [codes.spell(index) for index in some]
    assert [codes.index(word) for word in words] == some.tolist()
    found = [[codes.clues[reply] for reply in row] for row in codes.score(some, some)]
    assert found == [[score(secret, guess) for guess in words] for secret in words]


@pytest.mark.parametrize("guesses", [3, 300])
def test_counts_agree_with_the_rules(guesses: int) -> None:
    space = PRESETS["mastermind"]
    codes = codes_of(space)
    columns = sample(codes.all, guesses)
    counts = codes.counts(codes.all, columns)
    for place in (0, 1, -1):
        expected = Counter(score(code, codes.spell(columns[place])) for code in every_code(space))
        assert counts[:, place].tolist() == [expected[clue] for clue in codes.clues]


@pytest.mark.parametrize("code", ["0012", "012", "01234", "012x"])
def test_a_code_of_another_board_is_refused(code: str) -> None:
    with pytest.raises(ValueError):
        codes_of(PRESETS["classic"]).index(code)


def test_symmetry_keeps_a_guess_of_every_kind() -> None:
    space = board(4, 4, True)
    codes = codes_of(space)
    assert len(distinct(codes, codes.all, ())) == 5
    for seed in range(6):
        history = careless_game(space, seed, 1)[:1]
        secrets = fitting(space, history)
        kept = [codes.spell(index) for index in distinct(codes, codes.all, (history[0][0],))]
        kinds = [
            {frozenset((c, len(p)) for c, p in parts(secrets, g).items()) for g in guesses}
            for guesses in (kept, every_code(space))
        ]
        assert kinds[0] == kinds[1]
        assert len(kept) < space.size


@pytest.mark.parametrize("preset", ["colors", "mastermind", "easy", "baseball"])
def test_a_fresh_search_reaches_the_known_optimum(preset: str) -> None:
    book = search_book(PRESETS[preset])
    assert book.proven
    assert sum(replay(book.opening, every_code(PRESETS[preset]))) == OPTIMA[preset]


@pytest.mark.parametrize(
    "space", [board(3, 2, True), board(3, 3, True), board(5, 2, True), board(4, 4, False)]
)
def test_pruning_loses_nothing_against_trying_everything(space: CodeSpace) -> None:
    assert search_book(space).opening.total == least_total(space, every_code(space))


def test_a_narrow_search_reports_what_its_strategy_really_needs() -> None:
    space = PRESETS["mastermind"]
    book = search_book(space, width=2)
    assert not book.proven
    assert sum(replay(book.opening, every_code(space))) == book.opening.total


def test_a_search_stops_when_its_budget_is_spent() -> None:
    codes = codes_of(PRESETS["mastermind"])
    table = Table(codes, codes.all, codes.all, Budget(10_000_000))
    with pytest.raises(OutOfBudget):
        Search(table).total(table.rows, ())


@pytest.mark.parametrize(
    ("strategy", "total", "worst"), [("knuth", 5801, 5), ("entropy", 5722, 6), ("best", 5625, 6)]
)
def test_strategies_reach_their_published_totals(strategy: str, total: int, worst: int) -> None:
    space = PRESETS["mastermind"]
    games = list(play_all(space, STRATEGIES[strategy]))
    assert sorted(game[-1] for game in games) == sorted(every_code(space))
    assert (sum(map(len, games)), max(map(len, games))) == (total, worst)
    # A strategy may go by its clues only: the same clues must bring the same guess.
    chosen: dict[tuple[Clue, ...], str] = {}
    for game in games:
        clues = tuple(score(game[-1], guess) for guess in game)
        assert all(chosen.setdefault(clues[:turn], g) == g for turn, g in enumerate(game))
