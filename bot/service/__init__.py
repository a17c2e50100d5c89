"""Use cases. Each locks, loads, applies a rule, saves, and returns what its caller may know."""

from .base import Service

__all__ = ["Service"]
