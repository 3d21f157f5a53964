"""The speech models on this machine: finding them, and installing more."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from ..errors import BadInput, Missing
from ..models import store
from .recognisers import Kind, Unusable, kinds

CHECKOUT = Path(__file__).parents[3]


class Found(NamedTuple):
    kind: Kind
    folder: Path

    @property
    def flaw(self) -> str | None:
        return self.kind.flaw(self.folder)


def installed() -> list[Found]:
    """Return every model in the usual places, in the order in which they are preferred."""
    in_checkout = _models_in(CHECKOUT / "models") if (CHECKOUT / "voice/fifthcard").is_dir() else []
    elsewhere = [Found(kind, folder) for kind in kinds() for folder in kind.elsewhere()]
    return [*in_checkout, *_models_in(store.home()), *elsewhere]


def find(chosen: str = "") -> dict[str, Found]:
    """Return the model to use for each recogniser that has one, preferring those in `chosen`."""
    named = _named(Path(chosen).expanduser(), chosen) if chosen else []
    candidates = [*named, *(each for each in installed() if not each.flaw)]
    best = {each.kind.name: each for each in reversed(candidates)}
    return {kind.name: best[kind.name] for kind in kinds() if kind.name in best}


def install(source: Path) -> list[Path]:
    """Check the models in a zip or a folder, then move them into the store."""
    if not source.exists():
        raise BadInput(f"{source}: no such file or folder. Check the name.")
    with store.workspace() as scratch:
        folder = source if source.is_dir() else store.unzipped(source, scratch / source.stem)
        drafts = []
        for kind, model in _named(folder, str(source)):
            with blamed_on(source):
                if flaw := kind.flaw(model):
                    raise Unusable(flaw)
                drafts.append(store.copied(model, scratch) if source.is_dir() else model)
                kind.try_out(drafts[-1])
        return [store.keep(draft) for draft in drafts]


@contextmanager
def blamed_on(name: Path | str) -> Iterator[None]:
    try:
        yield
    except Unusable as error:
        cure = "Run `fifthcard model install` for a good one."
        raise Missing(f"The model {name} {error}. {cure}") from error


def _named(folder: Path, name: str) -> list[Found]:
    """Return the models in a folder that the user has named, which must hold one."""
    with blamed_on(name):
        if not folder.is_dir():
            raise Unusable("is not a folder")
        if not (found := _models_in(folder)):
            raise Unusable(f"is not one for {' or '.join(kind.title for kind in kinds())}")
    return found


def _models_in(folder: Path) -> list[Found]:
    """Return the folder itself if it is a model, or else the models in it, newest first."""
    return _as_model(folder) or [
        found for each in store.inside(folder) for found in _as_model(each)
    ]


def _as_model(folder: Path) -> list[Found]:
    """A folder with the markers of two kinds is of the earlier."""
    return [Found(kind, folder) for kind in kinds() if any(folder.glob(kind.marker))][:1]
