"""Game nights, welcomes, an hour for the daily post, and its reminder in a DM.

A game's JSON also gains `has_setter`, and a race's `game_night` and `role`.
"""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

Id = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    _add_game_nights()
    _add_welcomes()
    op.add_column("posts", sa.Column("asked_at", sa.Double))
    op.add_column("settings", sa.Column("daily_hour", sa.Integer))
    # A post that is on has been coming at midnight, and keeps that hour.
    op.execute(
        "UPDATE settings SET daily_hour = 0 "
        "WHERE scope IN (SELECT scope FROM posts WHERE channel IS NOT NULL)"
    )


def _add_game_nights() -> None:
    op.create_table(
        "nights",
        sa.Column("id", Id, primary_key=True, autoincrement=False),
        sa.Column("scope", Id, nullable=False),
        sa.Column("shard_key", Id, nullable=False),
        sa.Column("channel", Id, nullable=False),
        sa.Column("locale", sa.Text, nullable=False),
        sa.Column("host", Id),
        sa.Column("host_name", sa.Text),
        sa.Column("mode", sa.Text, nullable=False),
        sa.Column("preset", sa.Text, nullable=False),
        sa.Column("rounds", sa.Integer, nullable=False),
        sa.Column("minutes", sa.Integer),
        sa.Column("starts_at", sa.Double, nullable=False),
        sa.Column("role", Id),
        sa.Column("may_open_thread", sa.Boolean, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("due_at", sa.Double),
        sa.Column("game", Id),
        sa.Column("thread", Id),
        sa.Column("locks", sa.Text),
        sa.Column("first_at", sa.Double),
        sa.Column("week", sa.Integer),
        sa.Column("empty_nights", sa.Integer),
        sa.Column("champion_game", Id),
        sa.Column("message", Id),
        sa.Column("outdated", sa.Text, nullable=False),
        sa.Column("post_at", sa.Double),
        sa.Column("tried", sa.Boolean, nullable=False),
        sa.Column("edit_at", sa.Double),
        sa.Column("edited_at", sa.Double, nullable=False),
        sa.Column("changes", sa.Integer, nullable=False),
        sa.Column("drawn", sa.Integer, nullable=False),
    )
    op.create_index("nights_by_scope", "nights", ["scope"])
    op.create_index("nights_by_host", "nights", ["host"])
    op.create_index("nights_by_state", "nights", ["state", "mode"])
    timers = {"nights_due": "due_at", "nights_to_post": "post_at", "nights_to_edit": "edit_at"}
    for name, timer in timers.items():
        is_set = sa.text(f"{timer} IS NOT NULL")
        op.create_index(name, "nights", [timer], sqlite_where=is_set, postgresql_where=is_set)
    op.create_table(
        "sign_ups",
        sa.Column("night", Id, sa.ForeignKey("nights.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("player", Id, primary_key=True),
        sa.Column("scope", Id, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
    )
    op.create_index("sign_ups_by_player", "sign_ups", ["player"])


def _add_welcomes() -> None:
    op.create_table(
        "welcomes",
        sa.Column("scope", Id, primary_key=True, autoincrement=False),
        sa.Column("shard_key", Id, nullable=False),
        sa.Column("joined_at", sa.Double, nullable=False),
        sa.Column("channel", Id),
        sa.Column("locale", sa.Text, nullable=False),
        sa.Column("due_at", sa.Double),
    )
    # Scope 0 stands for every server, so that no join from before the upgrade is welcomed. The
    # host's clock may be wrong, so this is dated far ahead, which the next start brings back to
    # Discord's time. A database that was never used stays empty, to be restored into.
    op.execute(
        "INSERT INTO welcomes (scope, shard_key, joined_at, locale) SELECT 0, 0, 1e12, '' "
        "WHERE EXISTS (SELECT 1 FROM servers) OR EXISTS (SELECT 1 FROM games)"
    )
