"""A game's JSON gains who ended it, and each player's nudges.

No table changes. The new number makes an older bot, which would not erase that name, refuse the
database.
"""

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    pass
