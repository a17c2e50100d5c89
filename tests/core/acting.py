"""Play by a mode's rules alone, with no service and no database."""

from bot.core.modes import MODES, Act
from bot.core.modes.starting import first_state


def start(id, place, rules, secrets, people, now):
    return first_state(MODES[rules.mode], id, place, rules, secrets, people, now)


def act(game, action, person, now, text=""):
    return MODES[game.rules.mode].actions[action].rule(game, Act(person, now, text))


def guess(game, person, code, now):
    return act(game, "guess", person, now, code)


def settle(game, now, back_at=0):
    return MODES[game.rules.mode].settle(game, now, back_at)
