"""Any card at any number, gathered from natural talk.

An utterance is cut into `clues`. Each has several `meanings` for the spectators' choice, whose odds
were fitted to scripts of whole shows, as those of the five-card trick were.
"""

from .trick import AnyCard

__all__ = ["AnyCard"]
