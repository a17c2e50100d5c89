"""The screens of /privacy."""

import gzip

from discord import ButtonStyle

from bot.service.games.upkeep import KEPT_AFTER_REMOVAL
from bot.service.server.privacy import BACKUP_DAYS

from ..kit.language import N_, _
from ..kit.screen import Button, CustomId, Screen, heading, lines, paragraphs

_IN_BACKUPS = N_("Erased data may stay in backups for a while, usually {days} days.")
_BARS_STAY = N_(
    "If a moderator has barred you, erasing does not lift that: your id stays on that list."
)
_FILE_LIMIT = 8 * 2**20


def data_file(content: bytes) -> tuple[str, bytes]:
    """The name and bytes of a player's export, gzipped if large. Too slow for the event loop."""
    if len(content) > _FILE_LIMIT:
        return "bulls-and-cows.json.gz", gzip.compress(content)
    return "bulls-and-cows.json", content


def privacy_screen(file: tuple[str, bytes]) -> Screen:
    text = _(
        "I store your Discord id and display name, your games (server, channel, language, "
        "guesses, codes you set, times), your notes until their game ends, game nights that you "
        "host or join, and your results and ratings. I cannot read messages.\n\n"
        "The attached file holds your data, except codes that others may still be guessing. "
        "A server's data is deleted {days} days after I am removed from it, "
        "unless people still play there."
    ).format(days=KEPT_AFTER_REMOVAL // 86400)
    text = paragraphs(text, lines(_(_BARS_STAY), _(_IN_BACKUPS).format(days=BACKUP_DAYS)))
    erase = Button(_("Erase my data"), CustomId("erase"), ButtonStyle.danger)
    return Screen(lines(heading("🔐 " + _("Your data")), text), buttons=[[erase]], file=file)


def erase_question() -> Screen:
    text = _(
        "This erases your results, ratings and streaks in every server, and forfeits any race "
        "or duel that you are in. Your guesses stay on other people's boards, without your name. "
        "Messages already posted stay too. It cannot be undone."
    )
    yes = Button(_("Yes, erase everything"), CustomId("erase_confirm"), ButtonStyle.danger)
    no = Button(_("Cancel"), CustomId("keep"))
    no_second_go = _(
        "Erasing earns no second attempt: until today's code and your live games end, "
        "they keep a checksum of your id."
    )
    text = paragraphs(
        text, lines(no_second_go, _(_BARS_STAY), _(_IN_BACKUPS).format(days=BACKUP_DAYS))
    )
    return Screen(lines(heading(_("Erase your data?")), text), buttons=[[yes, no]])


def erase_answer(erased: bool) -> Screen:
    return Screen(_("Your data is erased.") if erased else _("Nothing was erased."))
