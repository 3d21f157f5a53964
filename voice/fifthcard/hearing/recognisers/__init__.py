"""What a recogniser is, and the table of them. Each module named there defines a `KIND`."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from fifthcard_grammars.interpreter import weighed
from fifthcard_grammars.lexicon import Lexicon

from ...models.download import Download

if TYPE_CHECKING:
    from ..steps import Step

# Of those in use, the first tells the segmenter when speech begins and ends.
NAMES = ("vosk", "parakeet", "moonshine")
CLOSED = ("vosk",)  # These know only the vocabulary that they are given. The rest are open.
ALL = "both"
GAP_MARGIN = 0.15  # A word this close to lost audio may be a piece of another.
SECOND_WEIGHT = 0.7  # Of a second hearing, against the first.

Alternatives = tuple[tuple[str, float], ...]  # Texts with weights, the likeliest first.


class Recogniser(Protocol):
    """Turns one stream of sound into weighted readings, an utterance at a time.

    Readings are in lower case, with numbers spelt out and `NOISE` for a word that it lacks.
    """

    @property
    def begun(self) -> bool:
        """Tell whether the utterance has any speech yet."""

    @property
    def silent_for(self) -> float:
        """Return the seconds since speech last ended, or 0 while it goes on."""

    @property
    def partial(self) -> str:
        """Return the best guess so far."""

    def feed(self, step: "Step") -> None: ...

    def wait(self) -> None:
        """No speech has begun: keep only the last of the sound, in which it may have started."""

    def catch_up(self) -> None:
        """The voice has paused: do now whatever would delay `close`."""

    def close(self) -> Alternatives:
        """End the utterance, and return its readings."""

    def cut(self) -> Alternatives:
        """Close because audio is about to be missing, marking words that the gap may break."""


class Model(Protocol):
    def knows(self, word: str) -> bool: ...

    def recogniser(self, lexicon: Lexicon, doubtful: Callable[[Alternatives], bool]) -> Recogniser:
        """Start listening for a vocabulary. Readings that are `doubtful` are worth more work."""


@dataclass(frozen=True, slots=True)
class Kind:
    """One recogniser's models: how to get, tell, check and load them."""

    title: str
    download: Download
    page: str  # Where a person can fetch it by hand.
    marker: str  # A file or folder that only this kind of model has.
    flaw: Callable[[Path], str | None]  # What is visibly wrong with a folder.
    try_out: Callable[[Path], None]  # Raises `Unusable`.
    # Does at once what is unsafe on another thread, and returns the rest of the loading.
    prepare: Callable[[Path], Callable[[], Model]]
    elsewhere: Callable[[], Iterable[Path]] = tuple  # Models that other programs have installed.

    @property
    def name(self) -> str:
        return self.title.lower()


class Unusable(Exception):
    """What is wrong with a model, in words that follow its name."""


def kinds() -> list[Kind]:
    return [import_module(f"{__name__}.{name}").KIND for name in NAMES]


def heard_twice(first: Alternatives, second: Alternatives) -> Alternatives:
    both = (first, 1 - SECOND_WEIGHT), (second, SECOND_WEIGHT)
    return weighed([(text, math.log(w * share)) for heard, share in both for text, w in heard])
