"""Who sees which language, through the real process."""

import re
from functools import cache

import pytest

from bot.embeds.kit.language import LANGUAGES, catalogue
from tests.wire import MODERATOR

from .catalogues import TRANSLATED, source_messages

pytestmark = pytest.mark.parametrize("database_kind", ["sqlite"])


def said(language, english):
    return catalogue(language).gettext(english)


def parts(command):
    yield command
    for part in (*command.get("options", ()), *command.get("choices", ())):
        yield from parts(part)


def versions(part, key):
    return [part.get(key, ""), *(part.get(f"{key}_localizations") or {}).values()]


async def test_the_command_list_fits(live):
    for command in live.discord.commands.values():
        # Discord counts the longest translation of each text.
        longest = [
            max(map(len, versions(part, key)))
            for part in parts(command)
            for key in ("name", "description", "value")
        ]
        assert max(longest) <= 100, command["name"]
        assert sum(longest) <= 8000, command["name"]


@cache
def message_patterns():
    """For each message, a pattern that matches it with numbers in its placeholders."""
    return {
        message: re.compile(re.sub(r"\\{\w+\\}", r"(\\d+)", re.escape(message)))
        for message in source_messages()
        if isinstance(message, str)
    }


def said_with_numbers(language, english):
    """The translation of a text, or of the message that it is with its numbers filled in."""
    for message, pattern in message_patterns().items():
        if found := pattern.fullmatch(english):
            numbers = zip(re.findall(r"{(\w+)}", message), found.groups(), strict=True)
            return said(language, message).format(**dict(numbers))
    return english


async def test_descriptions_and_choices_are_translated_and_names_are_not(live):
    for command in live.discord.commands.values():
        for part in parts(command):
            key = "name" if "value" in part else "description"
            assert key == "name" or not part.get("name_localizations")
            for language in TRANSLATED:
                for locale in ("es-ES", "es-419") if language == "es" else (language,):
                    sent = (part.get(f"{key}_localizations") or {}).get(locale, part[key])
                    assert sent == said_with_numbers(language, part[key])


@pytest.mark.parametrize(
    ("locale", "language"),
    [
        *((language, language) for language in TRANSLATED if language != "es"),
        ("es-ES", "es"),
        ("es-419", "es"),
        ("en-GB", "en"),
        ("th", "en"),
        ("xx-YY", "en"),
    ],
)
async def test_a_private_reply_follows_the_player(live, locale, language):
    reply = await live.discord.slash(live.seat(locale=locale, guild_locale="de"), "help")
    assert reply.original.ephemeral
    assert reply.text.startswith(f"**{said(language, 'How to play')}**\n")


async def test_a_race_is_public_in_the_servers_language_and_private_in_the_players(live):
    ana = live.seat(locale="ja", guild_locale="ko")
    board = (await live.discord.slash(ana, "newgame", mode="race")).original
    assert said("ko", "Race") in board.text
    form = await live.discord.click(ana, board, said("ko", "Guess"))
    assert form.modal["title"] == said("ja", "Your guess")
    own = (await live.discord.submit(form, "0123")).original
    assert own.ephemeral
    assert "ヒット" in own.text


async def test_a_direct_message_follows_the_player(live):
    reply = await live.discord.slash(live.seat(guild=None, locale="zh-TW"), "newgame")
    assert said("zh-TW", "Bulls and Cows") in reply.text


@pytest.mark.parametrize("chosen", [None, "zh-CN"])
async def test_a_timer_posts_in_the_servers_language(live, chosen):
    ana = live.seat(locale="ja", guild_locale="ru", permissions=MODERATOR)
    await live.discord.slash(ana, "newgame", minutes=1)
    if chosen:
        await live.discord.slash(ana, "settings", language=chosen)
    live.discord.advance(61)
    ending = said(chosen or "ru", "Time is up.")
    await live.discord.until(lambda: any(ending in m.text for m in live.discord.visible(ana)))


async def test_the_setting_overrides_the_servers_language_until_it_is_reset(live):
    for channel, (chosen, public) in enumerate([("zh-TW", "zh-TW"), ("en", "en"), ("auto", "de")]):
        ana = live.seat(channel=channel, locale="ja", guild_locale="de", permissions=MODERATOR)
        saved = await live.discord.slash(ana, "settings", language=chosen)
        assert said("ja", "Saved.") in saved.text
        assert LANGUAGES.get(chosen, said("ja", "Same as Discord's setting")) in saved.text
        board = await live.discord.slash(ana, "newgame")
        assert board.original.body["content"] == f"**{said(public, 'Bulls and Cows')}**"
        stats = await live.discord.slash(ana, "stats")
        assert said(public, "Statistics") in stats.public_text
