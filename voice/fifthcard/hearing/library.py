"""The speech models on this machine: finding them, and installing more."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from itertools import product
from pathlib import Path
from typing import NamedTuple

from ..errors import BadInput, Missing, lacking_library
from ..models import checksums, needs, store
from ..models.download import convert, fetch
from .recognisers import Kind, Unusable, kinds

CHECKOUT = Path(__file__).parents[3]
OWN_LIBRARIES = {"vosk": "vosk"}


class FoundModel(NamedTuple):
    kind: Kind
    folder: Path

    @property
    def flaw(self) -> str | None:
        return self.kind.flaw(self.folder)


def installed() -> list[FoundModel]:
    """Return every model in the usual places, in the order in which they are preferred."""
    in_checkout = _models_in(CHECKOUT / "models") if (CHECKOUT / "voice/fifthcard").is_dir() else []
    elsewhere = [FoundModel(kind, folder) for kind in kinds() for folder in kind.elsewhere()]
    return [*in_checkout, *_models_in(store.home()), *elsewhere]


def named(chosen: str) -> list[FoundModel]:
    return _named(Path(chosen).expanduser(), chosen) if chosen else []


def candidates(chosen: str = "") -> list[FoundModel]:
    """Return the models in `chosen`, and then those installed."""
    return list(dict.fromkeys([*named(chosen), *installed()]))


def find(chosen: str = "") -> dict[str, FoundModel]:
    """Return the first model of each recogniser that has one with no visible flaw."""
    return {each.kind.name: each for each in reversed(candidates(chosen)) if not each.flaw}


def damage(found: FoundModel) -> str | None:
    """Check a model thoroughly, which takes seconds, and return what is wrong with it."""
    kind, folder = found
    if flaw := found.flaw:
        return flaw
    published = kind.download.checksums_in(folder) if folder.name == kind.download.name else {}
    if name := checksums.first_unlike(folder, checksums.recorded(folder) or published):
        return f"is damaged in {name}"
    try:
        kind.try_out(folder)
    except Unusable as error:
        return str(error)
    return None


def download(kind: Kind) -> Path:
    with blamed_on(kind.download.name, kind):
        return fetch(kind.download)


def install(source: Path) -> list[Path]:
    """Check the models in a zip or a folder, then move them into the store."""
    if not source.exists():
        raise BadInput(f"{source}: no such file or folder. Check the name.")
    with store.workspace() as scratch:
        folder = source if source.is_dir() else store.unzipped(source, scratch / source.stem)
        drafts = []
        for kind, model in _converted(folder, source, scratch) or _named(folder, str(source)):
            with blamed_on(source, kind):
                if flaw := kind.flaw(model):
                    raise Unusable(flaw)
                is_ours = model.is_relative_to(scratch)
                drafts.append(model if is_ours else store.copied(model, scratch))
                kind.try_out(drafts[-1])
        return [store.keep(draft) for draft in drafts]


@contextmanager
def blamed_on(name: Path | str, kind: Kind | None = None) -> Iterator[None]:
    try:
        yield
    except Unusable as error:
        raise Missing(f"The model {name} {error}. Run {command(kind)} for a good one.") from error
    except ImportError as error:
        title = kind.title if kind else name
        raise Missing(f"{title} cannot run. {lacking_library(error)}") from error


def cannot_run(kind: Kind) -> str | None:
    """Return why this machine could not use a recogniser, even with a model."""
    try:
        with blamed_on(kind.title, kind):
            import_module(OWN_LIBRARIES.get(kind.name, "onnxruntime"))
    except Missing as failure:
        return str(failure)
    return None


def is_large(kind: Kind) -> bool:
    """A model that has to be converted is downloaded only when it is asked for by name."""
    return kind.download.conversion is not None


def command(kind: Kind | None) -> str:
    option = f" --recogniser {kind.name}" if kind and is_large(kind) else ""
    return f"`fifthcard model install{option}`"


def _converted(folder: Path, source: Path, scratch: Path) -> list[FoundModel]:
    """Make a model from its maker's own files, if those are what a folder holds."""
    for kind, place in product(kinds(), (folder, *store.inside(folder))):
        name, conversion = kind.download.name, kind.download.conversion
        published = kind.download.checksums_in(place)
        if conversion and len(published) == len(kind.download.files):
            with blamed_on(source, kind):
                if unlike := checksums.first_unlike(place, published):
                    raise Unusable(f"is damaged in {unlike}, or is another version")
                needs.check(name, conversion.size, conversion.memory)
                (draft := scratch / ".converted" / name).parent.mkdir()
                convert(conversion, place, draft)
            return [FoundModel(kind, draft)]
    return []


def _named(folder: Path, name: str) -> list[FoundModel]:
    """Return the models in a folder that the user has named, which must hold one."""
    with blamed_on(name):
        if not folder.is_dir():
            raise Unusable("is not a folder")
        if not (found := _models_in(folder)):
            raise Unusable(f"is not one for {' or '.join(kind.title for kind in kinds())}")
    return found


def _models_in(folder: Path) -> list[FoundModel]:
    """Return the folder itself if it is a model, or else the models in it, newest first."""
    return _as_model(folder) or [
        found for each in store.inside(folder) for found in _as_model(each)
    ]


def _as_model(folder: Path) -> list[FoundModel]:
    """A folder with the markers of two kinds is of the earlier."""
    return [FoundModel(kind, folder) for kind in kinds() if any(folder.glob(kind.marker))][:1]
