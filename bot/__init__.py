"""Bulls and Cows and Mastermind for Discord."""

__version__ = "1.6.0"
