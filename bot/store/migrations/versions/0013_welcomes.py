"""A table of recent joins, so that each is welcomed once."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

Id = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    welcomes = op.create_table(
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
    # Discord's time.
    op.bulk_insert(welcomes, [{"scope": 0, "shard_key": 0, "joined_at": 1e12, "locale": ""}])
