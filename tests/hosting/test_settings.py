import os
import re
from pathlib import Path

import pytest

from bot.settings import READERS, Address, BadSetting, Settings, load, save_token

ROOT = Path(__file__).parents[2]
TEXT = "# café\nDISCORD_TOKEN=a.b.c\nRATE_LIMIT=0\n"


@pytest.fixture
def env_file(tmp_path):
    return tmp_path / ".env"


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.encode(),
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode("utf-16"),
        TEXT.replace("\n", "\r").encode("cp1252"),
        ("\ufeff" + TEXT).encode("utf-16-be"),
        TEXT.encode("utf-16-le"),
        TEXT.encode("utf-32"),
        # PowerShell's `>>` on a copy of the example, and cmd's `echo "..."`.
        b"DISCORD_TOKEN=\nRATE_LIMIT=0\n" + "DISCORD_TOKEN=a.b.c\r\n".encode("utf-16-le"),
        b'"DISCORD_TOKEN=a.b.c" \r\n"RATE_LIMIT=0" \r\n',
        b"export DISCORD_TOKEN = 'a.b.c' # mine\nrate_limit=0\nDISCORD_TOKEN=\nOTHER=1",
    ],
)
def test_env_file_as_people_save_it(env_file, saved):
    env_file.write_bytes(saved)
    assert load({}, env_file) == Settings(token="a.b.c", rate_limit=0)


@pytest.mark.parametrize(
    "pasted",
    [' "a.b.c" ', "“a.b.c”", "Bot a.b.c", "'bot  a.b.c'", 'Bot "a.b.c"', "a.b\r\n.c\u200b"],
)
def test_token_as_people_paste_it(env_file, pasted):
    assert load({"DISCORD_TOKEN": pasted}, env_file).token == "a.b.c"


def test_environment_wins_unless_empty(env_file):
    env_file.write_text("LOG_LEVEL=debug\nRATE_LIMIT=5\n")
    settings = load({"RATE_LIMIT": "7", "LOG_LEVEL": ""}, env_file)
    assert (settings.rate_limit, settings.log_level) == (7, "DEBUG")


def test_secrets_are_literal_and_stay_out_of_repr(env_file):
    env_file.write_text("DATABASE_URL=postgres://me:se${HOME}cret@db/x\nDISCORD_TOKEN=secret\n")
    settings = load({}, env_file)
    assert settings.database_url == "postgres://me:se${HOME}cret@db/x"
    assert "cret" not in repr(settings)


def test_a_virtual_environment_called_env_is_not_settings(env_file):
    env_file.mkdir()
    assert load({}, env_file) == Settings()


@pytest.mark.parametrize(
    ("text", "shards"), [("0,1", (0, 1)), ("0-3", (0, 1, 2, 3)), ("7, 1 - 2,2", (1, 2, 7))]
)
def test_shard_ids(env_file, text, shards):
    assert load({"SHARD_COUNT": "8", "SHARD_IDS": text}, env_file).shard_ids == shards


@pytest.mark.parametrize(
    ("text", "host"),
    [("91", "127.0.0.1"), (":91", "127.0.0.1"), ("0.0.0.0:91", "0.0.0.0"), ("[::1]:91", "::1")],
)
def test_metrics_address(env_file, text, host):
    assert load({"METRICS_ADDRESS": text}, env_file).metrics_address == Address(host, 91)


@pytest.mark.parametrize(
    "environ",
    [
        {"DATABASE_URL": "games.db"},
        {"DATABASE_URL": "mysql://me:secret@db/x"},
        {"DISCORD_GUILD_ID": "secret"},
        {"DISCORD_GUILD_ID": "9" * 5000},
        {"LOG_LEVEL": "loud"},
        {"RATE_LIMIT": "-1"},
        {"METRICS_ADDRESS": "localhost"},
        {"METRICS_ADDRESS": "70000"},
        {"SHARD_COUNT": "0"},
        {"SHARD_IDS": "0"},
        {"SHARD_IDS": "2", "SHARD_COUNT": "2"},
        {"SHARD_IDS": "1-0", "SHARD_COUNT": "2"},
        {"SHARD_IDS": "0-99999999999", "SHARD_COUNT": "2"},
    ],
)
def test_a_bad_setting_is_named_and_not_quoted(env_file, environ):
    with pytest.raises(BadSetting, match=next(iter(environ))) as caught:
        load(environ, env_file)
    assert "secret" not in str(caught.value)


@pytest.mark.parametrize("line", ["secret", "DISCORD_TOKEN: secret", 'DISCORD_TOKEN="secret'])
def test_an_unreadable_line_is_numbered_and_not_quoted(env_file, line):
    env_file.write_text(f"# mine\n\n{line}\n")
    with pytest.raises(BadSetting, match="Line 3 ") as caught:
        load({}, env_file)
    assert "secret" not in str(caught.value).replace(str(env_file), "")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("# é\r\n\r\nDISCORD_TOKEN=\r\nA='b c'", "# é\n\nDISCORD_TOKEN=a.b.c\nA='b c'\n"),
        ("A=b", "A=b\nDISCORD_TOKEN=a.b.c\n"),
    ],
)
def test_saving_a_token_keeps_the_other_lines(env_file, before, after):
    env_file.write_bytes(before.encode("utf-16"))
    save_token("a.b.c", env_file)
    assert env_file.read_text("utf-8") == after
    assert list(env_file.parent.iterdir()) == [env_file]
    assert os.name == "nt" or env_file.stat().st_mode & 0o777 == 0o600


def test_every_setting_is_documented(env_file):
    example = (ROOT / ".env.example").read_text()
    assert set(re.findall(r"(?m)^#?(\w+)=", example)) == set(READERS)
    assert set(re.findall(r"(?m)^\| `(\w+)`", (ROOT / "docs/hosting.md").read_text())) == set(
        READERS
    )
    assert load({}, ROOT / ".env.example") == Settings()
    env_file.write_text(re.sub(r"(?m)^#(?=\w+=)", "", example))
    assert load({}, env_file).shard_ids == (0, 1)
