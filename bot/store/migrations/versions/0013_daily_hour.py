"""An hour for the daily post, and a post of one's own: the reminder in a DM.

A post that is on has been coming at midnight, and keeps that hour.
"""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.add_column("settings", sa.Column("daily_hour", sa.Integer))
    op.add_column("posts", sa.Column("asked_at", sa.Double))
    op.execute(
        "UPDATE settings SET daily_hour = 0 "
        "WHERE scope IN (SELECT scope FROM posts WHERE channel IS NOT NULL)"
    )
