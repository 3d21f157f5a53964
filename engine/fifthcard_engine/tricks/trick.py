"""What a programme needs from a trick."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from copy import copy
from dataclasses import replace

from ..entry import objects
from ..events import Event, Held
from ..inputs import Button, Give, Input
from ..phases import Phase, Trigger, after
from ..utterances import Place, Tokens, Utterance, Vocabulary, Word
from .needs import Need


class Trick(ABC):
    """A dialogue that stops at HOLDING with its answer, which the programme then releases."""

    def __init__(self) -> None:
        self._phase = Phase.COLLECTING
        self.over = False
        self.now: float | None = None  # When the last thing happened.
        self._mending = False  # The last words that it minded were an objection.

    @property
    @abstractmethod
    def vocabulary(self) -> Vocabulary: ...

    @property
    def phase(self) -> Phase:
        return self._phase

    def advance(self, trigger: Trigger) -> None:
        self._phase = after(self._phase, trigger)

    def sleep(self) -> None:
        self.advance(Trigger.SLEEP)

    def start(self) -> list[Event]:
        return []

    @abstractmethod
    def step(self, heard: Input) -> list[Event]: ...

    @abstractmethod
    def reveal(self) -> list[Event]:
        """Give the answer that is being held."""

    @abstractmethod
    def repertory(self) -> Iterator[Event]:
        """Yield an event for everything that it may need to say at once."""

    @property
    def waiting(self) -> Held | None:
        return Held() if self.phase is Phase.HOLDING else None

    @property
    def spent(self) -> bool:
        """Tell whether it has given the only answer that it has."""
        return False

    @property
    def under_way(self) -> bool:
        """Tell whether it has been told something that it still needs."""
        return self.back() is not None

    def needs(self) -> tuple[Need, ...]:
        """Return what a pad may give it, besides the clicker's buttons."""
        return ()

    def give(self, given: Give) -> list[Event]:
        """Take one of its `needs`. The values are known to fit."""
        raise NotImplementedError

    def go(self) -> Word | Button | None:
        """Return what a clicker's forward button means now. None moves on to the next trick."""
        return Word.REVEAL if self.phase is Phase.HOLDING else None

    def back(self) -> Word | Button | None:
        """Return what its other button means now. None goes back to the trick before."""
        return Word.UNDO if self.phase is Phase.HOLDING else None

    def wake(self, t: float | None) -> list[Event]:
        self.now = t
        self.advance(Trigger.CUE)
        return []

    def overhears(self, utterance: Utterance) -> bool:
        """Hear words in its sleep. Tell whether they are about the last reveal, and need a step."""
        return False

    def minds(self, utterance: Utterance) -> bool:
        """Hear words while its answer is half told. Tell whether they need a step.

        Everyone is guessing at the card by then, so only a plain correction is listened to.
        """
        patter = utterance.amid_talk or utterance.says(Word.TALK)
        mending, self._mending = self._mending, utterance.probably(objects) and not patter
        if not (self._mending or (mending and not patter) or utterance.probably(_is_about_the_row)):
            return False
        sleeper = copy(self)
        if sleeper.phase is not Phase.ASLEEP:
            sleeper.sleep()
        return sleeper.overhears(utterance)

    def unread(self) -> list[Input]:
        """Hand back the inputs that must be taken again once any answer has been released."""
        return []

    def _stamped(self, events: list[Event]) -> list[Event]:
        return [replace(event, t=self.now) for event in events]


def _is_about_the_row(tokens: Tokens) -> bool:
    return Word.MISS in tokens or any(isinstance(token, Place) and token.firm for token in tokens)
