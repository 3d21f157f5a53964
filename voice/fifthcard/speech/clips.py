"""Lines as sound: rendered before the show, checked, and cached."""

import contextlib
import hashlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from rich.console import Console
from rich.progress import track

from fifthcard_grammars.language import Language
from fifthcard_grammars.replies import Line
from fifthcard_grammars.script import Pause, Sound

from ..audio.player import CLIP_RATE, seconds
from ..errors import BadInput
from ..system import folders
from . import catalogue, script
from .sounds import read_clip, silence
from .synthesisers import Synthesiser
from .synthesisers.system import SystemVoice


class SpokenLine(NamedTuple):
    sound: bytes
    climax: float  # Seconds until the card's name or, if it names none, the last sentence.


class Clips:
    """The chosen voice says what it can, and the system voice says the rest."""

    def __init__(self, language: Language, voice: str, rate: int) -> None:
        self._chosen = catalogue.synthesiser(language, voice, rate)
        self._understudy = SystemVoice(language, "", rate)
        self.rate = rate  # Any thread may set it, and it applies from the next line.
        self._folder = folders.cached("speech")
        self._kept: dict[str | Sound, bytes] = {}

    def prepare(self, lines: Iterable[Line]) -> None:
        """Have these ready, so that no voice, however slow or faulty, can spoil them later."""
        lines = list(lines)
        for sound in script.sounds(lines) - self._kept.keys():
            self.load(sound)
        for text in (texts := script.texts(lines)):
            if text not in self._kept and (clip := _cached(self._path(text))):
                self._kept[text] = clip
        new = [text for text in texts if text not in self._kept]
        for text in _with_progress(new):
            clip = self._kept[text] = self._speaker(text).render(text)
            with contextlib.suppress(OSError):
                self._path(text).write_bytes(hashlib.sha256(clip).digest() + clip)

    def load(self, sound: Sound) -> None:
        self._kept[sound] = read_clip(Path(sound.path))

    def missing(self, lines: Iterable[Line]) -> list[str]:
        """Return the words that the chosen voice cannot say, as when a folder lacks their clips."""
        return [text for text in script.texts(lines) if not self._chosen.can_say(text)]

    def warm_up(self) -> None:
        """Start the synthesiser, for lines that cannot be known beforehand."""
        self._chosen.start()

    def fall_back(self) -> None:
        """Give up on the chosen voice. What it has already rendered is still used."""
        self._chosen.close()
        self._chosen = self._understudy

    def of(self, line: Line) -> SpokenLine:
        self._follow_rate()
        sound, last_sentence, names = b"", 0.0, []
        for text, clip in self._clips(line):
            if text:
                last_sentence = seconds(sound)
            if (share := script.share_before(line.climax, text)) is not None:
                names.append(seconds(sound) + share * seconds(clip))
            sound += clip
        return SpokenLine(sound, min(names, default=last_sentence))

    def close(self) -> None:
        self._chosen.close()
        self._understudy.close()

    def _follow_rate(self) -> None:
        for synthesiser in (self._chosen, self._understudy):
            if synthesiser.rate != self.rate:
                synthesiser.close()  # It starts again when it is next needed.
                synthesiser.rate = self.rate
                self._kept.clear()

    def _clips(self, line: Line) -> Iterator[tuple[str, bytes]]:
        """Yield each stretch of a line's sound, with its words if it has any."""
        for step in script.steps(line):
            match step:
                case Pause():
                    yield "", silence(step.seconds)
                case Sound():
                    with contextlib.suppress(BadInput):  # The words matter more than the drum roll.
                        yield "", self._kept.get(step) or read_clip(Path(step.path))
                case str():
                    yield from self._sentence(step, line.climax)

    def _sentence(self, sentence: str, name: str) -> list[tuple[str, bytes]]:
        for texts in ([sentence], script.phrases(sentence, name)):
            if all(text in self._kept for text in texts):
                return [(text, self._kept[text]) for text in texts]
        return [(sentence, self._speaker(sentence).render(sentence))]

    def _speaker(self, text: str) -> Synthesiser:
        return self._chosen if self._chosen.can_say(text) else self._understudy

    def _path(self, text: str) -> Path:
        key = repr((self._speaker(text).identity, text, CLIP_RATE))
        return self._folder / hashlib.sha256(key.encode()).hexdigest()[:24]


def _with_progress(texts: list[str]) -> Iterable[str]:
    if texts and (console := Console(stderr=True)).is_terminal:
        return track(texts, "Preparing the voice, once", console=console, transient=True)
    return texts


def _cached(path: Path) -> bytes | None:
    try:
        data = path.read_bytes()
    except OSError:
        return None
    return data[32:] if hashlib.sha256(data[32:]).digest() == data[:32] else None
