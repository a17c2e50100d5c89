"""A game's JSON gains `has_setter`. An older bot would let the setter guess, and count the win."""

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    pass
