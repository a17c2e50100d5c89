"""How people get their seats in a race, each with their own codes."""

from collections.abc import Iterable
from dataclasses import replace
from random import Random

from ...codes import CodeSpace
from ...game import Person, Player, Presence
from ...steps import joined, with_players
from .state import Raced


def codes_of_seat(seed: str, seat: int, space: CodeSpace, rounds: int) -> tuple[str, ...]:
    """Draw a code for each round. Without the seed, no seat's codes say anything of another's."""
    random = Random(f"{seed}:{seat}")
    return tuple(space.draw(random) for _ in range(rounds))


def with_own_codes(game: Raced, random: Random) -> Raced:
    """Give a new race the seed of its racers' codes, and its starter theirs."""
    game = replace(game, seed=random.randbytes(16).hex())
    return with_players(game, [game.players[0].id], secrets=_codes(game, 0))


def seated(game: Raced, person: Person) -> Raced:
    """Seat `person` if they are new. A seat is for good, and so are its codes."""
    if game.player(person.id):
        return joined(game, person)
    return replace(game, players=(*game.players, _racer(game, game.size, person)))


def expecting(game: Raced, people: Iterable[Person]) -> Raced:
    """Make a new race a rematch, which keeps seats for these people and waits for them."""
    expected = {person.id: person for person in people}
    if not expected or game.place.is_own_dm:
        return game
    new = (person for person in expected.values() if person.id != game.players[0].id)
    racers = (_racer(game, seat, person) for seat, person in enumerate(new, game.size))
    game = replace(game, players=(*game.players, *racers), rematch=True)
    return with_players(game, expected, presence=Presence.EXPECTED)


def as_a_game_night(game: Raced, role: int | None) -> Raced:
    """Have a new race call its people. Those of a role have no seats, so it waits for newcomers."""
    game = with_players(game, [game.players[0].id], used_at=0)  # its host has done nothing just now
    return replace(game, game_night=True, role=role, rematch=game.rematch and not role)


def _racer(game: Raced, seat: int, person: Person) -> Player:
    return Player(person.id, person.name, secrets=_codes(game, seat))


def _codes(game: Raced, seat: int) -> tuple[str, ...]:
    rules = game.rules
    return codes_of_seat(game.seed, seat, rules.space, rules.rounds) if game.own_codes else ()
