"""The parts of a serving bot that run beside the game."""
