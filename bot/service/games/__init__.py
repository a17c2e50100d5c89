"""A channel's game: starting it, playing it, storing each change, and what time does to it."""
