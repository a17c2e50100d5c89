"""Use cases. Each locks, loads, applies a rule, saves, and returns what its caller may know."""

from .base import Damaged, Request, SeenBefore, Service, Unavailable
from .games.views import View

__all__ = ["Damaged", "Request", "SeenBefore", "Service", "Unavailable", "View"]
