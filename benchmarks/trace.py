"""List the functions of `bot/` that one /guess in an open game runs, in the order first called.

python -m benchmarks.trace
"""

import asyncio
import os
import runpy
import signal
import sys
import tempfile
import threading
from pathlib import Path

ROOT = Path(__file__).parents[1]
_COMPREHENSIONS = ("<genexpr>", "<listcomp>", "<dictcomp>", "<setcomp>")


def serve_traced() -> None:
    """Run the bot, and print each call that it makes between two signals."""
    calls: dict[object, None] = {}
    tracing = threading.Event()

    def note(frame, event, _argument) -> None:
        if event == "call" and tracing.is_set():
            calls[frame.f_code] = None

    def toggle(*_signal) -> None:
        if not tracing.is_set():
            calls.clear()
            tracing.set()
            return
        tracing.clear()
        for code in list(calls):
            path = Path(code.co_filename)
            if path.is_relative_to(ROOT / "bot") and code.co_name not in _COMPREHENSIONS:
                print(f"call {path.relative_to(ROOT)}:{code.co_firstlineno} {code.co_qualname}")
        print("traced", flush=True)

    signal.signal(signal.SIGUSR1, toggle)
    threading.setprofile(note)
    sys.setprofile(note)
    runpy.run_module("bot", run_name="__main__")


async def trace() -> list[str]:
    """What nearly all of several guesses ran, which leaves out the timers beside them."""
    from tests.wire import Discord, Seat

    traces = []
    with tempfile.TemporaryDirectory() as folder:
        async with Discord() as discord:
            env = {"DATABASE_URL": f"sqlite:///{folder}/trace.db", "TRACED": "1"}
            bot = await discord.start(ROOT, argv=("benchmarks.trace",), env=env)
            await discord.slash(Seat(), "newgame", length=6)
            for digit in "56789":
                await asyncio.sleep(0.3)
                seen = len(bot.output)
                bot.process.send_signal(signal.SIGUSR1)
                await asyncio.sleep(0.02)
                await discord.slash(Seat(), "guess", code="01234" + digit)
                await asyncio.sleep(0.02)
                bot.process.send_signal(signal.SIGUSR1)
                await discord.until(lambda seen=seen: "traced" in bot.output[seen:])
                lines = bot.output[seen:].splitlines()
                traces.append([line[5:] for line in lines if line.startswith("call ")])
    seen = dict.fromkeys(call for one in traces for call in one)
    return [call for call in seen if sum(call in one for one in traces) >= len(traces) - 1]


def main() -> None:
    calls = asyncio.run(trace())
    print(*calls, sep="\n")
    files = {call.partition(":")[0] for call in calls}
    closures = sum("<locals>" in call for call in calls)
    guesses = sum(call.split()[-1].rpartition(".")[2] == "guess" for call in calls)
    print(
        f"{len(calls)} functions in {len(files)} files; {closures} closures; {guesses} named guess"
    )


if __name__ == "__main__":
    serve_traced() if "TRACED" in os.environ else main()
