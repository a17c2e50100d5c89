"""The welcome's button for the daily post. Its other buttons start games, as those of /help do."""

from bot.chat.dispatcher import Context
from bot.embeds.kit.screen import CustomId
from bot.service.server.preferences import NotAManager, Wanted, has_post
from bot.service.server.welcome import PostIsForManagers

from . import settings


async def post_here(context: Context, _id: CustomId) -> None:
    """Do what `/settings daily_post:here` does, unless the post is on. Then show where."""
    is_on = await has_post(context.service, context.request)
    try:
        await settings.change(context, Wanted() if is_on else Wanted(daily_post=True))
    except NotAManager:
        raise PostIsForManagers from None
