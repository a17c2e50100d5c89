"""What each player has tapped on their keypad.

Quick taps come before the keypad is redrawn, so the drafts are kept here, in memory. The one that
a keypad shows is used only where its taps are not known, as after a restart.
"""

import asyncio
from collections import OrderedDict
from datetime import timedelta
from functools import reduce

from discord.utils import snowflake_time

from bot.core.codes import CodeSpace
from bot.service.games.orders import Target

UNDO = "undo"
MOST_KEYPADS = 10_000
_TIME_TO_REDRAW = timedelta(seconds=2)
_TAPS_KEPT = 32  # far more than can overtake each other


class Keypad:
    """One player's taps in one round. Each counts once, in the order of the interactions' ids."""

    def __init__(self) -> None:
        self.lock = asyncio.Lock()  # so that a press finds the game as the one before left it
        self.may_have_notes = True  # until a look finds none, which spares each tap a read
        self.sent = ""  # the last guess
        self._sent_by = 0  # its interaction
        self._space: CodeSpace | None = None
        self._message = 0  # the keypad that was pressed last
        self._start = ""  # the draft before `_taps`
        self._taps: dict[int, str] = {}
        self._done = 0  # the id up to which taps are in `_start`, or were sent

    @property
    def draft(self) -> str:
        keys = (key for _event, key in sorted(self._taps.items()))
        return reduce(self._after, keys, self._start)

    def resume(self, message: int, drawn: str) -> None:
        """Go on from what the pressed keypad shows, unless it is the one that was pressed last."""
        if message != self._message:
            self._message, self._start, self._taps = message, drawn, {}

    def has_just_sent(self, event: int) -> bool:
        """Whether a press came so soon after Send that its answer may not have been seen."""
        after = snowflake_time(event) - snowflake_time(self._sent_by)
        return event > self._sent_by and after < _TIME_TO_REDRAW

    def tap(self, event: int, key: str, space: CodeSpace) -> None:
        """Count a colour, or UNDO."""
        self._space = space
        if event > self._done:
            self._taps[event] = key
        if len(self._taps) > _TAPS_KEPT:
            self._done = min(self._taps)
            self._start = self._after(self._start, self._taps.pop(self._done))

    def mark_sent(self, event: int, code: str) -> None:
        """Begin the next draft."""
        if event > self._done:
            self.sent, self._start, self._done, self._sent_by = code, "", event, event
            self._taps = {later: key for later, key in self._taps.items() if later > event}

    def _after(self, draft: str, key: str) -> str:
        """The draft after one key. A colour that does not fit leaves it as it is."""
        assert self._space
        if key == UNDO:
            return draft[:-1]
        fits = len(draft) < self._space.length and (self._space.repeats or key not in draft)
        return draft + key if fits else draft


class Keypads:
    """The keypads that were used most lately."""

    def __init__(self) -> None:
        self._keypads: OrderedDict[tuple[Target, int], Keypad] = OrderedDict()

    def of(self, target: Target, player: int) -> Keypad:
        keypad = self._keypads.setdefault((target, player), Keypad())
        self._keypads.move_to_end((target, player))
        if len(self._keypads) > MOST_KEYPADS:
            self._keypads.popitem(last=False)
        return keypad
