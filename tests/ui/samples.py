"""Every kind of screen, at its largest, in the language in force."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import islice, product

from bot.core import game, rules
from bot.core.board import Board, board
from bot.core.codes import PRESETS
from bot.core.codes import space as codes
from bot.core.codes.colours import COLOURS, Colours
from bot.core.codes.digits import DIGITS, Digits
from bot.core.duel import SecretFirst
from bot.core.game import COMPUTER, Ending, Game, Move, Phase, Place, Player, Presence
from bot.core.race import BetweenRounds, OthersStillRacing
from bot.core.refusal import Refusal
from bot.core.rules import DAILY_RULES, Mode, Rules
from bot.core.scoring import Clue, score
from bot.service import moves, starting, zones
from bot.service.base import Damaged, Unavailable
from bot.service.coach import Hint, HintNeedsConsent, Reviewed
from bot.service.daily import Age, Summary
from bot.service.preferences import ScopeSettings
from bot.service.records import PresetMean, Ranked, Stats
from bot.service.stored import BoardView, Target
from bot.solver.answers import (
    Absent,
    Advice,
    Nudge,
    Present,
    Review,
    SlotIsNot,
    SlotIsOneOf,
    Step,
)
from bot.store.records import Tally
from bot.ui.admission import TooFast
from bot.ui.screens import account, boards, coach, daily, duel, keypad, mentions, records, refusals
from bot.ui.screens.help import TOPICS, help_screen
from bot.ui.screens.race import leaving_screen
from bot.ui.screens.screen import Screen

ID = 2**63 - 1
NOW = 1_800_000_000
NAME = "*_~|`[@<" * 4
PLACE = Place(1, 1, 1)
WIDEST = Colours(6, COLOURS, repeats=True)
SPACES = [*PRESETS.values(), WIDEST, Colours(6, COLOURS, False), Digits(6, DIGITS, False)]
# A base class, and those that are handled before anything is drawn.
NEVER_SHOWN = {moves.LeavingIsFinal, codes.BadCode, game.Repeated, HintNeedsConsent}


def played(rules: Rules, people: int, guesses: int, solved: bool = True) -> Game:
    """Everyone has made `guesses` guesses in each round."""
    space = rules.space
    secret = space.symbols[-1] * space.length
    wrong = map("".join, product(space.symbols, repeat=space.length))
    tried = [*islice(wrong, guesses - solved), *[secret] * solved]
    players = tuple(Player(n, NAME, rating=1888, rating_change=-188) for n in range(1, people + 1))
    made = tuple(
        Move(player.id, code, *score(secret, code), round, 80_000 + player.id)
        for round in range(1, rules.rounds + 1)
        for code in tried
        for player in players
    )
    secrets = (secret,) * (2 if rules.mode is Mode.DUEL else rules.rounds)
    return Game(ID, PLACE, rules, secrets, players, NOW, NOW, NOW, round=rules.rounds, moves=made)


def over(game: Game, *endings: Ending) -> list[Game]:
    return [game._replace(phase=Phase.OVER, ending=ending) for ending in endings]


def shared_games() -> Iterator[Game]:
    for shared in (Rules(Mode.OPEN, WIDEST, 100, 1440), DAILY_RULES):
        lost = played(shared, 1, shared.tries, solved=False)
        yield from (lost._replace(moves=()), lost)
        yield from over(lost, Ending.OUT_OF_TRIES, Ending.TIME_UP, Ending.GIVEN_UP)
        yield from over(played(shared, 1, shared.tries), Ending.CRACKED)
    for space in SPACES:
        yield played(Rules(Mode.OPEN, space, 100), 50, 2, solved=False)


def races() -> Iterator[Game]:
    for rounds, solved in product((1, 7), (True, False)):
        race = played(Rules(Mode.RACE, WIDEST, 16, 1440, rounds, "perfect"), 60, 16, solved)
        race = race._replace(players=tuple(p._replace(assisted=True) for p in race.players))
        yield from (race, race._replace(phase=Phase.BREAK))
        yield from over(race, Ending.FINISHED, Ending.TIME_UP, Ending.STOPPED)
    yield from over(played(Rules(Mode.RACE, WIDEST, 12, 10), 250, 1), Ending.FINISHED)
    for level in ("easy", "normal", "perfect"):
        race = played(Rules(Mode.RACE, PRESETS["classic"], 12, 10, rival=level), 2, 1, False)
        others = Player(COMPUTER, ""), Player(-1, "", gave_up=True, left=True)
        race = race._replace(players=(*race.players, *others))
        yield from (race, race._replace(moves=()), *over(race, Ending.ABANDONED))


def waiting_races() -> Iterator[Game]:
    """Player 2 is done, and player 1 is at each stage of being waited for."""
    match = played(Rules(Mode.RACE, WIDEST, 12, 10, 2), 2, 1)._replace(deadline=NOW + 600)
    late = match._replace(moves=match.moves[1:])
    yield from over(
        game.with_player(late, 1, rating=None)._replace(interrupted=True), Ending.TIME_UP
    )
    yield game.with_player(late, 1, left=True)
    yield game.with_player(late, 1, ready=True)._replace(phase=Phase.BREAK)
    for presence in Presence:
        thinking = late._replace(moves=late.moves[:1] + late.moves[2:])
        yield game.with_player(thinking, 1, presence=presence, since=NOW)
    done = played(Rules(Mode.RACE, WIDEST, 12, 10), 2, 1)._replace(deadline=NOW + 600)
    yield from (done, done._replace(last_call=NOW + 20))
    yield done._replace(moves=done.moves[:1])
    yield done._replace(rules=replace(done.rules, waits_to_end=True))
    yield game.with_player(done._replace(moves=done.moves[1:]), 1, gave_up=True)


def duels() -> Iterator[Game]:
    limits = Rules(Mode.DUEL, WIDEST, 100, 1440)
    drawn, lost = played(limits, 2, 100), played(limits, 2, 100, solved=False)
    for phase in (Phase.CHALLENGE, Phase.SETTING):
        yield lost._replace(phase=phase, moves=(), secrets=("", ""))
    challenge = lost._replace(phase=Phase.CHALLENGE, moves=(), secrets=("", ""), quiet=True)
    to_anyone = challenge._replace(players=challenge.players[:1])
    yield from (challenge, to_anyone, *over(to_anyone, Ending.ABANDONED))
    yield from over(game.with_player(challenge, 1, gave_up=True), Ending.ABANDONED)
    yield from over(lost, Ending.INTERRUPTED)
    yield from (lost._replace(moves=()), drawn._replace(moves=drawn.moves[:-1]))
    yield from over(drawn, Ending.CRACKED)
    yield from over(lost, Ending.OUT_OF_TRIES, Ending.STOPPED, Ending.CALLED_OFF, Ending.ABANDONED)
    yield from over(game.with_player(lost, 1, gave_up=True), Ending.GIVEN_UP, Ending.TIME_UP)


@cache
def all_boards() -> list[Board]:
    games = [*shared_games(), *races(), *waiting_races(), *duels()]
    return [
        board(one, viewer)
        for one in games
        for viewer in ((None, 1) if one.rules.mode is Mode.RACE else (1,))
    ]


def view(of: Board) -> BoardView:
    return BoardView(of, PLACE, None, None, None, False)


def board_screens() -> Iterator[Screen]:
    scores = [Tally(n, NAME, 1, 10) for n in range(60)]
    for one in all_boards():
        mode = one.rules.mode
        yield from (boards.board_screen(one), boards.moved_screen(one))
        if one.rows:
            yield from (boards.board_screen(one, page=0), boards.repeat_screen(one, 1))
        if mode is Mode.DUEL:
            yield duel.secret_set_screen(one)
        if mode is Mode.DAILY:
            yield from (boards.board_screen(one, daily.age_note(one, age)) for age in Age)
        if mode is Mode.DAILY and one.ending:
            for summary in (Summary(365, scores, NOW), Summary(0, scores, None)):
                yield daily.with_summary(boards.board_screen(one), summary)
                yield daily.share_screen(one, summary)
        if mode is not Mode.DAILY and not one.ending:
            yield boards.taken_screen(one)
        if mode is Mode.OPEN and not one.ending:
            yield boards.vote_screen(one)
        if isinstance(one.rules.space, Colours) and one.viewer and one.phase is Phase.PLAYING:
            yield keypad.keypad_screen(one, "RY")


def mention_screens() -> Iterator[Screen]:
    crowd = [ID - n for n in range(200)]
    for one in all_boards():
        if one.rules.mode is Mode.DUEL:
            yield mentions.news_screen(one)
        if one.awaited and one.phase in (Phase.SETTING, Phase.PLAYING):
            yield mentions.reminder_screen(one, crowd, NOW)
        if one.round > 1 and one.viewer is None:
            yield mentions.news_screen(one._replace(awaited=tuple(Player(n, "") for n in crowd)))


def coach_screens() -> Iterator[Screen]:
    match = next(one for one in all_boards() if one.rules.rounds == 7)
    deductions = [None, *map(Absent, COLOURS), Present("O"), SlotIsNot(5, "P")]
    deductions += [SlotIsOneOf(5, symbols) for symbols in ("Y", "YO", "YOP")]
    answers = [Nudge(WIDEST.size, deduction) for deduction in deductions]
    answers += [Advice("RYGBOP", WIDEST.size, exact) for exact in (True, False)]
    for one, answer in product((all_boards()[0], match), answers):
        yield coach.hint_screen(Hint(view(one), 99, answer), NAME)
    yield coach.consent_screen(Target(ID, 7), "best")

    worst = Step("RYGBOP", Clue(2, 4), WIDEST.size, WIDEST.size, "KWPOBG", 1.25, 98, False)
    best = replace(worst, best=worst.guess)
    steps = (worst,) * 97 + (replace(worst, clue=Clue(6, 0)), best, replace(best, before=1))
    computer = ((worst.guess, worst.clue),) * 12
    for loss, luck, player in ((0, 0, None), (0.2, 1, 1), (1, -1, 1), (99, -99, 1)):
        review = Review(steps, 6, loss, luck, False)
        rounds = tuple(rules.ROUNDS)
        reviewed = Reviewed(match, match.player(player), 7, rounds, review, computer, True)
        yield from (coach.review_screen(reviewed, page) for page in (11, 12))


def record_screens() -> Iterator[Screen]:
    means = [PresetMean(preset, 999, 10.5, 5.25) for preset in PRESETS]
    full = Stats(9999, 999, (99, 99), (999, 999), (99, 99), means, Counter(range(1, 101)), 1888)
    for stats in (full, full._replace(rating=None), full._replace(games=0, dailies=(0, 0))):
        yield records.stats_screen(NAME, stats)
    ranking = [Ranked(n, Tally(n, NAME, 1888, 9999)) for n in range(1, 61)]
    for kind, period, viewer in product(records.KINDS, records.PERIODS, (60, 61)):
        yield records.leaderboard_screen(ranking, kind, period, 1, viewer, NAME)
    for done in (True, False):
        yield from (account.settings_screen(ScopeSettings(), done), account.erase_answer(done))
    yield from (account.privacy_screen({}), account.erase_question())


def _descendants(kind: type[Refusal]) -> Iterator[type[Refusal]]:
    for child in kind.__subclasses__():
        yield from (child, *_descendants(child))


def refusal_screens() -> Iterator[Screen]:
    full, digits = all_boards()[1], PRESETS["classic"]
    detailed = [
        moves.CodeRefused(view(full), game.Repeated(100)),
        moves.CodeRefused(view(full), codes.WrongLength(digits, 3)),
        starting.ChannelTaken(full),
        *(game.NotPlaying(mode) for mode in (Mode.OPEN, Mode.RACE, Mode.DUEL)),
        *(codes.WrongLength(space, 4000) for space in (WIDEST, digits)),
        *map(codes.UnknownSymbol, (WIDEST, WIDEST, digits), (NAME * 100, "1", "x")),
        codes.RepeatedSymbol(WIDEST, "P"),
        codes.SymbolNotInGame(PRESETS["colors"], "P"),
        codes.OutOfRange("minutes", rules.MINUTES),
        codes.TooFewSymbols(6, 2),
        rules.WrongMode("rival", (Mode.RACE, Mode.DUEL)),
        zones.UnknownZone(NAME * 100),
        TooFast(60),
        Unavailable(),
        Damaged(ID),
        BetweenRounds(NOW),
        OthersStillRacing(NOW),
        SecretFirst(ID, NOW),
    ]
    simple = set(_descendants(Refusal)) - NEVER_SHOWN - set(map(type, detailed))
    yield from map(refusals.refusal_screen, [*detailed, *(kind() for kind in simple)])
    yield from (refusals.apology(), leaving_screen(ID))


def help_screens() -> Iterator[Screen]:
    return map(help_screen, TOPICS)


SCREENS = [
    board_screens,
    mention_screens,
    coach_screens,
    record_screens,
    refusal_screens,
    help_screens,
]
