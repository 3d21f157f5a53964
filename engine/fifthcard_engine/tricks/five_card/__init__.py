"""The five-card trick: four cards are read out, and the show names the fifth."""

from .options import BEAT, ReadingBack, ShowOptions
from .show import Show
from .verdict import CLEAR

__all__ = ["BEAT", "CLEAR", "ReadingBack", "Show", "ShowOptions"]
