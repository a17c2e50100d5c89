"""Keep leaderboards' names current. They are saved in bulk, so that no guess waits for one."""

from functools import partial
from itertools import islice

from bot.store import records

from ..base import Request, Service

_AT_A_TIME = 1000


def note(service: Service, request: Request) -> None:
    """Remember the caller's current name in memory, for `save` to store."""
    service.names_seen[request.member] = request.person.name


async def save(service: Service, scope: int | None = None) -> None:
    """Rename those who were seen under a new name, in one scope or in all."""
    noted = service.names_seen
    seen = dict(islice((n for n in noted.items() if scope in (None, n[0][0])), _AT_A_TIME))
    if seen and (new := await service.database.read(partial(records.renamed, names=seen))):
        await service.database.write(partial(records.rename, names=new))
    for member, name in seen.items():
        if noted.get(member) == name:
            del noted[member]
