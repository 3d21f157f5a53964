"""The recognisers that a command hears with: chosen, fetched if need be, and loaded."""

import ctypes
import sys
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

from fifthcard_engine.inputs import Vocabulary
from fifthcard_grammars.interpreter import Interpreter

from ..errors import Missing
from ..models.download import DownloadFailed, fetch
from . import library
from .library import Found
from .recognisers import ALL, Kind, Model, Unusable, kinds

if TYPE_CHECKING:
    from .ear import Ear


class Recognisers:
    """Loads models in the background, so that the sound devices can open meanwhile."""

    def __init__(self, found: Mapping[str, Found]) -> None:
        self.titles = titles(found)
        self._folders = {name: each.folder for name, each in found.items()}
        prepared = {name: _prepared(each) for name, each in found.items()}
        pool = ThreadPoolExecutor()
        self._loading = {name: pool.submit(load) for name, load in prepared.items()}
        pool.shutdown(wait=False)

    @classmethod
    def chosen(cls, model: str = "", recogniser: str = "", complete: bool = False) -> "Recognisers":
        """Take the settings of those names. For `complete`, see `obtain`."""
        return cls(obtain(model, recogniser, complete))

    def loaded(self) -> dict[str, Model]:
        models = {}
        for name, loading in self._loading.items():
            with library.blamed_on(self._folders[name]):
                models[name] = loading.result()
        _release_spare_memory()
        return models

    def ear(self, interpreter: Interpreter, vocabulary: Callable[[], Vocabulary]) -> "Ear":
        from .ear import Ear

        return Ear(self.loaded(), interpreter, vocabulary)


def obtain(model: str = "", recogniser: str = "", complete: bool = False) -> dict[str, Found]:
    """Return the models to hear with.

    Those that are missing are downloaded if asked to `complete` them. Otherwise the network is
    left alone while there is any model at all, since a venue may have none.
    """
    found, failures = library.find(model), {}
    wanted = _wanted(recogniser, found)
    if complete or not found:
        for kind in wanted:
            try:
                if kind.name not in found:
                    found[kind.name] = Found(kind, fetch(kind.download))
            except DownloadFailed as error:
                failures[kind.name] = f"{kind.title} could not be downloaded: {error}."
    missing = [kind for kind in wanted if kind.name not in found]
    if missing == wanted or (missing and recogniser):
        raise Missing("\n".join([*failures.values(), _cure(missing, tried=bool(failures))]))
    for failure in failures.values():
        print(failure, file=sys.stderr)
    return {kind.name: found[kind.name] for kind in wanted if kind.name in found}


def present(model: str = "", recogniser: str = "") -> list[Found]:
    """Return the models that would be used if nothing were downloaded."""
    found = library.find(model)
    return [each for each in found.values() if each.kind in _wanted(recogniser, found)]


def titles(found: Mapping[str, Found]) -> str:
    return " and ".join(each.kind.title for each in found.values())


def _wanted(recogniser: str, found: Mapping[str, Found]) -> list[Kind]:
    pair = ("vosk", "parakeet" if "parakeet" in found else "moonshine")
    return [k for k in kinds() if k.name in (pair if recogniser in ("", ALL) else (recogniser,))]


def _cure(missing: list[Kind], tried: bool) -> str:
    problem = f"There is no speech model for {' or '.join(kind.title for kind in missing)}."
    if not tried:
        return f"{problem} Run `fifthcard model install`, or choose another --recogniser."
    pages = " or ".join(kind.page for kind in missing)
    return (
        f"{problem} Check the network, or fetch {pages} on another machine and run "
        "`fifthcard model install ZIP-OR-FOLDER`."
    )


def _prepared(found: Found) -> Callable[[], Model]:
    with library.blamed_on(found.folder):
        if found.flaw:
            raise Unusable(found.flaw)
        return found.kind.prepare(found.folder)


def _release_spare_memory() -> None:
    """Loading frees some 50 MB, which GNU's C library keeps unless it is asked."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
