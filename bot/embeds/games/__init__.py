"""The screens around a board: entering a guess, and starting a game in a thread."""
