"""What follows from mentioning players who keep others waiting. Their mode says who is due."""

from collections.abc import Collection

from .game import Game, Presence
from .steps import with_players


def attempted(game: Game, players: Collection[int], now: float) -> Game:
    """Stored before the mention is sent, so that it is never sent twice."""
    return with_players(game, players, presence=Presence.MENTION_TRIED, since=now)


def delivered(game: Game, players: Collection[int], attempted_at: float, at: float) -> Game:
    """Stored once Discord has taken it. Only now does a silent racer's last minute begin."""
    silent = [
        player.id
        for player in game.everyone
        if player.id in players
        and (player.presence, player.since) == (Presence.MENTION_TRIED, attempted_at)
    ]
    return with_players(game, silent, presence=Presence.WARNED, since=at)
