import pytest

from .table import table_on


@pytest.fixture
def table(database_url, patient_database):
    with table_on(database_url) as table:
        yield table
