"""Fixtures for every test: databases, the loopback Discord, and a shared running bot."""

import contextlib
import fcntl
import gc
import os
import uuid
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Generator, Iterator
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from sqlalchemy import make_url

from bot.store.engine import database
from tests.playing import countdowns
from tests.wire import PATIENCE, Discord, Live
from tests.wire.forking import Templates
from tests.wire.live import SharedBot
from tests.wire.process import SITE

pytest.register_assert_rewrite("tests.games.table")

BOT_SETTINGS = (
    "BACKUP_DIR",
    "DISCORD_TOKEN",
    "DISCORD_GUILD_ID",
    "DATABASE_URL",
    "HTTPS_PROXY",
    "LOG_LEVEL",
    "METRICS_ADDRESS",
    "NO_PROXY",
    "RATE_LIMIT",
    "SHARD_COUNT",
    "SHARD_IDS",
)

settings.register_profile(
    "repeatable",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("repeatable")


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption(
        "--discord-api-spec",
        metavar="FILE",
        default=os.environ.get("DISCORD_API_SPEC"),
        help="Discord's openapi.json, to check every payload against (or set DISCORD_API_SPEC)",
    )


def pytest_configure() -> None:
    # wire cleans its own bots' environment; this covers code run in-process or by subprocess.
    for name in BOT_SETTINGS:
        os.environ.pop(name, None)
    # The README's line installs no bytecode, so each process would compile every library anew.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    # At Python's own threshold, the collector walks the same modules over and over.
    gc.set_threshold(50_000)


@pytest.hookimpl(wrapper=True)
def pytest_collection(session: pytest.Session) -> Generator[None, object, object]:
    """One worker collects first, so that the others find everything compiled."""
    with Path(__file__).open() as lock:
        if hasattr(session.config, "workerinput"):
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                fcntl.flock(lock, fcntl.LOCK_SH)
        return (yield)


def pytest_collection_finish() -> None:
    gc.freeze()  # all that is loaded lives for good, so it need never be walked again


def pytest_terminal_summary(terminalreporter: pytest.TerminalReporter) -> None:
    """Say each reason for skipping once. pytest's `-rs` repeats a fixture's for every test."""
    skipped = terminalreporter.stats.get("skipped", [])
    reasons = Counter(report.longrepr[2].removeprefix("Skipped: ") for report in skipped)
    for reason, count in reasons.most_common():
        terminalreporter.write_line(f"SKIPPED [{count}] {reason}", yellow=True)


@contextlib.contextmanager
def fresh_database(kind: str, folder: Path) -> Iterator[str]:
    if kind == "sqlite":
        yield f"sqlite:///{folder / 'test.db'}"
        return
    if not os.environ.get("TEST_POSTGRES_URL"):
        pytest.skip("PostgreSQL: set TEST_POSTGRES_URL, or run the tests through .ci/postgres")
    import psycopg

    server = make_url(os.environ["TEST_POSTGRES_URL"]).set(drivername="postgresql")
    admin, name = server.render_as_string(hide_password=False), f"test_{uuid.uuid4().hex}"
    with psycopg.connect(admin, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    try:
        yield server.set(database=name).render_as_string(hide_password=False)
    finally:
        with psycopg.connect(admin, autocommit=True) as connection:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(params=["sqlite", "postgresql"])
def database_kind(request: pytest.FixtureRequest) -> str:
    """Runs a test on both databases, unless the test parametrises this name itself."""
    return request.param


@pytest.fixture
def database_url(database_kind: str, tmp_path: Path) -> Iterator[str]:
    """An empty database of this test's own."""
    with fresh_database(database_kind, tmp_path) as url:
        yield url


@pytest.fixture(scope="session", autouse=True)
def fair_share() -> Iterator[None]:
    """The solver's workers keep their priority, or other tests would leave them no processor."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(SITE), prepend=os.pathsep)
        patch.syspath_prepend(SITE)  # which a worker of this process is given
        yield


@pytest.fixture(scope="session", autouse=True)
def templates(fair_share: None) -> Iterator[None]:
    """Serving bots are forked from processes that have done the imports."""
    with contextlib.closing(Templates(BOT_SETTINGS)) as Discord.templates:
        yield


@pytest.fixture
def patient_database(monkeypatch: pytest.MonkeyPatch) -> None:
    """A `Database` in this process takes no slow machine for an outage."""
    for limit in "QUEUE_PATIENCE", "SLOW_READ_QUEUE_PATIENCE", "STALLED_AFTER":
        monkeypatch.setattr(database, limit, PATIENCE)


@pytest.fixture(scope="session")
def discord_api_spec(pytestconfig: pytest.Config) -> Path | None:
    path = pytestconfig.getoption("--discord-api-spec")
    return (pytestconfig.invocation_params.dir / path).resolve(strict=True) if path else None


@pytest.fixture
async def discord(discord_api_spec: Path | None) -> AsyncIterator[Discord]:
    """A Discord with no bot yet, for tests that start and stop their own."""
    async with Discord(discord_api_spec) as discord:
        discord.avoid_midnight()
        yield discord
    if discord.faults:
        pytest.fail("\n".join(discord.faults), pytrace=False)


@pytest.fixture(scope="session")
async def shared_bot(
    discord_api_spec: Path | None, tmp_path_factory: pytest.TempPathFactory
) -> AsyncIterator[Callable[[str], Awaitable[SharedBot]]]:
    # A parametrised session fixture would restart the bot whenever the database changes.
    bots: dict[str, SharedBot] = {}
    async with contextlib.AsyncExitStack() as stack:

        async def on(kind: str) -> SharedBot:
            if kind not in bots:
                folder = tmp_path_factory.mktemp(f"shared-{kind}")
                url = stack.enter_context(fresh_database(kind, folder))
                discord = await stack.enter_async_context(Discord(discord_api_spec))
                bots[kind] = SharedBot(discord, folder, url)
            return bots[kind]

        yield on


@pytest.fixture
async def live(
    shared_bot: Callable[[str], Awaitable[SharedBot]], database_kind: str
) -> AsyncIterator[Live]:
    """A running bot, shared with other tests, and seats that no other test uses."""
    shared = await shared_bot(database_kind)
    live = await shared.borrow()
    earlier = set(live.discord.messages)
    yield live
    new = (message for id, message in live.discord.messages.items() if id not in earlier)
    stuck = (message.text for message in new if message.ephemeral and countdowns(message))
    problems = live.problems() + [f"a private message counts down:\n{text}" for text in stuck]
    shared.give_back()
    if problems:
        pytest.fail("\n".join(problems), pytrace=False)
