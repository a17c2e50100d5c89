"""Keep each channel informed: post a game's news, and keep its public board up to date.

All of it is best effort. No game waits for a message, and /board always shows the truth.
"""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import discord

from bot.core.board import Board
from bot.core.game import Ending, Phase
from bot.core.rules import Mode
from bot.service import Service, news
from bot.service.base import Unavailable
from bot.service.stored import BoardView

from .call import NETWORK_ERRORS, Call
from .language import speaking
from .outbox import Edit, MessageGone, Outbox
from .screens.boards import board_screen, moved_screen
from .screens.mentions import news_screen
from .screens.screen import Screen

log = logging.getLogger(__name__)

EDIT_GAP = 1.0
MAX_ERRANDS = 1000


def stands(board: Board) -> bool:
    """Whether moves are private at this stage, so that one public message has to track them."""
    if board.rules.mode is Mode.RACE:
        return board.phase is Phase.PLAYING
    return board.phase in (Phase.CHALLENGE, Phase.SETTING)


@dataclass
class _Errand:
    changed: bool = True
    owed: float | None = None  # the `news_at` of news to tell now, though it is not due
    outdated: int | None = None  # a board that a newer message has replaced


class Announcer:
    def __init__(self, service: Service, outbox: Outbox) -> None:
        self.tasks: set[asyncio.Task[None]] = set()
        self._service, self._outbox = service, outbox
        self._errands: dict[int, _Errand] = {}

    @property
    def waiting(self) -> int:
        return len(self._errands)

    def wake(self, game: int, owed: float | None = None) -> _Errand:
        """Bring the channel up to date soon. Changes that come together share one edit."""
        if (errand := self._errands.get(game)) is None:
            errand = _Errand()
            # Past the limit, news waits for the sweeper, and a board for its next change.
            if len(self._errands) < MAX_ERRANDS:
                self._errands[game] = errand
                self._spawn(self._run(game, errand))
        errand.changed, errand.owed = True, owed or errand.owed
        return errand

    def moved_unseen(self, view: BoardView) -> None:
        """A move was made, and the channel did not see the reply."""
        if view.is_news or view.news_at == news.NEXT_INTERACTION:
            self.wake(view.board.game, view.news_at)
        elif stands(view.board):
            self.wake(view.board.game)

    async def shown(self, view: BoardView, message: int | None, edit: Edit | None = None) -> None:
        """The channel has seen this stage of the game, in `message` if that is known."""
        board = view.board
        kept = message if stands(board) else None
        if kept and edit:
            self._outbox.keep_editor(kept, edit)
        elif message:
            self._outbox.forget_editor(message)
        with suppress(Unavailable):
            if (now := await news.told(self._service, view, kept)) is None:
                return
            if (now.board.round, now.board.phase) != (board.round, board.phase):
                # A declined challenge has been turned into its ending in place.
                if kept and now.news_at is None and now.board.ending is not Ending.CALLED_OFF:
                    self.wake(board.game).outdated = kept
            elif now.message not in (None, message):
                self.wake(board.game).outdated = now.message
            elif kept and (now.board.standings, now.board.awaited) != (
                board.standings,
                board.awaited,
            ):
                self.wake(board.game)

    def met(self, call: Call) -> None:
        """Where the bot cannot post by itself, any answered interaction is a way in."""
        place = call.request.place
        if call.has_message and not self._outbox.reaches(place):
            self._outbox.keep_follow_up(place.channel, call.interaction.followup)
            self._spawn(self._catch_up(place.channel))

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)

    async def _catch_up(self, channel: int) -> None:
        with suppress(Unavailable):
            for game in await news.untold(self._service, channel):
                self.wake(game, news.NEXT_INTERACTION)

    async def _run(self, game: int, errand: _Errand) -> None:
        retries = 2
        try:
            while errand.changed:
                errand.changed = False
                try:
                    edited = await self._update(game, errand)
                except (Unavailable, discord.HTTPException, *NETWORK_ERRORS) as error:
                    # News stays stored and comes due again; a board heals at its next change.
                    if not isinstance(error, Unavailable):  # the store reports that, and only once
                        log.warning("Could not update game %d: %s", game, type(error).__name__)
                    errand.changed |= retries > 0
                    retries, edited = retries - 1, True
                if edited:
                    await asyncio.sleep(EDIT_GAP)
        except Exception:
            log.exception("Could not update game %d", game)
        finally:
            del self._errands[game]

    async def _update(self, game: int, errand: _Errand) -> bool:
        """One step towards an informed channel. True if it may have edited a board."""
        owed, errand.owed = errand.owed, None
        if (view := await news.public_view(self._service, game)) is None:
            return False
        if outdated := errand.outdated:
            errand.owed = errand.owed or owed
            with speaking(language_of(view)), suppress(MessageGone):
                await self._outbox.edit(view.place, outdated, moved_screen(view.board))
            self._outbox.forget_editor(outdated)
            errand.changed = True
            if errand.outdated == outdated:
                errand.outdated = None
            return True
        if view.news_at is not None:
            if view.news_at == owed or view.news_at <= self._service.clock():
                await self._tell(view, news_screen)
            return False
        if view.message is None:
            return False
        try:
            await self._outbox.edit(view.place, view.message, _in_public(view, board_screen))
        except MessageGone:
            await self._tell(view, board_screen)  # its mentions were made the first time
        return True

    async def _tell(self, seen: BoardView, draw: Callable[[Board], Screen]) -> None:
        if (view := await news.claim(self._service, seen)) is None:
            return
        screen = _in_public(view, draw)
        if posted := await self._outbox.post(view.place, screen):
            await self.shown(view, *posted)
            return
        # The bot may still be allowed to edit where it may no longer post.
        with suppress(MessageGone):
            if view.message and await self._outbox.edit(view.place, view.message, screen):
                await self.shown(view, view.message)
                return
        await news.postpone(self._service, view)


def language_of(view: BoardView) -> str:
    return view.language or view.place.locale


def _in_public(view: BoardView, draw: Callable[[Board], Screen]) -> Screen:
    with speaking(language_of(view)):
        return draw(view.board)
