"""Games, results, ratings, settings and daily codes."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

Id = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def _key(name: str) -> sa.Column[int]:
    return sa.Column(name, Id, primary_key=True, autoincrement=False)


def _game_key() -> sa.Column[int]:
    return sa.Column("game", Id, sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True)


def _partial(name: str, table: str, columns: list[str], where: str, unique: bool = False) -> None:
    only = sa.text(where)
    op.create_index(name, table, columns, unique=unique, sqlite_where=only, postgresql_where=only)


def upgrade() -> None:
    op.create_table(
        "games",
        _key("id"),
        sa.Column("scope", Id, nullable=False),
        sa.Column("shard_key", Id, nullable=False),
        sa.Column("channel", Id),
        sa.Column("owner", Id),
        sa.Column("day", sa.Integer),
        sa.Column("deadline", sa.Double),
        sa.Column("ended_at", sa.Double),
        sa.Column("message", Id),
        sa.Column("news_at", sa.Double),
        sa.Column("state", sa.Text, nullable=False),
    )
    _partial("one_live_game", "games", ["channel"], "ended_at IS NULL", unique=True)
    op.create_index("one_daily_attempt", "games", ["scope", "owner", "day"], unique=True)
    op.create_index("games_by_channel", "games", ["channel", "ended_at"])
    _partial("games_by_deadline", "games", ["deadline"], "deadline IS NOT NULL")
    _partial("games_with_news", "games", ["news_at", "channel"], "news_at IS NOT NULL")

    op.create_table("players", _game_key(), _key("player"))
    op.create_index("players_by_player", "players", ["player"])

    op.create_table(
        "results",
        _game_key(),
        _key("player"),
        sa.Column("scope", Id, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("day", sa.Integer),
        sa.Column("preset", sa.Text),
        sa.Column("won", sa.Boolean, nullable=False),
        sa.Column("guesses", sa.Integer, nullable=False),
        sa.Column("solves", sa.Text, nullable=False),
    )
    op.create_index("results_by_player", "results", ["player", "scope"])
    op.create_index("results_by_time", "results", ["scope", "at"])
    _partial("results_by_day", "results", ["scope", "day"], "day IS NOT NULL")

    op.create_table(
        "members",
        _key("scope"),
        _key("player"),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("mu", sa.Double),
        sa.Column("sigma", sa.Double),
    )
    op.create_index("members_by_player", "members", ["player"])

    op.create_table(
        "settings",
        _key("scope"),
        sa.Column("timezone", sa.Text),
        sa.Column("preset", sa.Text),
        sa.Column("language", sa.Text),
    )
    op.create_table(
        "days",
        _key("scope"),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("date", sa.Date, nullable=False),
        sa.Column("ends_at", sa.Double, nullable=False),
        sa.Column("secret", sa.Text, nullable=False),
    )
    op.create_table(
        "servers",
        _key("id"),
        sa.Column("shard_key", Id, nullable=False),
        sa.Column("removed_at", sa.Double),
    )
    _partial("servers_removed", "servers", ["removed_at"], "removed_at IS NOT NULL")
    op.create_table("events", _key("id"))
