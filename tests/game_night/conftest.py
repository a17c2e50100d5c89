import pytest

from tests.wire import Seat

from .night import Night, OwnNight


@pytest.fixture
def night(live) -> Night:
    return Night(live.discord, live.database_url)


@pytest.fixture
async def own(discord, database_url, tmp_path):
    night = OwnNight(discord, database_url, tmp_path)
    yield night
    await night.kill()


@pytest.fixture
def anna(live) -> Seat:
    return live.seat(1, name="Anna")


@pytest.fixture
def boris(live) -> Seat:
    return live.seat(2, name="Boris")


@pytest.fixture
def clara(live) -> Seat:
    return live.seat(3, name="Clara")


@pytest.fixture
def morning(night) -> float:
    """Puts the clock at 10:00 UTC, far from the turn of the day, and gives the day's start."""
    return night.go_to(10)
