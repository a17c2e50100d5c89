"""Leaderboards are stored. Every member begins as due a recount, which fills them."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

Id = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    op.add_column("members", sa.Column("recount_at", sa.Double, server_default="0"))
    op.add_column("members", sa.Column("changes", sa.Integer, nullable=False, server_default="0"))
    due = sa.text("recount_at IS NOT NULL")
    for name, columns in (
        ("members_to_recount", ["recount_at"]),
        ("members_to_recount_by_scope", ["scope", "recount_at"]),
    ):
        op.create_index(name, "members", columns, sqlite_where=due, postgresql_where=due)
    op.create_table(
        "standings",
        sa.Column("scope", Id, primary_key=True),
        sa.Column("player", Id, primary_key=True),
        sa.Column("board", sa.Text, primary_key=True),
        sa.Column("score", sa.Integer, nullable=False),
        sa.Column("guesses", sa.Integer, nullable=False),
        sa.Column("sort_key", sa.BigInteger, nullable=False),
        sa.ForeignKeyConstraint(
            ["scope", "player"], ["members.scope", "members.player"], ondelete="CASCADE"
        ),
    )
    op.create_index("standings_in_order", "standings", ["scope", "board", "sort_key", "player"])
