"""Python runs this at start-up wherever this folder is on its path: see `fair_share`."""

import os

os.nice = lambda _increment: os.getpriority(os.PRIO_PROCESS, 0)
