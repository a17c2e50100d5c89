"""Make lock puzzles, and reason from their clues to the answer."""
