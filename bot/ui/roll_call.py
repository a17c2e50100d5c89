"""Which servers have the bot. discord.py's cache can keep one that left between sessions."""

from collections.abc import Mapping
from typing import Any

from bot.service import Service, upkeep
from bot.service.upkeep import Shards


class RollCall:
    def __init__(self) -> None:
        self._present: dict[int, set[int]] = {}  # by shard, from its READY on
        self._unsaved: set[int] = set()
        self._total = 1

    @property
    def counted(self) -> Shards:
        """The shards whose servers the database knows for sure."""
        return Shards(self._total, list(self._present.keys() - self._unsaved))

    def ready(self, event: Mapping[str, Any]) -> None:
        shard, self._total = event["shard"]
        self._present[shard] = {int(guild["id"]) for guild in event["guilds"]}
        self._unsaved.add(shard)

    def joined(self, event: Mapping[str, Any]) -> None:
        self._mark(int(event["id"]), present=True)

    def left(self, event: Mapping[str, Any]) -> None:
        self._mark(int(event["id"]), present=bool(event.get("unavailable")))

    async def save(self, service: Service) -> None:
        for shard in list(self._unsaved):
            present = set(self._present[shard])
            await upkeep.roll_call(service, Shards(self._total, [shard]), present)
            if present == self._present[shard]:
                self._unsaved.discard(shard)

    def _mark(self, guild: int, present: bool) -> None:
        shard = (guild >> 22) % self._total
        if shard in self._present and present != (guild in self._present[shard]):
            self._present[shard] ^= {guild}
            self._unsaved.add(shard)
