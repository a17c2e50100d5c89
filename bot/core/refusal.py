"""The base of every "no" that a player can get."""


class Refusal(Exception):
    """An expected "no" that changes nothing. It holds facts; the edge puts them in words."""
