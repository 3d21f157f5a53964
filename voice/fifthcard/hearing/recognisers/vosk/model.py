"""Checking a Vosk model, and loading it with our own decoder settings."""

import contextlib
import hashlib
import shutil
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fifthcard_engine import DECK
from fifthcard_grammars.language import ENGLISH, language
from fifthcard_grammars.lexicon import Lexicon
from fifthcard_grammars.phrases import phrase_list

from ....errors import cause
from ....system import folders
from ....system.worker import Worker, WorkerFailed
from .. import Alternatives, Model, Recogniser, Unusable

NEEDED = ("am/final.mdl", "conf/mfcc.conf", "conf/model.conf", "graph/HCLr.fst", "graph/Gr.fst")
# Vosk reads these only from the model's folder, and a later line overrides an earlier one.
# The lattice is widened so that doubts survive as alternatives. The endpoint is made a sensor for
# the briefest silence: the segmenter decides when an utterance is over.
TUNING = """
--beam=11
--lattice-beam=6
--endpoint.rule1.min-trailing-silence=0.03
--endpoint.rule5.min-utterance-length=1000
"""


@dataclass(frozen=True)
class VoskModel:
    kaldi: Any

    def knows(self, word: str) -> bool:
        return bool(self.kaldi.vosk_model_find_word(word) >= 0)

    def recogniser(self, lexicon: Lexicon, doubtful: Callable[[Alternatives], bool]) -> Recogniser:
        from .recogniser import VoskRecogniser

        return VoskRecogniser(self.kaldi, phrase_list(lexicon), doubtful)


def prepare(folder: Path) -> Callable[[], Model]:
    copy = str(tuned(folder))
    if _can_open(copy):
        return lambda: VoskModel(load(copy))
    # Loading changes the working folder, so it must be over before any other file is opened.
    model = VoskModel(load(copy))
    return lambda: model


def load(folder: str) -> Any:
    import vosk

    vosk.SetLogLevel(-2)
    if _can_open(folder):
        return vosk.Model(folder)
    with contextlib.chdir(folder):
        return vosk.Model(".")


def _can_open(folder: str) -> bool:
    return folder.isascii() or sys.platform != "win32"


def flaw(folder: Path) -> str | None:
    """Return what is visibly wrong with a model's folder."""
    if (folder / "graph/HCLG.fst").exists():
        return "has a fixed graph (graph/HCLG.fst), so it cannot take the card grammar"
    for name in NEEDED:
        if not (folder / name).is_file() or not (folder / name).stat().st_size:
            return f"lacks {name}"
    return None


def try_out(folder: Path) -> None:
    """Refuse a model that is broken, or not English: only those may be installed."""
    words = sorted({word for card in DECK for word in language(ENGLISH).card(card).split()})
    if lacking := _probe(folder, words):
        raise Unusable(f"lacks the word {lacking[0]!r}, so it may not be English")


def _probe(folder: Path, words: list[str]) -> list[str]:
    """Load a model where it may crash, and return those of the words that it lacks."""
    with contextlib.closing(Worker(f"{__package__}.probe")) as worker:
        try:
            return list(worker.ask(str(folder), words, timeout=120))
        except WorkerFailed as error:
            raise Unusable("is damaged or cut short") from error


def tuned(folder: Path) -> Path:
    """Return a checked copy of a model with our settings, leaving the user's folder alone."""
    source = folder.resolve()
    try:
        files = sorted(path for path in source.rglob("*") if path.is_file())
        marks = [(str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in files]
        copy = (
            folders.cached("models")
            / hashlib.sha256(repr((marks, TUNING)).encode()).hexdigest()[:16]
        )
        if flaw(copy):
            _derive(source, files, copy)
    except OSError as error:
        raise Unusable(f"cannot be prepared: {cause(error)}") from error
    return copy


def _derive(source: Path, files: list[Path], copy: Path) -> None:
    with tempfile.TemporaryDirectory(dir=copy.parent) as scratch:
        draft = Path(scratch, "model")
        for path in files:
            target = draft / path.relative_to(source)
            target.parent.mkdir(parents=True, exist_ok=True)
            if path == source / "conf/model.conf":
                target.write_bytes(path.read_bytes() + TUNING.encode())
                continue
            try:
                target.symlink_to(path)
            except OSError:  # Windows allows links only to administrators.
                shutil.copyfile(path, target)
        _probe(draft, [])
        if flaw(copy):  # Another process may have got there first.
            shutil.rmtree(copy, ignore_errors=True)
            with contextlib.suppress(OSError):
                draft.rename(copy)
