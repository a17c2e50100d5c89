"""Hints, reviews, lock puzzles and the computer rival. Its worker is told clues, never a secret.

A serving bot imports only `answers`, `reasoning` and `worker` (less `worker.serve`), which load
no NumPy. Here a "board" is a `CodeSpace`: the length and symbols that a game is played with.
"""
