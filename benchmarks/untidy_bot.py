"""The real bot, always too busy to tidy old boards away."""

import sys

from bot.__main__ import main
from bot.chat import admission

admission.BUSY = 0
sys.exit(main([]))
