"""Which action each button, menu and form leads to."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from . import custom_id
from .actions import account, coach, daily, help, play, races, records
from .call import Call, Interaction
from .custom_id import CustomId
from .screens.refusals import UnknownControl

ROUTES: dict[str, Callable[[Call, CustomId], Awaitable[None]]] = {
    "guess": play.guess_button,
    "guess_form": play.guess_form,
    "tap": play.tap,
    "undo": play.tap,
    "send": play.send,
    "again": play.play_again,
    "page": play.turn_page,
    "thinking": races.still_thinking,
    "results": races.show_results,
    "next": races.next_round,
    "leave": races.leave_match,
    "rejoin": races.rejoin_match,
    "accept": play.answer_challenge,
    "decline": play.answer_challenge,
    "secret": play.secret_button,
    "secret_form": play.secret_form,
    "hint": coach.hint_button,
    "agree": coach.hint_button,
    "review": coach.review_button,
    "review_page": coach.review_page,
    "share": daily.share,
    "leaders": records.leaderboard_page,
    "erase": account.ask_to_erase,
    "erase_confirm": account.erase,
    "keep": account.keep,
    "help": help.show_help,
}


async def route(interaction: Interaction) -> None:
    data: Mapping[str, Any] = interaction.data or {}
    id, run = custom_id.parse(data.get("custom_id", "")), interaction.client.boundary.run
    if id is None or id.action not in ROUTES:
        await run(interaction, "unknown", unknown)
        return
    # What was typed or picked reaches the action as the id's detail.
    if (entered := _entered(data)) is not None:
        id = id._replace(detail=entered)
    await run(interaction, f"{id.action}_control", lambda call: ROUTES[id.action](call, id))


async def unknown(_call: Call) -> None:
    raise UnknownControl


def _entered(data: Mapping[str, Any]) -> str | None:
    """The value of a menu, or of a form's one text box at any depth."""
    if "value" in data:
        return str(data["value"] or "")
    if data.get("values"):
        return str(data["values"][0])
    inner = data.get("components") or [data.get("component")]
    return _entered(inner[0]) if inner[0] else None
