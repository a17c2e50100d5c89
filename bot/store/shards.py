"""Which rows belong to this process."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Column, ColumnElement


class Shards(NamedTuple):
    """Some shards, by their `ids`, of the `total` that the bot has in all processes."""

    total: int
    ids: Sequence[int]

    def hold(self, key: Column[int]) -> ColumnElement[bool]:
        """The SQL condition that a row with this `shard_key` belongs to one of these shards."""
        return (key % self.total).in_(self.ids)


def shard_key(guild: int | None) -> int:
    """The number that, modulo the shard count, is Discord's shard for a server. DMs have 0."""
    return (guild or 0) >> 22
