"""The coach: `problems` are dealt and marked, `progress` weighs the past, the `machine` talks."""

from .machine import Coach

__all__ = ["Coach"]
