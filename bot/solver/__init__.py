"""Hints, reviews and the computer rival. The solver sees clues, never a secret.

The bot imports only `answers`, `shares` and `worker`, which load no NumPy.
"""
