"""What each recogniser made of a recording, kept on disk.

Hearing is the slow part. With its tapes, a run carries on after an interruption, and a change to
fusion or to the dialogue is scored in seconds. A change to hearing itself starts new tapes.
"""

import ast
import hashlib
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from fifthcard import hearing
from fifthcard.audio.recordings import read_recording
from fifthcard.hearing.ear import Ear
from fifthcard.hearing.fusion import fused
from fifthcard.hearing.recognisers import Alternatives
from fifthcard.show.items import RawInput
from fifthcard_engine.inputs import End, Silence
from fifthcard_engine.utterances import Origin, Vocabulary
from fifthcard_grammars.interpreter import Heard, Interpreter
from fifthcard_grammars.language import language
from fifthcard_grammars.lexicon import Lexicon
from fifthcard_grammars.phrases import phrase_list
from fifthcard_grammars.spellings import bonuses

from .equipment.models import CACHE
from .product import models

Kept = TypeVar("Kept")
Readings = dict[str, Alternatives]  # By recogniser.
SOURCES = ("ear.py", "segmenter.py", "steps.py", "recognisers/*/*.py", "../audio/denoise.py")
NOT_HEARING = ("__init__.py", "model.py", "probe.py")  # These only fetch and check models.


class Tape(msgspec.Struct):
    moments: list[tuple[float, Readings]]  # With no readings, a silence.
    seconds: float
    cpu: dict[str, float]  # Each recogniser's seconds, and under "" those that they share.

    def utterances(self, names: Sequence[str]) -> Iterator[tuple[float, Readings]]:
        """Yield the moments as they would be if only these recognisers had listened."""
        for t, readings in self.moments:
            theirs = {name: readings[name] for name in names if name in readings}
            if not readings or any(text for each in theirs.values() for text, _ in each):
                yield t, theirs

    def played(self, names: Sequence[str], lexicon: Lexicon) -> Iterator[RawInput]:
        for t, readings in self.utterances(names):
            yield Heard(fused(readings, lexicon), t, Origin.VOICE) if readings else Silence(t)
        yield End(self.seconds)


def tape(path: Path, names: tuple[str, ...], cue: str = "", hold: str = "") -> Tape:
    """All these recognisers listen at once. The first leads, and none affects another."""
    key = names, _hearing(cue, hold)
    return kept(path, key, Tape, lambda: _heard(path, names, Interpreter(language(), cue, hold)))


def kept(recording: Path, key: object, kind: type[Kept], make: Callable[[], Kept]) -> Kept:
    """Make something from a recording, unless it has been made before."""
    path = CACHE / "tapes" / _digest(repr(key).encode()) / f"{_digest(recording.read_bytes())}.json"
    if not path.is_file():
        made = msgspec.json.encode(make())
        path.parent.mkdir(parents=True, exist_ok=True)
        path.with_suffix(".new").write_bytes(made)
        path.with_suffix(".new").replace(path)
    return msgspec.json.decode(path.read_bytes(), type=kind)


def _heard(path: Path, names: tuple[str, ...], interpreter: Interpreter) -> Tape:
    cpu: dict[str, float] = Counter()  # type: ignore[assignment]
    unfused: list[Readings] = []

    def note(readings: Mapping[str, Alternatives], _: Lexicon) -> Alternatives:
        unfused.append(dict(readings))
        return readings[names[0]]

    timed: Any = {name: _Timed(model, name, cpu) for name, model in models(*names).items()}
    began = time.process_time()
    ear = Ear(timed, interpreter, lambda: Vocabulary.SHOW, note)
    with path.open("rb") as stream:
        items = [item for block in read_recording(stream, str(path), 1) for item in ear.hear(block)]
    items += ear.finish()
    cpu[""] = time.process_time() - began - sum(cpu.values())
    moments = [(item.t or 0, unfused.pop(0) if isinstance(item, Heard) else {}) for item in items]
    return Tape(moments, ear.t, dict(cpu))


class _Timed:
    """A model, or one of its recognisers, that counts the processor time that it takes."""

    def __init__(self, inner: Any, name: str, cpu: dict[str, float]) -> None:
        self._inner, self._name, self._cpu = inner, name, cpu

    def __getattr__(self, attribute: str) -> Any:
        found = getattr(self._inner, attribute)

        def timed(*arguments: object) -> Any:
            began = time.process_time()
            result = found(*arguments)
            self._cpu[self._name] += time.process_time() - began
            return _Timed(result, self._name, self._cpu) if attribute == "recogniser" else result

        return timed if callable(found) else found


@cache
def _hearing(cue: str, hold: str) -> str:
    """Return a digest of the code that hears, and of the phrases that it is given."""
    root = Path(hearing.__file__).parent
    files = sorted(path for pattern in SOURCES for path in root.glob(pattern))
    code = [
        ast.dump(ast.parse(path.read_bytes())) for path in files if path.name not in NOT_HEARING
    ]
    lexicon = Interpreter(language(), cue, hold).lexicon(Vocabulary.SHOW)
    return _digest(
        repr((code, sorted(phrase_list(lexicon)), sorted(bonuses(lexicon).items()))).encode()
    )


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
