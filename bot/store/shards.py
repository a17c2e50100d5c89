"""Which rows belong to this process."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Column, ColumnElement


class Shards(NamedTuple):
    total: int
    ids: Sequence[int]

    def hold(self, key: Column[int]) -> ColumnElement[bool]:
        return (key % self.total).in_(self.ids)


def shard_key(guild: int | None) -> int:
    """Discord's shard for a server is this modulo the shard count. DMs go to shard 0."""
    return (guild or 0) >> 22
