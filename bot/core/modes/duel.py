"""Duels: each of two players sets a secret, and they take turns at the other's."""

from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random
from typing import ClassVar

from ..board import Board
from ..codes import CodeSpace, preset_of
from ..game import (
    COMPUTER,
    Act,
    Ending,
    NotPlaying,
    Person,
    Phase,
    Player,
    Presence,
    Result,
    Unrated,
)
from ..refusal import Refusal
from ..rules import Options, Rules
from ..steps import ended, joined, read_code, with_move, with_players
from . import turns
from .base import Action, Audience, BadOpponent, unchanged

MENTION_GAP = 10 * 60
"""Seconds after one challenge in which the next from the same person mentions nobody."""


class OneOpponentNeeded(Refusal):
    """Both a member and the computer were named as the opponent."""


class OpponentGone(Refusal):
    """The opponent for a rematch has erased their data."""


class NobodyToChallenge(Refusal):
    """A duel between people was asked for in a DM with the bot."""


class OwnChallenge(Refusal):
    """The challenger tried to accept their own open challenge."""


class OpenChallenge(Refusal):
    """A bystander tried something other than accepting an open challenge."""


class NotChallenged(Refusal): ...


class AlreadyAccepted(Refusal): ...


class SecretAlreadySet(Refusal): ...


class NotBegun(Refusal): ...


class SecretFirst(Refusal):
    """The caller guessed, but has yet to set their own secret."""


class NotYourTurn(Refusal): ...


@dataclass(frozen=True, kw_only=True, repr=False)
class DuelGame(turns.TurnGame):
    quiet: bool = False  # the challenge may not mention its opponent


@dataclass(frozen=True, kw_only=True, repr=False)
class DuelBoard(Board):
    quiet: bool


def accept(game: DuelGame, act: Act) -> DuelGame:
    if game.phase is not Phase.CHALLENGE:
        raise AlreadyAccepted
    if game.size == 1:  # anyone may accept
        if game.player(act.person.id):
            raise OwnChallenge
        game = joined(game, act.person)
    if _seat(game, act.person.id) == 0:
        raise NotChallenged
    return turns.begin(replace(game, phase=Phase.SETTING), act.now)


def decline(game: DuelGame, act: Act) -> DuelGame:
    """Decline a challenge, or withdraw one's own."""
    if game.phase is not Phase.CHALLENGE:
        raise AlreadyAccepted
    _seat(game, act.person.id)
    return ended(game, Ending.CALLED_OFF, act.now, act.person)


def check_setting(game: DuelGame, act: Act) -> DuelGame:
    """Refuse a person who has no secret to set just now."""
    if game.secrets[_seat(game, act.person.id)]:
        raise SecretAlreadySet
    if game.phase is not Phase.SETTING:
        raise NotBegun
    return game


def set_secret(game: DuelGame, act: Act) -> DuelGame:
    secrets = list(check_setting(game, act).secrets)
    secrets[_seat(game, act.person.id)] = read_code(game, act)
    game = replace(game, secrets=tuple(secrets))
    return turns.begin(replace(game, phase=Phase.PLAYING), act.now) if all(secrets) else game


def check_turn(game: DuelGame, act: Act) -> DuelGame:
    """Refuse a person whose turn it is not."""
    seat = _seat(game, act.person.id)
    if game.phase is Phase.SETTING and not game.secrets[seat]:
        raise SecretFirst
    if game.phase is not Phase.PLAYING:
        raise NotBegun
    if seat != turns.on_turn(game.moves):
        raise NotYourTurn
    return game


