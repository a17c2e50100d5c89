"""The welcome's button for the daily post. Its other buttons start games, as those of /help do."""

from bot.chat.dispatcher import Context
from bot.embeds.kit.screen import CustomId
from bot.service.server.preferences import NotAManager, Wanted
from bot.service.server.welcome import PostIsForManagers

from . import settings


async def post_here(context: Context, _id: CustomId) -> None:
    """Do what `/settings daily_post:here` does."""
    try:
        await settings.change(context, Wanted(daily_post=True))
    except NotAManager:
        raise PostIsForManagers from None
