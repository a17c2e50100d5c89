"""A dictionary is loaded when it is first needed: in a thread, and while no game is locked."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from bot.core.codes import CodeSpace
from bot.core.refusal import Refusal

from ..base import Request

T = TypeVar("T")


class NeedsLoading(Refusal):
    """`with_loading` sees to it."""

    space: CodeSpace


def check_loaded(space: CodeSpace) -> None:
    if not space.is_loaded:
        raise NeedsLoading(space)


async def load(space: CodeSpace) -> None:
    if not space.is_loaded:
        await asyncio.to_thread(space.load)


async def with_loading(request: Request, attempt: Callable[[Request], Awaitable[T]]) -> T:
    try:
        return await attempt(request)
    except NeedsLoading as need:
        await load(need.space)
    return await attempt(request._replace(expires=None))
