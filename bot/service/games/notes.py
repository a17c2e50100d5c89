"""Read and keep the caller's private notes on a game."""

import unicodedata

from bot.store import notes

from ..base import Request, Service
from . import finding, play
from .changes import Change, commit
from .locked import Locked
from .orders import Order, Target
from .views import View

_UNSTORABLE = "Cc", "Cs"  # PostgreSQL takes no NUL, and neither database half a surrogate pair


def tidied(typed: str) -> str:
    """Notes as they are kept: without control characters, or blank space around them."""
    lines = (line.replace("\t", " ") for line in typed.splitlines())
    kept = ("".join(c for c in one if unicodedata.category(c) not in _UNSTORABLE) for one in lines)
    return "\n".join(kept).strip()


async def read(service: Service, request: Request, target: Target) -> str:
    """The caller's notes on one round of a game, or "" if they have none."""
    return await service.read(lambda db, _now: notes.load(db, *target, request.person.id))


async def keep(service: Service, request: Request, target: Target, text: str | None) -> View:
    """Replace the caller's notes on a live game with tidied text. None leaves them as they are."""

    def edit(locked: Locked, now: float) -> View:
        view = play.carry_out(request, Order("notes", target=target), locked, now)
        if text is not None:
            notes.save(locked.db, view.board.game, view.board.round, request.person.id, text)
        return view

    return await commit(Change(service, finding.key_of(request, target), edit, request))