def add_guess(game: DuelGame, act: Act) -> DuelGame:
    me, now = act.person.id, act.now
    code = read_code(check_turn(game, act), act, game.moves_of(me))
    game = with_move(joined(game, act.person), me, code, _target(game, me), now)
    if game.rules.rival:
        code = game.plans[0][len(game.moves) // 2]
        game = with_move(game, COMPUTER, code, _target(game, COMPUTER), now)
    return turns.after_guess(game, now)


def give_up(game: DuelGame, act: Act) -> DuelGame:
    if act.person.moderator and game.player(act.person.id) is None:
        return ended(game, Ending.STOPPED, act.now, act.person)
    _seat(game, act.person.id)
    if game.phase is not Phase.CHALLENGE:
        game = with_players(game, [act.person.id], forfeited=True)
    return ended(game, Ending.GIVEN_UP if game.moves else Ending.CALLED_OFF, act.now, act.person)


class Duel(turns.Turns[DuelGame]):
    name, game_type = "duel", DuelGame
    options = "opponent", "rival"
    actions: ClassVar = {
        "guess": Action(add_guess, Audience.CHANNEL),
        "give_up": Action(give_up, Audience.CHANNEL),
        "enter": Action(check_turn, Audience.PLAYER),
        "tap": Action(check_turn, Audience.PLAYER),
        "notes": Action(unchanged, Audience.PLAYER),
        "accept": Action(accept, Audience.CHANNEL),
        "decline": Action(decline, Audience.CHANNEL),
        "secret": Action(check_setting, Audience.PLAYER),
        "secret_form": Action(set_secret, Audience.PLAYER),
    }

    def board(self, game: DuelGame, viewer: int | None) -> DuelBoard:
        tracked = game.phase in (Phase.CHALLENGE, Phase.SETTING)
        return DuelBoard.of(
            game,
            viewer,
            players=game.players,
            rows=game.moves,
            secrets=self.revealed(game, viewer, 0),
            winners=_winners(game),
            awaited=self.awaited(game),
            tracked=tracked,
            quiet=game.quiet,
        )

    def results(self, game: DuelGame) -> list[Result]:
        if game.ending in turns.FOR_NOBODY:
            return []
        won, rated = _winners(game), not self.why_unrated(game)
        return [
            Result(
                player.id,
                player in won,
                self.solves(game, player),
                (2 if won and player not in won else 1) if rated else None,
            )
            for player in game.players
            if player.id != COMPUTER
        ]

    def is_compared(self, game: DuelGame, player: Player) -> bool:
        return True

    def solves(self, game: DuelGame, player: Player) -> tuple[int, ...]:
        moves = game.moves_of(player.id)
        return (len(moves),) if any(move.cracked for move in moves) else ()

    def why_unrated(self, game: DuelGame) -> Unrated | None:
        if game.rules.rival:
            return Unrated.TOO_FEW
        if not preset_of(game.rules.space):
            return Unrated.CHANGED_CODE
        # A reminder that was posted has left its player WARNED.
        unsent = any(player.presence is Presence.MENTION_TRIED for player in game.players)
        if game.ending is Ending.TIME_UP and (unsent or not game.place.reachable):
            return Unrated.NOT_MENTIONED
        return None

    def rules(self, options: Options, usual_preset: str | None) -> Rules:
        if options.opponent and options.rival:
            raise OneOpponentNeeded
        return super().rules(options, usual_preset)

    def draw_secrets(self, rules: Rules, random: Random) -> tuple[str, ...]:
        return "", rules.space.draw(random) if rules.rival else ""

    def rival_targets(self, secrets: tuple[str, ...]) -> tuple[str, ...]:
        return secrets[:1] if secrets[0] else ()

    def opened(self, game: DuelGame) -> DuelGame:
        if game.rules.rival:
            return replace(game, phase=Phase.SETTING)
        if len({player.id for player in game.players}) < game.size:
            raise BadOpponent
        if game.place.is_own_dm:
            raise NobodyToChallenge
        return turns.gathering(game)

    def reminders(self, game: DuelGame) -> dict[int, float]:
        """A challenge that could not mention its opponent does so once it may."""
        if game.phase is not Phase.CHALLENGE:
            return super().reminders(game)
        at = game.started_at + MENTION_GAP
        owed = self.awaited(game) if game.quiet and at < game.deadline else ()
        return {player.id: at for player in owed if player.presence is Presence.ACTIVE}

    def rematch(self, game: DuelGame, person: Person) -> Person | None:
        if game.rules.rival or game.size == 1:
            return None
        if (other := game.players[1 - _seat(game, person.id)]).erased:
            raise OpponentGone
        return Person(other.id, other.name)

    def walk_out(self, game: DuelGame, act: Act) -> DuelGame:
        with suppress(Refusal):
            return give_up(game, act)
        return game

    def take_out(self, game: DuelGame, barred: Player, act: Act) -> DuelGame:
        if game.player(act.person.id):
            return ended(game, Ending.STOPPED, act.now, act.person)
        return super().take_out(game, barred, act)

    def possible_secrets(self, rules: Rules, player_id: int) -> CodeSpace:
        is_drawn = rules.rival and player_id != COMPUTER
        return rules.space if is_drawn else rules.space.chosen_freely()

    def secret_for(self, game: DuelGame, player_id: int | None, round: int) -> str:
        return _target(game, player_id)

    def awaited(self, game: DuelGame) -> tuple[Player, ...]:
        match game.phase:
            case Phase.CHALLENGE:
                return game.players[1:]
            case Phase.SETTING:
                both = zip(game.players, game.secrets, strict=True)
                return tuple(player for player, secret in both if not secret)
            case Phase.PLAYING:
                return (game.players[turns.on_turn(game.moves)],)
        return ()


def _winners(game: DuelGame) -> tuple[Player, ...]:
    """The one winner, or nobody in a draw."""
    side = turns.winner(game, [player.forfeited for player in game.players])
    return () if side is None else (game.players[side],)


def _target(game: DuelGame, player_id: int | None) -> str:
    """The secret that this player is trying to crack."""
    return game.secrets[1 - _seat(game, player_id)]


def _seat(game: DuelGame, player_id: int | None) -> int:
    """A duellist's index in `players`, or a refusal for anybody else."""
    if (player := game.player(player_id)) is None:
        raise OpenChallenge if game.size == 1 else NotPlaying(game.rules.mode)
    return game.players.index(player)
