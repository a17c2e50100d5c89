import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from bot.settings import READERS, Address, BadSetting, Settings, load, read_file, save_token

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
        TEXT.replace("\n", "\r").encode("cp1252"),  # only its comment is not UTF-8
        ("\ufeff" + TEXT).encode("utf-16-be"),
        TEXT.encode("utf-16-le"),
        TEXT.encode("utf-32"),
        "# one\n".encode("utf-8-sig") + TEXT.encode("utf-8-sig"),
        # cmd's `echo "..."`.
        b'"DISCORD_TOKEN=a.b.c" \r\n"RATE_LIMIT=0" \r\n',
        b"export DISCORD_TOKEN = 'a.b.c' # mine\nrate_limit=0\nDISCORD_TOKEN=\nOTHER=1",
    ],
)
def test_env_file_as_people_save_it(env_file, saved):
    env_file.write_bytes(saved)
    assert load({}, env_file) == Settings(token="a.b.c", rate_limit=0)


WESTERN = ["sqlite:///C:/Users/José/games.db", "é", "ß€§ñ", "x9°Ü¿½œ"]
OTHER = ["sqlite:///C:/Users/Иван/игры.db", "sqlite:///遊戲，現一.db", "я", "한", "pä§§🐂"]


@pytest.mark.parametrize("value", WESTERN + OTHER)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("before", ["", "# A comment of some length.\r\n" * 100], ids=len)
def test_a_value_need_not_be_ascii(env_file, value, encoding, before):
    env_file.write_bytes(f"{before}A={value}".encode(encoding))
    assert read_file(env_file) == {"A": value}


@pytest.mark.parametrize(
    "saved",
    [
        "sqlite:///игры.db".encode("cp1251"),
        "sqlite:///José.db".encode("cp1252"),
        "sqlite:///遊戲.db".encode("big5"),
        "'postgres://me:secreté@db/x'".encode("cp850"),
        "sqlite:///Jos\ufffd.db".encode(),  # as an editor saves a byte that it could not read
        b"sqlite:///a\0.db",
    ],
)
def test_a_value_that_is_not_text_is_refused_by_name(env_file, saved):
    env_file.write_bytes(b"# mine\r\n\r\nDATABASE_URL=" + saved + b"\r\n")
    with pytest.raises(BadSetting, match=r"^DATABASE_URL on line 3 .* as UTF-8") as caught:
        load({}, env_file)
    assert "secret" not in str(caught.value) and "://" not in str(caught.value)


@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
def test_any_stray_byte_in_a_comment_is_harmless_and_is_saved_as_it_was(env_file, mark):
    url = "sqlite:///José.db"
    for byte in set(range(256)) - set(b"\r\n"):
        comment = b"# caf%c\r\n" % byte
        start = mark + comment + f"DATABASE_URL={url} ".encode() + comment + b"DISCORD_TOKEN="
        env_file.write_bytes(start + b" " + comment)
        assert load({}, env_file) == Settings(database_url=url)
        save_token("a.b.c", env_file)
        assert env_file.read_bytes() == start + b"a.b.c " + comment
        assert load({}, env_file) == Settings(token="a.b.c", database_url=url)


@pytest.mark.parametrize(
    ("first", "second"),
    [(a, b) for a in ("utf-8", "utf-8-sig") for b in ("utf-16", "utf-16-le")]
    + [("utf-16", "utf-8"), ("utf-16-be", "utf-8")],
)
@pytest.mark.parametrize("start", ["DATABASE_URL=sqlite:///a.db", "# mine"])
@pytest.mark.parametrize("between", ["", "\r\n"])
@pytest.mark.parametrize("added", ["RATE_LIMIT=1", "RATE_LIMIT=12\n", "rate_limit=1\r\n"])
def test_mixed_encodings_are_refused(env_file, first, second, start, between, added):
    env_file.write_bytes(saved := (start + between).encode(first) + added.encode(second))
    for use in read_file, lambda path: save_token("a.b.c", path):
        with pytest.raises(BadSetting, match="not all UTF-8 or all UTF-16"):
            use(env_file)
    assert env_file.read_bytes() == saved


