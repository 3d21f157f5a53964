"""What turns a sentence into sound. Each kind is one file here, and an entry in `catalogue`."""

import tempfile
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

from fifthcard_grammars.language import ENGLISH, Language

from ...errors import BadInput, Missing
from ...system.worker import Worker, WorkerFailed
from ..sounds import read_clip, trimmed

START_WITHIN = 30.0
RENDER_WITHIN = 2.0
AUDIBLE = 0.006


@dataclass(frozen=True, slots=True)
class Listing:
    """A voice as `fifthcard voices` shows it."""

    id: str
    name: str
    synthesiser: str
    language: str
    quality: int  # 2 is natural, 1 is the system's best, and 0 is the rest.
    installed: bool = True
    licence: str | None = None


def speaks(tag: str, code: str) -> bool:
    """Tell whether a voice's language, such as es_MX or fr-fr, is that of a pack."""
    return tag.lower().replace("_", "-").partition("-")[0] == code


class Synthesiser(ABC):
    def __init__(self, language: Language, voice: str, rate: int) -> None:
        self.language, self.voice, self.rate = language, voice, rate

    @staticmethod
    @abstractmethod
    def claims(voice: str) -> bool:
        """Say whether this value of --voice is of this kind."""

    @staticmethod
    def listings() -> Iterator[Listing]:
        yield from ()

    @property
    def identity(self) -> str:
        """Return all that decides how a sentence sounds, as the key of its cached clip."""
        return repr((type(self).__name__, self.language.code, self.voice, self.rate))

    def can_say(self, sentence: str) -> bool:
        return True

    @abstractmethod
    def render(self, sentence: str) -> bytes:
        """Return the sentence as a clip, with no silence around it."""

    def start(self) -> None:  # noqa: B027
        """Load whatever would otherwise delay the first sentence."""

    def close(self) -> None:  # noqa: B027
        pass


class InWorker(Synthesiser):
    """A library that may hang or crash, so its module runs as a worker.

    The worker answers ("start", voice, rate, language) once, with the language that the voice
    speaks, and then ("save", text, path) for each sentence.
    """

    SECONDS_A_LETTER: ClassVar = 0.01  # The most that rendering may take, on a slow machine.
    _worker: Worker | None = None

    @abstractmethod
    def failure(self, reason: str) -> Missing:
        """Name the cure for what the worker reported."""

    def start(self) -> None:
        if self._worker is None or not self._worker.alive:
            self.close()
            self._worker = Worker(type(self).__module__)
            code = self.language.code
            spoken = self.ask("start", self.voice, self.rate, code, timeout=START_WITHIN)
            # English read with a foreign accent is a performer's choice. The reverse is gibberish.
            if code != ENGLISH and spoken and not speaks(spoken, code):
                self.close()
                raise Missing(self._does_not_speak())

    def _does_not_speak(self) -> str:
        name, see = self.language.name, f"`fifthcard voices --language {self.language.code}`"
        if self.voice:
            problem = f"The voice {Path(self.voice).stem} does not speak {name}."
            return f'{problem} Give --voice "" for the system\'s, or see {see}.'
        return f"No voice on this computer speaks {name}. Add one to the system, or see {see}."

    def render(self, sentence: str) -> bytes:
        self.start()
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            path = Path(scratch, "clip.wav")
            timeout = RENDER_WITHIN + self.SECONDS_A_LETTER * len(sentence)
            self.ask("save", sentence, str(path), timeout=timeout)
            try:
                clip = trimmed(read_clip(path), AUDIBLE)
            except BadInput:
                clip = b""
        if not clip:
            raise Missing(f"The voice makes no sound for {sentence[:60]!r}. Choose another.")
        return clip

    def ask(self, *request: object, timeout: float) -> Any:
        if (worker := self._worker) is None:
            raise self.failure("it was closed")
        try:
            return worker.ask(*request, timeout=timeout)
        except WorkerFailed as error:
            self.close()
            raise self.failure(str(error)[:100]) from error

    def close(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            worker.close()
