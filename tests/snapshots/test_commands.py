import hashlib
import json
from pathlib import Path

from tests.game_night.night import one_database

from . import files

ADDED_BY_DISCORD = "id", "application_id", "version"


def untranslated(value: object, translations: list) -> object:
    """The same without its localizations, which are moved to `translations`."""
    if isinstance(value, list):
        return [untranslated(item, translations) for item in value]
    if not isinstance(value, dict):
        return value
    keys = [key for key in sorted(value) if not key.endswith("_localizations")]
    translations.append({key: value[key] for key in value.keys() - keys})
    return {key: untranslated(value[key], translations) for key in keys}


@one_database
async def test_the_registered_commands(live):
    commands = {}
    for name, command in live.discord.commands.items():
        sent, translations = {k: v for k, v in command.items() if k not in ADDED_BY_DISCORD}, []
        commands[name] = untranslated(sent, translations)
        digest = hashlib.sha256(json.dumps(translations, sort_keys=True).encode())
        commands[name]["localizations"] = digest.hexdigest()[:12]
    files.check(Path(__file__).with_name("commands.json"), files.as_json(commands) + "\n")