@pytest.mark.parametrize(
    "saved",
    [
        "DATABASE_URL=sqlite:///a.db".encode("utf-16") + b"OTHER=1\n",
        b"DATABASE_URL=sqlite:///a.db" + "OTHER=1\r\n".encode("utf-16-le"),
        b"A=1\n" + "OTHER=1\r\n".encode("utf-16"),
        "DATABASE_URL=sqlite:///a.db".encode("utf-16")[:-1],
        "# mine".encode("utf-16") + b"\xe9",
        b"\xa0DATABASE_URL=sqlite:///a.db",
        b"postgres://me:secret@db/x?a=\xe9",
    ],
)
def test_other_garbled_files_are_refused(env_file, saved):
    env_file.write_bytes(saved)
    with pytest.raises(BadSetting, match="Save the file as UTF-8") as caught:
        load({}, env_file)
    assert "secret" not in str(caught.value).lower()


@pytest.mark.parametrize(
    ("saved", "values"),
    [
        (b"", {}),
        ("# 設定、メモ\nA=1".encode("shift_jis"), {"A": "1"}),
        ("A=é?client_encoding=latin1".encode(), {"A": "é?client_encoding=latin1"}),
        (b"```\nA=1\nexport #B=2\n```\n", {"A": "1"}),
        (b"A=1\nA=\nB=1\nb=2", {"A": "1", "B": "2"}),
        (b'KEY="one\nA=\\"2\\"\n\nend" # c\r\nB=1', {"KEY": 'one\nA="2"\n\nend', "B": "1"}),
        (b"# A='\nB=it's\nKEY = 'one\ntwo'\n", {"B": "it's", "KEY": "one\ntwo"}),
    ],
)
def test_untidy_files(env_file, saved, values):
    env_file.write_bytes(saved)
    assert read_file(env_file) == values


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
    ("text", "folder"),
    [
        ("", None),
        ("Off", "off"),
        ("none", "off"),
        ("./off", Path("off")),
        ("~/kept", Path.home() / "kept"),
    ],
)
def test_backup_dir(env_file, text, folder):
    assert load({"BACKUP_DIR": text}, env_file).backup_dir == folder


def test_an_invisible_character_is_named_as_the_cause(env_file):
    with pytest.raises(BadSetting, match=r"BACKUP_DIR .* invisible character"):
        load({"BACKUP_DIR": "my\xa0backups"}, env_file)


def test_the_proxy_in_either_case_and_either_place(env_file):
    env_file.write_text("https_proxy=me:secret@saved:3128\n")
    settings = load({}, env_file)
    assert settings.proxy.url == "http://me:secret@saved:3128"
    assert "secret" not in f"{settings} {settings.proxy} {settings.proxy!r}"
    assert str(load({"HTTPS_PROXY": "https://[::1]:1/"}, env_file).proxy) == "https://[::1]:1"
    both = {"HTTPS_PROXY": "upper", "https_proxy": "lower"}
    assert str(load(both, env_file).proxy) == "http://lower"
    assert load({"HTTPS_PROXY": "ftp://host", "no_proxy": "*"}, env_file).proxy is None


def test_a_socks_proxy_stops_the_start_only_if_it_was_meant_for_the_bot(env_file):
    inherited = load({"https_proxy": "socks5://host"}, env_file)
    assert inherited.proxy is None and inherited.socks_ignored
    env_file.write_text("HTTPS_PROXY=saved:3128\n")
    assert str(load({"https_proxy": "socks5://host"}, env_file).proxy) == "http://saved:3128"
    env_file.write_text("HTTPS_PROXY=socks5://host\n")
    with pytest.raises(BadSetting, match="not SOCKS"):
        load({}, env_file)


