"""wire's launcher, which runs the demo in these tests, leaves the collector to do its work."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.wire import BotProcess

LOOP = "asyncio.run(asyncio.sleep(0))"
COMMANDS = {
    "with a loop": LOOP,
    "without one": "for _ in range(1_000_000): cycle = []; cycle.append(cycle)",
    "with its own threshold": f"gc.set_threshold(20_000); {LOOP}",
}


@pytest.mark.parametrize("work", COMMANDS.values(), ids=COMMANDS)
async def test_a_command_at_work_collects_as_often_as_without_it(tmp_path: Path, work: str):
    (tmp_path / "command.py").write_text(f"import asyncio, gc\n{work}\nprint(gc.get_threshold())")
    plain = subprocess.check_output([sys.executable, "-m", "command"], cwd=tmp_path, text=True)
    launched = await BotProcess.spawn(sys.executable, ["command"], tmp_path, {})
    assert await launched.process.wait() == 0
    assert launched.output == plain
