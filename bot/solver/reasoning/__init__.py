"""Reason from clues as a person does, a step at a time: for boards, hints, puzzles and reviews.

It never sees a secret or a list of codes, and loads no NumPy.
"""
