"""What a button or form carries, so that it works after any restart: `action:game:round:detail`.

Buttons stay in channels for good, so an action's name and meaning must never change.
"""

import re
from typing import NamedTuple

from bot.service.play import Target

_SHAPE = re.compile(r"([a-z_]{1,20}):(0|[1-9]\d{0,18}):(\d):([-\w.]{0,50})", re.ASCII)


class CustomId(NamedTuple):
    action: str
    game: int = 0
    round: int = 0
    detail: str = ""

    def __str__(self) -> str:
        return f"{self.action}:{self.game}:{self.round}:{self.detail}"

    @property
    def target(self) -> Target:
        return Target(self.game, self.round)

    @property
    def page(self) -> int:
        return max(0, self.number(-1))

    def number(self, position: int) -> int:
        """One of the detail's dotted parts as a number, or 0."""
        part = self.detail.split(".")[position]
        return int(part) if re.fullmatch(r"-?[0-9]{1,19}", part) else 0


def parse(text: str) -> CustomId | None:
    found = _SHAPE.fullmatch(text)
    if found is None or int(found[2]) >= 2**63:
        return None
    return CustomId(found[1], int(found[2]), int(found[3]), found[4])
