"""What has been said so far, and how sure it is. Only this package knows what a correction is.

An utterance is cut into `clues`. Each has several `meanings` for a `draft` of the row, whose odds
were fitted to scripts of whole shows. A `belief` weighs every live draft.
"""

from .belief import Belief
from .clues import SILENCES
from .corrections import REPAIRS, RESTARTS, is_plain_list, last_number, objects
from .draft import Draft, Scene

__all__ = ["REPAIRS", "RESTARTS", "SILENCES", "Belief", "Draft", "Scene"]
__all__ += ["is_plain_list", "last_number", "objects"]
