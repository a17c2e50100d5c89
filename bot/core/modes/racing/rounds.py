"""How a round of a race goes on: a guess and its clock, the rival's pace, the end, the next."""

from dataclasses import replace

from ...game import (
    COMPUTER,
    Downtime,
    Ending,
    Phase,
    Player,
    Presence,
    Progress,
    Yardsticks,
    never_down,
)
from ...steps import ended, with_move, with_players
from . import waiting
from .state import Raced

BREAK = 30


def with_guess(game: Raced, player_id: int, code: str, now: float, downtime: Downtime) -> Raced:
    """Score a racer's guess, and add the time that it took to their clock."""
    rows = game.moves_of(player_id)
    game = with_move(game, player_id, code, game.secret_of(player_id, game.round), now)
    player, move = game.player(player_id), game.moves[-1]
    assert player
    # There is nothing to think about before one's first clue, but a riddle is there from the start.
    since = rows[-1].seconds if rows else move.seconds if game.own_codes else 0
    took = max(0, move.seconds - since - downtime(game.round_started_at + since))
    before = player.in_round(game.round)
    clue = move.clue if game.own_codes else (0, 0)
    latest = Progress(before.guesses + 1, move.cracked, round(before.seconds + took, 3), *clue)
    earlier = [player.in_round(number) for number in range(1, game.round)]
    return with_players(game, [player_id], progress=(*earlier, latest))


def pace_rival(game: Raced, guesses: int, now: float) -> Raced:
    """Play the computer's planned guesses until it has made `guesses` in this round."""
    if game.plans:
        for code in game.plans[game.round - 1][len(game.moves_of(COMPUTER)) : guesses]:
            game = with_guess(game, COMPUTER, code, now, never_down)
    return game


def end_if_done(game: Raced, now: float) -> Raced:
    return game if now < waiting.ends_at(game) else end(game, Ending.FINISHED, now)


def end(game: Raced, ending: Ending, now: float) -> Raced:
    """End the round, and the race with it if that was the last or nobody guessed."""
    if not any(player.in_round(game.round).guesses for player in game.everyone):
        people = [
            player.id for player in game.everyone if player.progress and player.id != COMPUTER
        ]
        if game.plans and len(people) == 1 and not game.interrupted:
            # The computer would have played on, so stopping while ahead of it is leaving.
            game = with_players(game, people, left=True)
        return ended(game, Ending.ABANDONED, now)
    game = pace_rival(game, game.rules.tries, min(now, game.deadline))
    if game.round == game.rules.rounds:
        return ended(game, ending, now)
    return replace(game, phase=Phase.BREAK, deadline=now + BREAK, last_call=None)


def begin_next_if_ready(game: Raced, now: float) -> Raced:
    ready = all(player.ready for player in game.everyone if player.taking_part and player.joined)
    return begin_next(game, now) if ready else game


def begin_next(game: Raced, now: float) -> Raced:
    assert game.rules.minutes

    def afresh(player: Player) -> Player:
        # Whoever was away for a whole later round has gone home, and is left in peace.
        idle = game.round > 1 and not (player.in_round(game.round).guesses or player.ready)
        stays = not player.joined or (idle and player.presence is Presence.AWAY)
        presence = player.presence if stays else Presence.ACTIVE
        player = player._replace(yardsticks=Yardsticks())
        return player._replace(forfeited=False, ready=False, presence=presence, nudges=())

    players, deadline = tuple(map(afresh, game.everyone)), now + 60 * game.rules.minutes
    game = replace(game, phase=Phase.PLAYING, round=game.round + 1, players=players)
    return replace(game, round_started_at=now, deadline=deadline)
