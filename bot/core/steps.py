"""The steps that the modes' rules are made of."""

import zlib
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from .game import (
    Act,
    Ending,
    FalseFriend,
    G,
    Game,
    Move,
    Person,
    Phase,
    Player,
    Presence,
    Repeated,
    TakenOut,
    Yardsticks,
)
from .scoring import score

TIME_AFTER_OUTAGE = 60


def read_code(game: Game, act: Act, rows: tuple[Move, ...] = ()) -> str:
    """The code that a player typed, or a refusal if it is invalid, among `rows` or ambiguous.

    For a guess, `rows` are the guesser's `Board.rows_of`.
    """
    code = game.rules.space.read(act.text)
    for number, row in enumerate(rows, 1):
        if row.code == code:
            raise Repeated(number)
    for language in act.languages:
        if pair := game.rules.space.false_friend(act.text, language):
            raise FalseFriend(code, *pair)
    return code


def with_move(game: G, player_id: int, code: str, secret: str, now: float) -> G:
    """Score a guess against `secret`, and add it to the game."""
    seconds = round(now - game.round_started_at, 3)
    move = Move(player_id, code, *score(secret, code), game.round, seconds)
    return replace(game, moves=(*game.moves, move))


def joined(game: G, person: Person) -> G:
    """Seat `person` if they are new, and keep their name current."""
    for player in game.players:
        if player.id == person.id:
            renamed = player.name != person.name
            return with_players(game, [person.id], name=person.name) if renamed else game
    return replace(game, players=(*game.players, Player(person.id, person.name)))


def with_players(game: G, player_ids: Collection[int], **changes: Any) -> G:
    """Change the same fields of each of these players."""
    if not (chosen := set(player_ids)):
        return game
    players = (p._replace(**changes) if p.id in chosen else p for p in game.players)
    return replace(game, players=tuple(players))


def with_nudge(game: G, player: Player, nudge: str) -> G:
    """Keep the nudge that a player was given, to show it again and to build the next on it."""
    if not nudge or nudge in player.nudges:
        return game
    return with_players(game, [player.id], nudges=(*player.nudges, nudge))


def without_person(game: G, player_id: int) -> G:
    """Erase a person from a game. Their moves stay, under no name, for the other players."""
    nobody = min(0, *(player.id for player in game.everyone)) - 1
    moves = (m._replace(player=nobody) if m.player == player_id else m for m in game.moves)
    game = with_players(game, [player_id], rating=None, rating_change=None, yardsticks=Yardsticks())
    game = with_players(game, [player_id], id=nobody, name="")
    if game.ended_by and game.ended_by.id == player_id:
        game = replace(game, ended_by=game.ended_by._replace(id=nobody, name=""))
    if game.voided_by and game.voided_by.id == player_id:
        game = replace(game, voided_by=game.voided_by._replace(id=nobody, name=""))
    return replace(game, moves=tuple(moves))


def with_trace(game: G, player_id: int) -> G:
    """Let a live game know this player again after they are erased. Its ending forgets them."""
    return game if game.ending else with_players(game, [player_id], trace=_trace(game, player_id))


def former_self(game: Game, person_id: int) -> Player | None:
    """The erased player who was this person, if the game has kept their trace."""
    trace = _trace(game, person_id)
    return next((p for p in game.players if p.erased and p.trace == trace), None)


def keep_out(game: G, moderator_id: int) -> G:
    """Stop a moderator from joining a live game whose field their bar has thinned."""
    trace = _trace(game, moderator_id)
    return game if trace in game.kept_out else replace(game, kept_out=(*game.kept_out, trace))


def check_not_kept_out(game: Game, person_id: int) -> None:
    if _trace(game, person_id) in game.kept_out:
        raise TakenOut


def _trace(game: Game, person_id: int) -> int:
    """A 16-bit checksum of a person: enough to know them again, too little to say who they were."""
    return zlib.crc32(f"{game.id}:{person_id}".encode()) & 0xFFFF


def with_deadline(game: G, deadline: float) -> G:
    """Set the game's deadline, but no later than the server's limit."""
    return replace(game, deadline=min(deadline, game.closes_at or deadline))


def time_after_outage(game: G, back_at: float) -> G:
    """Leave time for a move, if the clock was nearly out when the bot came back."""
    if back_at < game.deadline < back_at + TIME_AFTER_OUTAGE:
        return replace(game, deadline=back_at + TIME_AFTER_OUTAGE)
    return game


def ended(game: G, ending: Ending, now: float, by: Person | None = None) -> G:
    """End the game, and forget the traces that only a live one needs."""
    players = tuple(p if p.trace is None else p._replace(trace=None) for p in game.everyone)
    game, at = replace(game, players=players, kept_out=()), min(now, game.deadline)
    return replace(game, phase=Phase.OVER, ending=ending, ended_at=at, ended_by=by)


def voided(game: G, by: Person) -> G:
    """Mark an ended game as taken off the records, and remove its ratings from the podium."""
    players = tuple(p._replace(rating=None, rating_change=None) for p in game.everyone)
    return replace(game, players=players, unrated=None, voided_by=by)


def mention_tried(game: G, players: Collection[int], now: float) -> G:
    """Note that a reminder is about to be sent to these players, so that it never goes twice."""
    return with_players(game, players, presence=Presence.MENTION_TRIED, since=now)


def mention_posted(game: G, players: Collection[int], tried_at: float, at: float) -> G:
    """Note that Discord has taken a reminder, which starts a silent racer's last minute."""
    tried = (p for p in game.everyone if p.presence is Presence.MENTION_TRIED)
    silent = [player.id for player in tried if player.id in players and player.since == tried_at]
    return with_players(game, silent, presence=Presence.WARNED, since=at)
