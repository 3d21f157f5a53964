"""Checking a Vosk model, and loading it with our own decoder settings."""

import contextlib
import hashlib
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

from fifthcard_engine import DECK
from fifthcard_grammars.language import language

from .. import folders
from ..errors import Missing, cause
from ..worker import Worker, WorkerFailed

NEEDED = ("am/final.mdl", "conf/mfcc.conf", "conf/model.conf", "graph/HCLr.fst", "graph/Gr.fst")
CURE = "Run `fifthcard model install` for a good one."
# Vosk reads these only from the model's folder, and a later line overrides an earlier one.
# The lattice is widened so that doubts survive as alternatives. The endpoint is made a sensor for
# the briefest silence: the recogniser decides for itself when an utterance is over.
TUNING = """
--beam=11
--lattice-beam=6
--endpoint.rule1.min-trailing-silence=0.03
--endpoint.rule5.min-utterance-length=1000
"""


def load(folder: str) -> Any:
    import vosk

    vosk.SetLogLevel(-2)
    if sys.platform == "win32" and not folder.isascii():  # Vosk cannot open such a path there.
        with contextlib.chdir(folder):
            return vosk.Model(".")
    return vosk.Model(folder)


def flaw(folder: Path) -> str | None:
    """Return what is visibly wrong with a model's folder."""
    if not folder.is_dir():
        return "is not a folder"
    if (folder / "graph/HCLG.fst").exists():
        return "has a fixed graph (graph/HCLG.fst), so it cannot take the card grammar"
    for name in NEEDED:
        if not (folder / name).is_file() or not (folder / name).stat().st_size:
            return f"lacks {name}"
    return None


def try_out(folder: Path, name: str) -> None:
    """Refuse a model that is broken, or that does not know the cards."""
    if problem := flaw(folder):
        raise Missing(f"The model {name} {problem}. {CURE}")
    words = sorted({word for card in DECK for word in language().card(card).split()})
    with contextlib.closing(Worker("fifthcard.hearing.probe")) as worker:
        try:
            lacking = worker.ask(str(folder), words, timeout=120)
        except WorkerFailed as error:
            raise Missing(f"The model {name} is damaged or cut short. {CURE}") from error
    if lacking:
        raise Missing(f"The model {name} lacks the word {lacking[0]!r}. Is it English? {CURE}")


def tuned(folder: Path) -> Path:
    """Return a checked copy of a model with our settings, leaving the user's folder alone."""
    if problem := flaw(folder):
        raise Missing(f"The model {folder} {problem}. {CURE}")
    source = folder.resolve()
    try:
        files = sorted(path for path in source.rglob("*") if path.is_file())
        marks = [(str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in files]
        copy = (
            folders.cached("models")
            / hashlib.sha256(repr((marks, TUNING)).encode()).hexdigest()[:16]
        )
        if flaw(copy):
            _derive(source, files, copy, str(folder))
    except OSError as error:
        raise Missing(f"Cannot prepare the model {folder}: {cause(error)}.") from error
    return copy


def _derive(source: Path, files: list[Path], copy: Path, name: str) -> None:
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
        try_out(draft, name)
        if flaw(copy):  # Another process may have got there first.
            shutil.rmtree(copy, ignore_errors=True)
            with contextlib.suppress(OSError):
                draft.rename(copy)
