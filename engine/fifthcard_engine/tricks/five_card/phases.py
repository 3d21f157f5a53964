"""Where a round stands. The show is always in one of these, and each holds what only it needs."""

from dataclasses import dataclass

from ...phases import Phase
from .events import Ask
from .round import Round
from .verdict import Answer


@dataclass(frozen=True)
class Collecting:
    phase = Phase.COLLECTING
    reminded: bool = False  # It has said how many cards it has.


@dataclass(frozen=True)
class Asking:
    phase = Phase.ASKING
    question: Ask
    repeated: bool = False
    talked_over: bool = False  # The next card may be no reply.


@dataclass(frozen=True)
class Checking:
    """The row has been read back, and the answer follows unless the performer objects."""

    phase = Phase.READING_BACK
    answer: Answer
    spoken: bool = False  # Nobody hears the read-back of a transcript.


@dataclass(frozen=True)
class CountingDown:
    """A tap has filled the row, and the answer follows unless another stops it."""

    phase = Phase.READING_BACK
    answer: Answer
    due: float | None


@dataclass(frozen=True)
class Stopped:
    """A tapped row waits for a fix or, if it has an answer, for Reveal."""

    phase = Phase.ASKING
    answer: Answer | None


@dataclass(frozen=True)
class Holding:
    phase = Phase.HOLDING
    answer: Answer


@dataclass(frozen=True)
class Revealed:
    """The last row stays on the table until the next begins."""

    phase = Phase.REVEALED
    answer: Answer
    round: Round


@dataclass(frozen=True)
class Asleep:
    phase = Phase.ASLEEP
    last: Revealed | None = None


Offering = Checking | CountingDown | Stopped | Holding
State = Collecting | Asking | Offering | Revealed | Asleep
