"""Any moves, by anyone, at any time, in every registered mode."""

import json
from collections import Counter
from dataclasses import dataclass, replace
from itertools import permutations, product
from random import Random

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from bot.core import score
from bot.core.game import COMPUTER, Ending, Person, Phase, Place, Presence, Repeated
from bot.core.modes import MODES, make_rules
from bot.core.modes.base import AGREED, Act, Audience, Mode
from bot.core.modes.open import OpenGame
from bot.core.modes.puzzle import PuzzleGame
from bot.core.modes.racing import waiting
from bot.core.modes.racing.boards import watched_board
from bot.core.modes.racing.state import RaceGame
from bot.core.refusal import Refusal
from bot.core.rules import Options
from bot.core.setter import KnowsTheCode
from bot.core.steps import ended, mention_posted, mention_tried, without_person
from bot.embeds.modes import EMBEDS
from bot.store import codec, racers
from tests.core import acting

CODES = ["".join(code) for code in permutations("0123", 3)]
ANA = 987654321987
PEOPLE = [Person(ANA, "Ana"), Person(2, "Bo"), Person(3, "Cy"), Person(4, "Mod", moderator=True)]
VIEWERS = [None, *(person.id for person in PEOPLE)]
people, codes = st.sampled_from(PEOPLE), st.sampled_from(CODES[:6])


def variants(mode):
    some = [{}, {"minutes": 5}, {"opponent": True}, {"rounds": 3}, {"rival": "easy"}]
    some += [{"rounds": 2, "rival": "easy"}, {"my_code": True}]
    return [Options(mode.name, **one) for one in some if set(one) <= {"minutes", *mode.options}]


def stored_and_loaded(game):
    state = json.loads(codec.encode(game))
    if isinstance(game, RaceGame):
        rows = list(racers.changed_rows(None, game))
        state["players"] = [json.loads(row["summary"]) for row in rows]
        state["moves"] = [move for row in rows for move in json.loads(row["moves"] or "[]")]
    return json.dumps(state), codec.decode(game.id, state)


