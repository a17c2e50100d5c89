"""A process that has imported the bot, and forks one for each request of `forking.py`."""

import contextlib
import gc
import importlib
import json
import os
import signal
import socket
import sys

import launch

# What `python -m bot` imports, and then what it would import for its database.
IMPORTS = ["bot.cli.serve", "bot.cli.serving.lifecycle", "sqlalchemy.dialects.sqlite"]


def load() -> None:
    for name in IMPORTS:
        importlib.import_module(name)
    importlib.import_module("bot.dictionary").words(5)
    # A collection in a fork would otherwise copy every page that it walks.
    gc.freeze()


def fork_on_request(requests: socket.socket) -> dict:
    """Returns the request, and only in a new bot. The template ends when the tests hang up."""
    while True:
        request, files, *_ = socket.recv_fds(requests, 1 << 20, maxfds=2)
        with contextlib.suppress(ChildProcessError):
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass
        if not request:
            os._exit(0)
        log, report = files
        if os.fork() == 0:
            requests.close()
            fork_and_report(report)
            for stream in sys.stdout, sys.stderr:
                os.dup2(log, stream.fileno())
            os.close(log)
            return json.loads(request)
        os.close(log)
        os.close(report)


def fork_and_report(report: int) -> None:
    """Only a parent learns an exit status, so one stays behind to pass it on."""
    if pid := os.fork():
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the bot too
        with contextlib.suppress(BrokenPipeError):
            os.write(report, b"%d\n" % pid)
            os.write(report, b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
        os._exit(0)
    os.close(report)


if __name__ == "__main__":
    launch.prepare(with_clock=True)
    load()
    request = fork_on_request(socket.socket(fileno=int(sys.argv[1])))
    os.chdir(request["cwd"])
    os.environ.update(request["env"])
    launch.run(["bot"])