@pytest.mark.parametrize(
    ("listed", "direct"),
    [
        ("localhost, cord.com,,.", ""),
        ("Discord.com", "api"),
        (".discord.gg", "gateway"),
        ("*.discord.gg discord.com:443", "api gateway"),
        ("discord.com:80", ""),
        ("localhost,*", "api gateway"),
    ],
)
def test_no_proxy_exempts_hosts_and_domains(env_file, listed, direct):
    proxy = load({"HTTPS_PROXY": "host:1", "NO_PROXY": listed}, env_file).proxy
    urls = {"api": "https://discord.com/api", "gateway": "wss://gateway-us.discord.gg/?v=10"}
    assert [name for name, url in urls.items() if not proxy.to(url)] == direct.split()


@pytest.mark.parametrize(
    "environ",
    [
        {"DATABASE_URL": "games.db"},
        {"DATABASE_URL": "mysql://me:secret@db/x"},
        {"BACKUP_DIR": "~secret-nobody/backups"},
        {"BACKUP_DIR": "C:\backups"},
        {"DISCORD_GUILD_ID": "secret"},
        {"DISCORD_GUILD_ID": "9" * 5000},
        {"HTTPS_PROXY": "ftp://me:secret@host:1080"},
        {"HTTPS_PROXY": "http://me:secret/x@host:3128"},
        {"HTTPS_PROXY": "http://me:12#secret@host:3128"},
        {"HTTPS_PROXY": "http://me:secretя@host:3128"},
        {"HTTPS_PROXY": "http://me:secret@"},
        {"HTTPS_PROXY": "host:99999"},
        {"HTTPS_PROXY": "my secret"},
        {"HTTPS_PROXY": "a..secret"},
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


@pytest.mark.parametrize(
    "line",
    [
        "secret",
        "ï»¿DISCORD_TOKEN=secret",
        "DISCORD_TOKEN: secret",
        'DISCORD_TOKEN="secret',
        'A B="secret\nC=1"',
    ],
)
def test_an_unreadable_line_is_numbered_and_not_quoted(env_file, line):
    env_file.write_text(f"# mine\n\n{line}\n", "utf-8")
    with pytest.raises(BadSetting, match="Line 3 ") as caught:
        load({}, env_file)
    assert "secret" not in str(caught.value).replace(str(env_file), "")


def test_a_bad_line_after_a_long_value_gets_its_number_and_no_warning(env_file):
    env_file.write_bytes(b'KEY="one\r\ntwo"\r\n\r\nnot a setting\r\n')
    script = "from bot.settings import *\ntry: load()\nexcept BadSetting as error: print(error)"
    result = subprocess.run(
        [sys.executable, "-c", script],
        cwd=env_file.parent,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        capture_output=True,
    )
    assert result.stdout.startswith(b"Line 4 ")
    assert result.stderr == b""


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("# é\r\n\r\nDISCORD_TOKEN=\r\nA='b c'", "# é\r\n\r\nDISCORD_TOKEN=a.b.c\r\nA='b c'"),
        ("A=b\r\n# c", "A=b\r\n# c\r\nDISCORD_TOKEN=a.b.c\r\n"),
        ("export DISCORD_TOKEN = ''  # mine\n", "DISCORD_TOKEN=a.b.c  # mine\n"),
        ("A=b", "A=b\nDISCORD_TOKEN=a.b.c\n"),
        ("", "DISCORD_TOKEN=a.b.c\n"),
        ("discord_token=1\nnot a setting\nDISCORD_TOKEN=2", "DISCORD_TOKEN=a.b.c\nnot a setting\n"),
        ("A='я\nDISCORD_TOKEN=1\n'\n", "A='я\nDISCORD_TOKEN=1\n'\nDISCORD_TOKEN=a.b.c\n"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_saving_a_token_keeps_the_other_lines(env_file, before, after, encoding):
    env_file.write_bytes(before.encode(encoding))
    save_token("a.b.c", env_file)
    assert env_file.read_bytes() == after.encode(encoding)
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
