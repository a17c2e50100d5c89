"""Discord's permissions by the names that its settings give them."""

from collections.abc import Sequence

from .language import N_, _

NOT_A_MEMBER = "not_a_member"  # stands for every permission, where the app is a user's own
NAMES = {
    "view_channel": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
    "create_public_threads": N_("Create Public Threads"),
    "embed_links": N_("Embed Links"),
}


def listed(missing: Sequence[str]) -> str:
    """The permissions' translated names, in bold, with commas between."""
    return ", ".join(f"**{_(NAMES[name])}**" for name in missing)


def bot_lacks(missing: Sequence[str]) -> str:
    """The sentence that says which permissions the bot lacks, or that it is not in the server."""
    if NOT_A_MEMBER in missing:
        return _(
            "I am not a member of this server. A manager can add me with **Add App** on my profile."
        )
    return _("In this channel I lack: {permissions}.").format(permissions=listed(missing))
