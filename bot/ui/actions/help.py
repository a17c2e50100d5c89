"""/help and its topic picker."""

from ..call import Call
from ..custom_id import CustomId
from ..screens.help import help_screen


async def show_help(call: Call, id: CustomId | None = None) -> None:
    await call.update(help_screen(id.detail if id else ""))
