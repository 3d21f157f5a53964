"""A folder of the performer's own clips, each named after its words: the-five-of-spades.wav."""

import os
import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from fifthcard_grammars.language import Language

from ...audio.samples import from_pcm, pcm
from ...audio.signatures import SUFFIXES
from ...errors import BadInput, cause
from ..sounds import read_clip, trimmed
from . import Synthesiser

PEAK, AUDIBLE, DEAD = 0.9, 0.07, 0.001
MARGIN = 0.1  # Seconds. A soft first or last consonant may be no louder than the room.
ClipName = tuple[str, ...]


class RecordedVoice(Synthesiser):
    def __init__(self, language: Language, voice: str, rate: int) -> None:
        super().__init__(language, voice, rate)
        folder = Path(voice).expanduser()
        try:
            self._files = sorted(p for p in folder.iterdir() if not p.name.startswith("."))
            paths = list(filter(_is_clip, self._files))
            self._versions = [(p.name, p.stat().st_size, p.stat().st_mtime_ns) for p in paths]
        except OSError as error:
            raise BadInput(f"Cannot read the clips in {folder}: {cause(error)}.") from error
        self._clips: dict[ClipName, Path] = {}
        for path in paths:
            if (first := self._clips.setdefault(_words(path.stem), path)) != path:
                raise BadInput(f"{first} and {path.name} have the same words. Keep one.")

    @staticmethod
    def claims(voice: str) -> bool:
        return bool(voice) and os.path.isdir(os.path.expanduser(voice))  # noqa: PTH111, PTH112

    @property
    def identity(self) -> str:
        return repr((type(self).__name__, self.voice, self._versions))

    def can_say(self, sentence: str) -> bool:
        return bool(self._fewest_clips(_words(sentence)))

    def render(self, sentence: str) -> bytes:
        return b"".join(map(_levelled, self._fewest_clips(_words(sentence))))

    def drop_spoilt(self) -> list[str]:
        """Forget the clips that are empty, silent or unreadable, and return what is wrong."""
        problems = []
        for words, path in list(self._clips.items()):
            try:
                _levelled(path)
            except BadInput as error:
                problems.append(str(error))
                del self._clips[words]
        return problems

    def unused(self, sentences: Iterable[str]) -> list[Path]:
        """Return the files that are no clips, or whose words are in none of these sentences."""
        said = "|".join(_spaced(_words(sentence)) for sentence in sentences)
        files = (path for path in self._files if path.is_file())
        return [p for p in files if not _is_clip(p) or _spaced(_words(p.stem)) not in said]

    def _fewest_clips(self, words: ClipName) -> list[Path]:
        """Return clips that say exactly these words, one after another, or none."""
        saying: dict[int, list[Path]] = {0: []}  # By how many of the words they say.
        for end in range(1, len(words) + 1):
            ways = [
                [*before, self._clips[words[start:end]]]
                for start, before in saying.items()
                if words[start:end] in self._clips
            ]
            if ways:
                saying[end] = min(ways, key=len)
        return saying.get(len(words), [])


def file_name(sentence: str) -> str:
    return "-".join(_words(sentence)) + ".wav"


def _words(text: str) -> ClipName:
    # macOS keeps the accents of a file's name apart from their letters.
    plain = re.sub("['\u2019]", "", unicodedata.normalize("NFC", text).casefold())
    return tuple(re.findall(r"[^\W_]+", plain))


def _is_clip(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


def _spaced(words: ClipName) -> str:
    return f" {' '.join(words)} "


def _levelled(path: Path) -> bytes:
    samples = from_pcm(read_clip(path))[0]
    peak = np.abs(samples).max(initial=0)
    if peak < DEAD:
        raise BadInput(f"{path} is silent. Record it again.")
    return trimmed(pcm(samples * (PEAK / peak)), AUDIBLE, MARGIN)
