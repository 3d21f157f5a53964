"""The one table of synthesisers."""

from fifthcard_grammars.language import Language

from .synthesisers import Listing, Synthesiser, speaks
from .synthesisers.piper import PiperVoice
from .synthesisers.recorded import RecordedVoice
from .synthesisers.system import SystemVoice

# The first that claims a voice speaks it.
SYNTHESISERS: tuple[type[Synthesiser], ...] = (PiperVoice, RecordedVoice, SystemVoice)


def synthesiser(language: Language, voice: str, rate: int) -> Synthesiser:
    return next(kind for kind in SYNTHESISERS if kind.claims(voice))(language, voice, rate)


def listings(language: Language) -> list[Listing]:
    """Return every voice, with the good ones of that language first."""
    found = [listing for kind in SYNTHESISERS for listing in kind.listings()]
    return sorted(found, key=lambda each: (not speaks(each.language, language.code), -each.quality))
