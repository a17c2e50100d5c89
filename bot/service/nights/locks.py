"""Make a puzzle night's locks ahead of its start, when many may want the solver at once."""

from contextlib import suppress

from bot.core.modes import make_rules
from bot.solver.worker.process import WorkerFailed
from bot.solver.worker.shares import Asker, Busy, OverShare
from bot.store.server import nights

from ..base import Service

_ALL_NIGHTS = 1  # they share the solver as if they were one server


async def make(service: Service, night_id: int) -> None:
    """Make and store a lock for each round. If the solver cannot just now, the night lacks them."""
    if (stored := await service.read(lambda db, _: nights.load(db, night_id))) is None:
        return
    rules, asker = make_rules(stored.night.options), Asker(night_id, _ALL_NIGHTS)
    with suppress(Busy, OverShare, WorkerFailed), service.solver.job(asker) as job:
        seeds = [service.random.getrandbits(64) for _ in range(rules.rounds)]
        made = [await job.make_lock(rules.space, seed) for seed in seeds]
        locks = [(lock.answer, lock.clues) for lock in made]
        await service.database.write(lambda db: nights.save_locks(db, night_id, locks))
