"""Which servers have the bot, going by Discord's raw events."""

from bot.service import Service
from bot.service.games import upkeep
from bot.service.games.upkeep import Shards

from .internals import Event, Parse


class Guilds:
    """Follows joins and removals in memory, until `sync` stores them."""

    def __init__(self, service: Service) -> None:
        self._present: dict[int, set[int]] = {}  # by shard, from its READY on
        self._unsaved: set[int] = set()
        self._service, self._total = service, 1

    @property
    def synced(self) -> Shards:
        """The shards whose servers the database knows for sure."""
        return Shards(self._total, list(self._present.keys() - self._unsaved))

    def ready(self, parse: Parse, event: Event) -> None:
        """Handle a shard's READY event, which lists all its servers."""
        parse(event)  # first, so that the shard plays even if its servers cannot be read
        shard, self._total = event["shard"]
        self._present[shard] = {int(guild["id"]) for guild in event["guilds"]}
        self._unsaved.add(shard)

    def joined(self, parse: Parse, event: Event) -> None:
        self._mark(int(event["id"]), present=True)
        parse(event)

    def left(self, parse: Parse, event: Event) -> None:
        """Handle GUILD_DELETE. A server that is only unavailable still has the bot."""
        self._mark(int(event["id"]), present=bool(event.get("unavailable")))
        parse(event)

    async def sync(self) -> None:
        """Tell the database which servers have the bot, for each shard where that has changed."""
        for shard in list(self._unsaved):
            present = set(self._present[shard])
            await upkeep.sync_guilds(self._service, Shards(self._total, [shard]), present)
            if present == self._present[shard]:
                self._unsaved.discard(shard)

    def _mark(self, guild: int, present: bool) -> None:
        shard = (guild >> 22) % self._total
        if shard in self._present and present != (guild in self._present[shard]):
            self._present[shard] ^= {guild}
            self._unsaved.add(shard)