class Games(RuleBasedStateMachine):
    def __init__(self, mode):
        super().__init__()
        self.mode, self.embeds = mode, EMBEDS[mode.name]

    @initialize(data=st.data(), tries=st.integers(1, 5), random=st.randoms(use_true_random=True))
    def start(self, data, tries, random):
        options = data.draw(st.sampled_from(variants(self.mode)))
        rules = make_rules(replace(options, length=3, symbols=4, tries=tries))
        drawn = CODES[:1] if rules.has_setter else self.mode.draw_secrets(rules, random)
        secrets = tuple(secret and random.choice(CODES[:6]) for secret in drawn)
        self.now = 1000.0
        starters = tuple(PEOPLE[: 1 + options.opponent])
        self.game = acting.start(1, Place(1, 1, 1), rules, secrets, starters, self.now)
        if isinstance(self.game, PuzzleGame):
            riddles = (tuple((code, score(s, code)) for code in CODES[6:9]) for s in secrets)
            self.game = replace(self.game, riddles=tuple(riddles))
        if random.random() < 0.8:  # any other race is one from before racers had their own codes
            self.game = self.mode.dealt(self.game, random)
        self.game = self.mode.expecting(self.game, random.sample(PEOPLE, random.choice([0, 0, 2])))
        self.plan_rival()
        if random.random() < 0.8:
            self.get_going(random)

    def plan_rival(self):
        if self.game.rules.rival and not self.game.plans:
            targets, tries = self.mode.rival_targets(self.game.secrets), self.game.rules.tries
            plans = (tuple(CODES[: CODES.index(secret) + 1][:tries]) for secret in targets)
            self.game = replace(self.game, plans=tuple(plans))

    def act(self, action, person, text=""):
        before = self.game
        # A private board's buttons reach nobody but its owner.
        sees_buttons = self.embeds.choice or person == PEOPLE[0]
        if before.ending or action not in self.mode.actions or not sees_buttons:
            return
        act = Act(person, self.now, text, text, by_button=text in CODES[:3])
        try:
            self.game = self.mode.actions[action].rule(before, act)
        except Refusal as refusal:
            self.game = refusal.kept or before
            assert (self.game.moves, self.game.stage) == (before.moves, before.stage)
            if isinstance(refusal, Repeated):
                rows = self.mode.board(self.game, person.id).rows_of(person.id)
                assert rows[refusal.number - 1].code == before.rules.space.read(text)
        self.plan_rival()
        assert self.game.moves[: len(before.moves)] == before.moves
        assert [p.secrets for p in self.game.players[: before.size]] == [
            p.secrets for p in before.players
        ] or not isinstance(before, RaceGame)

    @rule(person=people, typed=codes | codes | st.text(max_size=4))
    def guess(self, person, typed):
        self.act("guess", person, typed)

    @rule(typed=st.lists(codes, min_size=3, max_size=3))
    def everyone_guesses(self, typed):
        for person, code in zip(PEOPLE, typed, strict=False):
            self.act("guess", person, code)

    @precondition(lambda self: isinstance(self.game, RaceGame))
    @rule(person=people)
    def crack(self, person):
        self.act("guess", person, self.mode.secret_for(self.game, person.id, self.game.round))

    @precondition(lambda self: isinstance(self.game, RaceGame))
    @rule(person=people)
    def leave_the_others_to_it(self, person):
        for racer in PEOPLE:
            self.act("enter", racer)
        self.act("leave", person, AGREED)

    @rule(data=st.data(), person=people, text=st.just(AGREED) | codes)
    def do_anything(self, data, person, text):
        self.act(data.draw(st.sampled_from(list(self.mode.actions))), person, text)

    @precondition(lambda self: not self.game.ending)
    @rule(arrives=st.booleans())
    def remind(self, arrives):
        due = [player for player, at in self.mode.reminders(self.game).items() if at <= self.now]
        self.game = mention_tried(self.game, due, self.now)
        assert not set(due) & self.mode.reminders(self.game).keys()
        if arrives:
            self.game = mention_posted(self.game, due, self.now, self.now)

    def get_going(self, random):
        """Press the buttons on show, and fill in their forms, until play begins."""
        for _press in range(60):
            if (before := self.game).phase is Phase.PLAYING:
                return
            screen = self.embeds.screen(self.mode.board(before, None))
            action, *_target, text = random.choice([b.id for row in screen.buttons for b in row])
            if action in self.embeds.forms:
                action, text = self.embeds.forms[action][0], random.choice(CODES[:6])
            self.act(action, random.choice(PEOPLE[:3]), text)
            self.game = before if self.game.ending else self.game

    @rule(seconds=st.sampled_from([1, 1, 1, 31, 61, 125, 700, 8 * 86400]), down=st.booleans())
    def wait(self, seconds, down):
        before = self.game
        self.now += seconds
        self.game = self.mode.settle(before, self.now, self.now if down else 0)
        awaited = self.mode.board(before, None).awaited
        if down and self.game.ending and not before.ending and before.phase is not Phase.BREAK:
            cut_off = {player.id for player in awaited}
            assert not [r for r in self.mode.results(self.game) if r.rank and r.player in cut_off]
        if self.now < before.deadline and any(p.presence is not Presence.WARNED for p in awaited):
            assert self.game.stage == before.stage
        assert self.game.moves[: len(before.moves)] == before.moves
        assert before.ending is None or self.game == before

    @invariant()
    def no_game_jams(self):
        game = self.game
        assert game.ending or self.mode.timers(game)[0] > self.now
        for _stage in range(2 * game.rules.rounds):
            game = self.mode.settle(game, game.deadline, 0)
        assert game.ending and game.phase is Phase.OVER

    @invariant()
    def clues_are_true_and_tries_are_kept(self):
        game, used = self.game, Counter()
        shared = self.mode.board(game, ANA).shared
        for move in game.moves:
            assert move.clue == score(
                self.mode.secret_for(game, move.player, move.round), move.code
            )
            owner = None if shared else move.player
            used[owner, move.round] += 1
            used[owner, move.round, move.code] += game.rules.tries
        assert max(used.values(), default=0) <= game.rules.tries

    @invariant()
    def no_board_depends_on_a_live_secret_or_on_the_rivals_plans(self):
        game = self.game
        if not game.ending:
            for viewer in VIEWERS:
                other = self.with_other_secrets(viewer)
                self.assert_alike(game, other, viewer)
                told = [self.mode.revealed(one, viewer, self.now) for one in (game, other)]
                assert told[0] == told[1]
            assert self.watched(game) == self.watched(self.with_other_secrets(None))

    def with_other_secrets(self, viewer):
        """The game with each secret changed, but for past rounds' and the one a finisher had."""
        game, me = self.game, self.game.player(viewer)
        has_solved = has_finished = False
        if me and isinstance(game, RaceGame):
            own = game.moves_of(viewer)
            has_solved = any(move.cracked for move in own)
            has_finished = has_solved or me.forfeited or len(own) == game.rules.tries

        def changed(secrets, is_known):
            over = game.round if is_known else game.rounds_over
            return secrets[:over] + tuple(secret and "321" for secret in secrets[over:])

        players = tuple(
            p._replace(secrets=changed(p.secrets, p is me and has_finished)) for p in game.players
        )
        secrets = changed(game.secrets, has_solved and not me.secrets)
        other = replace(game, secrets=secrets, players=players, plans=())
        if isinstance(game, PuzzleGame):
            other = replace(other, riddles=game.riddles[: game.round])
        return replace(other, seed=game.seed and "x") if isinstance(game, RaceGame) else other

    def watched(self, game):
        """All that Watch can show to anybody but a setter."""
        racers = game.players if isinstance(game, RaceGame) else ()
        viewers = [one for one in VIEWERS if one != ANA] if game.rules.has_setter else [None]
        return [watched_board(game, racer.id, racers, one) for racer in racers for one in viewers]

    @precondition(lambda self: self.game.rules.has_setter)
    @invariant()
    def a_setter_takes_no_part_and_nobody_gains_by_their_code(self):
        game, mode = self.game, self.mode
        assert not game.moves_of(ANA) and not game.player(ANA).assisted
        assert not any(mode.is_compared(game, player) for player in game.players)
        if game.ending:
            assert not mode.results(game)
            return
        assert ANA not in [*mode.reminders(game), *(p.id for p in mode.board(game, None).awaited)]
        if isinstance(game, RaceGame):
            assert waiting.status(game, game.player(ANA)) is waiting.Status.ABSENT
            for racer in game.players:
                assert watched_board(game, racer.id, (), ANA).rows == game.moves_of(racer.id)
        act = Act(PEOPLE[0], self.now, game.secrets[0])
        assert mode.actions["give_up"].rule(game, act).ending
        erased = without_person(mode.walk_out(game, act), ANA)
        for one, action in product((game, erased), ("guess", "hint", "enter", "tap")):
            with pytest.raises(KnowsTheCode):
                mode.actions[action].rule(one, act)

    @precondition(lambda self: isinstance(self.game, RaceGame) and not self.game.own_codes)
    @invariant()
    def where_racers_share_a_code_others_see_only_counts(self):
        game = self.game
        moves = tuple(move._replace(code="230", bulls=0, cows=2) for move in game.moves)
        assert self.watched(game) == self.watched(replace(game, moves=moves))
        assert not [r for p in game.players for r in p.progress if r.bulls or r.cows]

    @precondition(lambda self: isinstance(self.game, RaceGame) and self.game.own_codes)
    @invariant()
    def a_racers_clues_come_from_a_code_that_is_theirs_alone(self):
        game = self.game
        for player in game.players:
            assert len(player.secrets) == (0 if player.id == COMPUTER else game.rules.rounds)
            secret = (player.secrets or game.secrets)[game.round - 1]
            clues = [score(secret, move.code) for move in game.moves_of(player.id)]
            assert clues == [row.clue for row in watched_board(game, player.id, ()).rows]
            played = player.in_round(game.round)
            assert (played.bulls, played.cows) == (clues[-1] if clues else (0, 0))

    @invariant()
    def a_guess_that_is_answered_in_private_shows_on_no_other_board(self):
        if self.mode.actions["guess"].audience is not Audience.PLAYER:
            return
        for viewer in VIEWERS:
            moves = tuple(
                move if move.player == viewer else move._replace(code="230", bulls=0, cows=2)
                for move in self.game.moves
            )
            players = self.game.players
            if self.game.phase is Phase.PLAYING and "hint" in self.mode.actions:
                players = tuple(p if p.id == viewer else p._replace(nudges=("x",)) for p in players)
            self.assert_alike(self.game, replace(self.game, moves=moves, players=players), viewer)
            nudged = tuple(player._replace(nudges=("x",)) for player in self.game.players)
            assert self.watched(self.game) == self.watched(replace(self.game, players=nudged))

    def assert_alike(self, game, other, viewer):
        assert self.mode.board(game, viewer) == self.mode.board(other, viewer)

    @precondition(lambda self: not self.game.ending)
    @invariant()
    def anyone_may_keep_notes_and_an_onlooker_who_does_stays_one(self):
        action = self.mode.actions["notes"]
        assert action.audience is Audience.PLAYER
        for person in PEOPLE:
            after = action.rule(self.game, Act(person, self.now))
            assert (after.moves, after.stage) == (self.game.moves, self.game.stage)
            assert [(p.id, p.voted) for p in after.players] == [
                (p.id, p.voted) for p in self.game.players
            ]

    @invariant()
    def results_are_only_for_people_and_nobody_is_rated_alone(self):
        outcome = self.mode.results(self.game) if self.game.ending else []
        assert COMPUTER not in [result.player for result in outcome]
        assert sum(result.rank is not None for result in outcome) != 1

    @precondition(lambda self: self.embeds.choice and not self.game.ending)
    @invariant()
    def a_moderator_can_stop_it_for_nobodys_record(self):
        stopped = ended(self.game, Ending.STOPPED, self.now, PEOPLE[0])
        assert not self.mode.results(stopped) and not self.mode.board(stopped, None).winners

    @invariant()
    def it_is_stored_whole(self):
        loaded = stored_and_loaded(self.game)[1]
        assert replace(loaded, moves=self.game.moves) == self.game
        for player in self.game.players:
            own = [[m for m in one.moves if m.player == player.id] for one in (loaded, self.game)]
            assert own[0] == own[1]

    @precondition(lambda self: self.embeds.choice)  # any other is deleted with its owner
    @invariant()
    def anyone_can_be_erased_and_every_board_still_drawn(self):
        game = self.game
        leaving = game if game.ending else self.mode.walk_out(game, Act(PEOPLE[0], self.now))
        erased = without_person(leaving, ANA)
        for one in (game, erased):
            for viewer in (None, 2):
                assert self.embeds.screen(self.mode.board(one, viewer)).text
        stored = stored_and_loaded(erased)[0]
        assert "Ana" not in stored and str(ANA) not in stored
        assert [m.code for m in erased.moves[: len(game.moves)]] == [m.code for m in game.moves]


