"""The show: a `draft` is one reading of a round, a `belief` weighs many, the `machine` acts."""

from .machine import Show, Stagecraft

__all__ = ["Show", "Stagecraft"]
