"""A server chooses its daily code's preset, and each day keeps its own. None is `classic`.

A game's JSON gains riddles, new modes and words, which an older bot would take for damage.
"""

from alembic import op
from sqlalchemy import Column, Text

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("settings", Column("daily_preset", Text))
    op.add_column("days", Column("preset", Text))
