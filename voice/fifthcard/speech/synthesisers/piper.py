"""Piper's natural voices. The library is under the GPL, so it is an optional extra."""

import json
import os
import re
import sys
import wave
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from fifthcard_grammars.language import Language

from ...errors import BadInput, Missing, lacking_library, suggestion
from ...models import store
from ...models.download import HUB, Download, DownloadFailed, File, fetch, pinned
from ...system.worker import serve
from . import InWorker, Listing

REPOSITORY = "rhasspy/piper-voices"
COMMIT = "787e2bde51f316fdd6727dbe37b765f37c766413"
NATURAL_RATE = 160  # The --rate at which a voice keeps its own pace.
HEADROOM = 0.9
ANY_OTHER = (
    f"For any other Piper voice, download its .onnx and .onnx.json from {HUB}/{REPOSITORY}, "
    "read its licence, and give --voice the .onnx file."
)
_NAME = re.compile(r"[a-z]{2,3}_[a-z]{2}-\w+-(x_low|low|medium|high)", re.IGNORECASE)


def _download(name: str, licence: str, model: tuple[int, str], config: tuple[int, str]) -> Download:
    folder = f"{name[:2]}/{name.replace('-', '/')}"
    files = {f"{name}.onnx": model, f"{name}.onnx.json": config}
    return Download(
        name,
        licence,
        tuple(
            File(f, *facts, pinned(REPOSITORY, COMMIT, f"{folder}/{f}"))
            for f, facts in files.items()
        ),
    )


# Bryce Beattie trained these from public-domain recordings, so they may be used in a paid show.
# Many other Piper voices may not.
OFFERED = {
    "Cori, a British woman": _download(
        "en_GB-cori-high",
        "public domain, from LibriVox",
        (114_219_352, "470b4dd634c98f8a4850d7626ffc3dfc90774628eeef6605a6dd8f88f30a5903"),
        (4_963, "9e7fb5b5671612c22f3c81cbe46c1ae87b031a4632bcb509e499dad6f1e2adec"),
    ),
    "John, an American man": _download(
        "en_US-john-medium",
        "public domain, from LibriVox",
        (63_531_379, "789c6c875726e627ddee93d51d8727859abe9c091c3d141591f4b83c2072e988"),
        (4_965, "af60f177b6b550f3d7a302720c0fb89e7f94a82b5dca464775ef63b1c69ba09a"),
    ),
    "LJ, an American woman": _download(
        "en_US-ljspeech-medium",
        "public domain, from LJ Speech",
        (63_531_379, "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22"),
        (4_972, "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860"),
    ),
}


class PiperVoice(InWorker):
    SECONDS_A_LETTER = 0.1

    def __init__(self, language: Language, voice: str, rate: int) -> None:
        if _NAME.fullmatch(voice):
            model = _in_store(name := offered(voice).name)
            cure = f"Run `fifthcard voices install {name}`."
        else:
            model = Path(voice).expanduser().absolute()
            cure = "A Piper voice is an .onnx file with its .onnx.json beside it."
        try:
            self._versions = [
                (facts.st_size, facts.st_mtime_ns)
                for facts in (model.stat(), Path(f"{model}.json").stat())
            ]
        except OSError as error:
            raise Missing(f"The voice {voice} is not installed. {cure}") from error
        if lacking := library_cure():
            raise Missing(lacking)
        super().__init__(language, str(model), rate)

    @staticmethod
    def claims(voice: str) -> bool:
        return bool(_NAME.fullmatch(voice)) or voice.lower().endswith(".onnx")

    @staticmethod
    def listings() -> Iterator[Listing]:
        for title, each in OFFERED.items():
            installed = _in_store(each.name).is_file()
            yield Listing(each.name, title, "piper", each.name[:5], 2, installed, each.licence)

    @property
    def identity(self) -> str:
        return super().identity + repr(self._versions)

    def failure(self, reason: str) -> Missing:
        return Missing(f"The voice {Path(self.voice).stem} failed ({reason}). Install it again.")


def offered(name: str) -> Download:
    downloads = {each.name: each for each in OFFERED.values()}
    for known, download in downloads.items():
        if name.lower() in (known.lower(), known.split("-")[1]):
            return download
    raise BadInput(f"{name!r} is not a voice on offer. {suggestion(name, downloads)} {ANY_OTHER}")


def install(download: Download) -> Path:
    try:
        return fetch(download)
    except DownloadFailed as error:
        cure = f"Try again, or copy the voice from {REPOSITORY} and give --voice its .onnx file."
        raise Missing(f"Cannot download {download.name}: {error}. {cure}") from error


def library_cure() -> str | None:
    """Say how to get the library, if it is missing."""
    if not find_spec("onnxruntime"):
        return f"Piper cannot run. {lacking_library(ModuleNotFoundError(name='onnxruntime'))}"
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    # What uv installs has no pip.
    pip = f"{python} -m pip install" if find_spec("pip") else f"uv pip install --python {python}"
    command = f"{pip} piper-tts"
    return None if find_spec("piper") else f"Piper voices need piper-tts (GPL-3). Run: {command}"


def _in_store(name: str) -> Path:
    return store.home() / name / f"{name}.onnx"


class _Engine:
    """The worker's end."""

    def answer(self, request: str, *arguments: Any) -> Iterator[object]:
        yield getattr(self, request)(*arguments)

    def start(self, model: str, rate: int, _language: str) -> str:
        import onnxruntime
        import piper

        # Its espeak cannot open a long path or, on Windows, one with a name such as José in it.
        os.chdir(Path(piper.__file__).parent)
        # Threads that spin while they wait cost half as much processor time again.
        options = onnxruntime.SessionOptions()
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._voice = piper.PiperVoice(
            session=onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"]),
            config=piper.PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes())),
            espeak_data_dir=Path("espeak-ng-data"),
        )
        pace = self._voice.config.length_scale * NATURAL_RATE / rate
        self._manner = piper.SynthesisConfig(length_scale=pace, volume=HEADROOM)
        return str(self._voice.config.espeak_voice)

    def save(self, text: str, path: str) -> bool:
        with wave.open(path, "wb") as file:
            # Piper takes whatever is in double brackets for phonemes.
            self._voice.synthesize_wav(text.replace("[[", "["), file, self._manner)
        return True


if __name__ == "__main__":
    serve(_Engine().answer)
