import pytest

from tests.wire import MODERATOR, Live, Seat

from .table import Table


@pytest.fixture
def table(live: Live) -> Table:
    return Table(live.discord, live.database_url, live.seat)


@pytest.fixture
def ana(live: Live) -> Seat:
    return live.seat(1, name="Ana")


@pytest.fixture
def ben(live: Live) -> Seat:
    return live.seat(2, name="Ben")


@pytest.fixture
def cyd(live: Live) -> Seat:
    return live.seat(3, name="Cyd")


@pytest.fixture
def moderator(live: Live) -> Seat:
    return live.seat(9, name="Mo", permissions=MODERATOR)
