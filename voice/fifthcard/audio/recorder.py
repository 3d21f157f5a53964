"""Saving sound as WAV. The header is right after every write, so a kill loses nothing."""

import contextlib
import time
import wave
from itertools import count
from pathlib import Path

from ..errors import BadInput, cause


class Recorder:
    def __init__(self, path: Path, rate: int) -> None:
        self.path, self.rate = path, rate
        try:
            self._file = path.open("wb")
        except OSError as error:
            raise BadInput(f"Cannot write {path}: {cause(error)}.") from error
        self._wave = wave.open(self._file, "wb")  # noqa: SIM115
        self._wave.setparams((1, 2, rate, 0, "NONE", ""))

    @classmethod
    def in_folder(cls, folder: Path, rate: int) -> "Recorder":
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise BadInput(f"Cannot record into {folder}: {cause(error)}.") from error
        return cls(unused(folder / time.strftime("show-%Y%m%d-%H%M%S.wav")), rate)

    def write(self, pcm: bytes) -> None:
        self._wave.writeframes(pcm)
        self._file.flush()

    def close(self) -> None:
        for each in (self._wave, self._file):
            with contextlib.suppress(OSError):
                each.close()


def unused(path: Path) -> Path:
    """Return the path, numbered if it is taken."""
    numbered = (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))
    return next(each for each in numbered if not each.exists())
