"""Reminders, and the limit on challenges' mentions."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

Id = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    op.add_column("games", sa.Column("remind_at", sa.Double))
    due = sa.text("remind_at IS NOT NULL")
    op.create_index(
        "games_with_reminders", "games", ["remind_at"], sqlite_where=due, postgresql_where=due
    )
    op.create_table(
        "challenges",
        sa.Column("pair", Id, primary_key=True, autoincrement=False),
        sa.Column("at", sa.Double, nullable=False),
    )
    # The bot then looks at each live race and duel once, and works out its real time.
    games = sa.table("games", sa.column("remind_at"), sa.column("deadline"), sa.column("state"))
    modes = (games.c.state.contains(f'"mode":"{mode}"') for mode in ("race", "duel"))
    op.execute(
        games.update().where(games.c.deadline.is_not(None), sa.or_(*modes)).values(remind_at=0)
    )
