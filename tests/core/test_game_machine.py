"""Any moves, by anyone, at any time, in any mode."""

from collections import Counter
from dataclasses import replace
from itertools import permutations

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from bot.core import duel, play, race, reminders, score, waiting
from bot.core.board import board
from bot.core.game import COMPUTER, Person, Phase, Place, Presence
from bot.core.refusal import Refusal
from bot.core.rules import Mode, Options, make_rules
from bot.core.standings import results
from bot.store import codec
from bot.ui.screens.boards import board_screen

CODES = ["".join(code) for code in permutations("0123", 3)]
PEOPLE = [Person(1, "Ana"), Person(2, "Bo"), Person(3, "Cy"), Person(4, "Mod", moderator=True)]
RACE_BUTTONS = [
    *(race.enter, race.keep_thinking, race.show_results),
    *(race.next_round, race.leave, race.rejoin),
]
people, codes = st.sampled_from(PEOPLE), st.sampled_from(CODES[:6])
kinds = st.sampled_from(
    [
        Options(),
        Options(minutes=2),
        Options(Mode.RACE),
        Options(Mode.RACE, minutes=5),
        Options(rounds=3),
        Options(rounds=2, rival="easy"),
        Options(opponent=True),
        Options(Mode.DUEL),
    ]
)


class Games(RuleBasedStateMachine):
    @initialize(options=kinds, tries=st.integers(1, 5), random=st.randoms())
    def start(self, options, tries, random):
        rules = make_rules(replace(options, length=3, symbols=4, tries=tries))
        secrets = tuple(s and random.choice(CODES[:6]) for s in play.draw_secrets(rules, random))
        self.now = 1000.0
        starters = tuple(PEOPLE[: 1 + options.opponent])
        self.game = play.start(1, Place(1, 1, 1), rules, secrets, starters, self.now)
        if rules.rival:
            plans = (tuple(CODES[: CODES.index(secret) + 1][:tries]) for secret in secrets)
            self.game = self.game._replace(plans=tuple(plans))

    def act(self, move, *arguments):
        before = self.game
        try:
            play.check_live(before, self.now)
            self.game = move(before, *arguments, self.now)
        except Refusal:
            return
        assert before.ending is None
        assert self.game.moves[: len(before.moves)] == before.moves

    @rule(person=people, typed=codes | codes | st.text(max_size=4))
    def guess(self, person, typed):
        self.act(play.guess, person, typed)

    @rule(move=st.sampled_from([play.give_up, play.take_hint, play.heard_from]), person=people)
    def other_move(self, move, person):
        self.act(move, person)

    @precondition(lambda self: self.game.rules.mode is Mode.RACE)
    @rule(move=st.sampled_from(RACE_BUTTONS), person=people)
    def press_a_race_button(self, move, person):
        self.act(move, person)

    @rule(arrives=st.booleans())
    def remind(self, arrives):
        due = [player for player, at in reminders.schedule(self.game).items() if at <= self.now]
        self.game = reminders.attempted(self.game, due, self.now)
        assert not set(due) & reminders.schedule(self.game).keys()
        if arrives:
            self.game = reminders.delivered(self.game, due, self.now, self.now)

    @precondition(lambda self: self.game.phase in (Phase.CHALLENGE, Phase.SETTING))
    @rule(first=codes, second=st.none() | codes)
    def prepare_the_duel(self, first, second):
        self.act(duel.answer, PEOPLE[1], True)
        self.act(duel.set_secret, PEOPLE[0], first)
        self.act(duel.set_secret, PEOPLE[1], second or "")

    @rule(seconds=st.sampled_from([1, 1, 1, 31, 61, 125, 700, 8 * 86400]), down=st.booleans())
    def wait(self, seconds, down):
        before = self.game
        self.now += seconds
        self.game = play.settle(before, self.now, back_at=self.now if down else 0)
        if down and self.game.ending and not before.ending:
            cut_off = {player.id for player in board(before).awaited}
            assert not [r for r in results(self.game) if r.rank and r.player in cut_off]
        if before.rules.mode is Mode.RACE and self.now < before.deadline:
            playing = [p for p in waiting.waited_for(before) if p.presence is not Presence.WARNED]
            assert not playing or self.game.stage == before.stage
        assert self.game.moves[: len(before.moves)] == before.moves
        assert before.ending is None or self.game == before

    @invariant()
    def no_game_jams(self):
        game = self.game
        assert game.ending or play.changes_at(game) > self.now
        for _stage in range(2 * game.rules.rounds):
            game = play.settle(game, game.deadline)
        assert game.ending and game.phase is Phase.OVER

    @invariant()
    def clues_are_true_and_tries_are_kept(self):
        game, used = self.game, Counter()
        for move in game.moves:
            secret = game.secrets[move.round - 1]
            if game.rules.mode is Mode.DUEL:
                secret = duel.target(game, move.player)
            assert move.clue == score(secret, move.code)
            owner = None if game.rules.mode is Mode.OPEN else move.player
            used[owner, move.round] += 1
            used[owner, move.round, move.code] += game.rules.tries
        assert max(used.values(), default=0) <= game.rules.tries

    @invariant()
    def nobody_sees_a_live_secret_or_another_racers_guess(self):
        for viewer in (None, *(person.id for person in PEOPLE)):
            seen = board(self.game, viewer)
            assert not seen.secrets or self.game.phase in (Phase.BREAK, Phase.OVER)
            if self.game.rules.mode is Mode.RACE:
                assert {row.player for row in seen.rows} <= {viewer}

    @invariant()
    def a_live_races_public_board_depends_on_no_code(self):
        game = self.game
        if game.rules.mode is not Mode.RACE or game.phase is not Phase.PLAYING:
            return
        # Another secret, and other guesses with other clues. Only who has solved stays.
        moves = tuple(
            move._replace(code="321")
            if move.cracked
            else move._replace(code="230", bulls=0, cows=2)
            for move in game.moves
        )
        other = game._replace(secrets=("321",) * game.rules.rounds, moves=moves, plans=())
        assert board(other) == board(game)
        assert board_screen(board(other)) == board_screen(board(game))

    @invariant()
    def results_come_at_the_end_and_only_for_people(self):
        outcome = results(self.game)
        assert self.game.ending or not outcome
        assert COMPUTER not in [result.player for result in outcome]
        assert sum(result.rank is not None for result in outcome) != 1

    @invariant()
    def it_is_stored_whole(self):
        assert codec.decode(self.game.id, codec.encode(self.game)) == self.game

    @invariant()
    def anyone_can_be_erased_and_every_board_still_drawn(self):
        for game in (self.game, play.erase(self.game, 1, self.now)):
            for viewer in (None, 2):
                assert board_screen(board(game, viewer)).text
        assert "Ana" not in codec.encode(game)
        assert [move.code for move in game.moves[: len(self.game.moves)]] == [
            move.code for move in self.game.moves
        ]


TestGames = Games.TestCase
TestGames.settings = settings(max_examples=200, stateful_step_count=25)