@pytest.mark.parametrize("name", MODES)
def test_any_play_keeps_every_promise(name):
    effort = settings(max_examples=25 * len(variants(MODES[name])), stateful_step_count=25)
    run_state_machine_as_test(lambda: Games(MODES[name]), settings=effort)


def test_a_mode_that_shows_private_guesses_is_caught():
    class Leaky(type(MODES["race"])):
        def board(self, game, viewer):
            return replace(super().board(game, viewer), rows=game.moves)

    games = Games(Leaky())
    games.now, rules = 0, make_rules(Options("race", length=3))
    games.game = acting.start(1, Place(1, 1, 1), rules, ("012",), (PEOPLE[0],), 0)
    games.guess(PEOPLE[0], "123")
    with pytest.raises(AssertionError):
        games.a_guess_that_is_answered_in_private_shows_on_no_other_board()


@pytest.mark.parametrize("leak", ["players", "secrets"])
def test_a_race_that_shows_a_racers_live_code_is_caught(leak):
    class Leaky(type(MODES["race"])):
        def board(self, game, viewer):
            shown = game.players if leak == "players" else game.players[0].secrets
            return replace(super().board(game, viewer), **{leak: shown})

    games = Games(Leaky())
    games.now, rules = 0, make_rules(Options("race", length=4))
    game = acting.start(1, Place(1, 1, 1), rules, ("0123",), (PEOPLE[0],), 0)
    games.game = games.mode.dealt(game, Random(1))
    with pytest.raises(AssertionError):
        games.no_board_depends_on_a_live_secret_or_on_the_rivals_plans()


def test_a_modes_own_state_may_use_any_name(monkeypatch):
    @dataclass(frozen=True, kw_only=True)
    class WithTheFormatsKeys(OpenGame):
        mode: int = 0
        limits: list | None = None
        extra: int = 0

    monkeypatch.setattr(MODES["open"], "game_type", WithTheFormatsKeys)
    game = acting.start(1, Place(1, 1, 1), make_rules(Options()), ("0123",), PEOPLE[:1], 0)
    game = replace(game, mode=1, limits=[2], extra=3)
    assert stored_and_loaded(game)[1] == game


def test_what_a_viewer_sees_and_who_hears_a_reply_have_no_default():
    assert {"board", "actions"} <= Mode.__abstractmethods__
    assert "audience" not in type(MODES["open"].actions["guess"])._field_defaults
