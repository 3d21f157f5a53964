"""What has been said so far, and how sure it is. Only this package knows what a correction is.

An utterance is cut into `clues`. Each has several `meanings` for a `draft` of the row, whose odds
were fitted to scripts of whole shows. A `belief` weighs every live draft.
"""

from .belief import Belief
from .clues import SILENCES
from .corrections import COMMANDS, REPAIRS, RESTARTS, is_plain_list, last_number, objects
from .draft import Draft, Scene, Step

__all__ = [
    "COMMANDS",
    "REPAIRS",
    "RESTARTS",
    "SILENCES",
    "Belief",
    "Draft",
    "Scene",
    "Step",
    "is_plain_list",
    "last_number",
    "objects",
]
