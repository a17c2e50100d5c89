"""simcord, turned from a test bench into a chat that runs by itself.

simcord freezes time and redraws its page only after an action. These subclasses undo both, through
private methods, which is why pyproject.toml pins its version.
"""

import asyncio
import json
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from importlib import resources
from typing import Any

import discord
import simcord
from aiohttp import web
from simcord._clock import Clock
from simcord.actors import _component_interaction
from simcord.backend.models import Interaction
from simcord.preview import Preview
from simcord.preview._actions import _Action
from simcord.preview._dependencies import _DependencyRead
from simcord.preview._markdown import _FIELD_POLICIES
from simcord.preview._pages import _Page
from simcord.preview._server import PreviewServer

ANSWER_WITHIN = 3.0
ADDITIONS = {
    "/preview.css": ["page.css"],
    "/components.js": ["form.js"],
    # In this order: each may build on those before it.
    "/app.js": ["turns.js", "taps.js", "typing.js", "keys.js", "player.js", "page.js"],
}
CONTROLS = {"click": discord.ComponentType.button, "select": discord.ComponentType.string_select}


class _WallClock(Clock):
    def now(self) -> datetime:
        return datetime.fromtimestamp(time.time(), UTC)


def _say_installed(event: str, payload: Any) -> None:
    """Mark each interaction as from a server that has the bot, so that it posts by itself.

    simcord leaves that out.
    """
    if event == "INTERACTION_CREATE":
        payload["authorizing_integration_owners"] = {"0": payload["guild_id"]}


def _may_see(read: _DependencyRead, kind: str, identity: Any) -> bool:
    """Discord names a mentioned command even to a player who may not use it. simcord does not."""
    return kind == "command" or _simcord_may_see(read, kind, identity)


_simcord_may_see = _DependencyRead.entity
_DependencyRead.entity = _may_see  # type: ignore[method-assign, assignment]


class RealTimeDiscord(simcord.Env):
    """An imitation of Discord that runs in real time.

    It leaves the bot's tasks and timers to asyncio, so a timer never holds up a click.
    """

    def __init__(self, client: discord.Client, name: str) -> None:
        super().__init__(client)
        self.backend.clock = _WallClock()
        self.backend.bot_user.name = name
        self._unanswered: list[Interaction] = []
        self._register_dispatch_observer(self._unanswered.append)
        self.backend.subscribers.insert(0, _say_installed)

    @contextmanager
    def _bot_scope(self) -> Iterator[None]:
        # Work begun inside simcord's own scope would run on its frozen clock.
        yield

    async def start(self) -> None:
        await super().start()
        await self.bot.wait_until_ready()

    async def _settle_internal(self, **_: Any) -> None:
        """Wait as Discord does: for the first answer, not for all that the bot has to do."""
        while self._unanswered:
            interaction = self._unanswered.pop()
            with suppress(TimeoutError):
                async with asyncio.timeout(ANSWER_WITHIN):
                    while not interaction.responded:
                        await asyncio.sleep(0.005)


class LivePage(Preview):
    """The demo's page: a channel that follows its latest message, and takes a click any time."""

    def __init__(
        self,
        world: simcord.Env,
        channel: simcord.ChannelHandle,
        players: Sequence[simcord.MemberActor],
        port: int,
    ) -> None:
        super().__init__(
            world,
            channel,
            tuple(players),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=port,
        )
        self._server = _Server(self, port)
        self._turn = asyncio.Lock()
        # Discord draws command mentions and small print in embeds; simcord leaves them raw.
        for part in ("embed_description", "embed_field_value"):
            _FIELD_POLICIES[part] |= {"commands": True, "subtext": True}

    def show_changes(self) -> None:
        """Redraw every open page if the bot has sent anything since the last call."""
        if self.env.http_requests and not self._turn.locked():
            # simcord keeps every request and event for a test to look at. Nobody will here.
            self.env.http_requests.clear()
            self.env.backend.transcript.clear()
            self._publish_message_pages(reason="refresh")

    def _publish(self, *args: Any, **kwargs: Any) -> None:
        self._advance_presentation_time()
        super()._publish(*args, **kwargs)

    def _initial_target(self, viewer: Any, channel_id: int) -> None:
        """Pin the view to no message, so that it stays at the bottom."""

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        # simcord refuses an action while another tab's is under way, or if the page has been
        # redrawn since the browser last looked. Discord does neither.
        async with self._turn:
            if isinstance(body, Mapping):
                body = {**body, "published_revision": self._get_page(context_id).revision}
            return await super()._action(context_id, body)

    def _prepare_action(self, page: _Page, kind: str, body: Mapping[str, Any]) -> Any:
        """Send the bot the id that was tapped. simcord would press what has its position by now."""
        if kind not in CONTROLS:
            return super()._prepare_action(page, kind, body)
        self._require_current_history(page)
        message = self._target_message(page, self._target_id(body["target_id"], page.viewer))
        if not isinstance(custom_id := body.get("custom_id"), str):
            raise simcord.SetupError("custom_id is required")
        data = {"custom_id": custom_id, "component_type": CONTROLS[kind].value}
        if kind == "select":
            data["values"] = body.get("values", [])

        async def press(action: _Action, cursor: int) -> dict[str, Any]:
            answer = _component_interaction(page.viewer, message, data)
            return await self._run_interaction_action(page, action, cursor, answer)

        return press


class _Server(PreviewServer):
    """simcord's web server, with our own styles and scripts appended to its files."""

    async def _commands(self, request: web.Request) -> web.Response:
        """Add the commands that this player may not use, and who may, so the page can say so."""
        response: web.Response = await super()._commands(request)
        if response.status == web.HTTPOk.status_code:
            page = self.preview._get_page(request.headers["X-Simcord-Context"])
            catalog = json.loads(response.text or "")
            response.text = json.dumps(catalog | {"withheld": self._withheld(page)})
        return response

    def _withheld(self, page: _Page) -> list[dict[str, Any]]:
        backend = self.preview.env.backend
        users: dict[str, list[simcord.MemberActor]] = {}
        for player in self.preview.viewers:
            for command in backend.visible_commands(user_id=player.id, channel_id=page.channel_id):
                users.setdefault(command["name"], []).append(player)
        return [
            {"name": name, "players": [backend.get_user(each.id).global_name for each in players]}
            for name, players in users.items()
            if all(each.id != page.viewer.id for each in players)
        ]

    async def _static(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._static(request)
        for name in ADDITIONS.get(request.path, []):
            addition = resources.files("bot.cli.demo").joinpath(name).read_text(encoding="utf-8")
            response.text = f"{response.text}\n{addition}"
        return response
