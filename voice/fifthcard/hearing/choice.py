"""The recognisers that a command hears with: chosen, and loaded."""

import ctypes
import sys
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain
from typing import TYPE_CHECKING

from fifthcard_engine.utterances import Vocabulary
from fifthcard_grammars.interpreter import Interpreter
from fifthcard_grammars.language import ENGLISH, Language

from ..errors import Missing
from . import library
from .fetching import complete, go_on_without, warn
from .library import FoundModel
from .other_languages import check_language, cure_for, insisting_on, suited
from .recognisers import Kind, Model, Unusable
from .roles import able_to, roles_for, smallest

if TYPE_CHECKING:
    from .ear import Ear


class Recognisers:
    """Loads models in the background, so that the sound devices can open meanwhile."""

    def __init__(
        self,
        found: Mapping[str, FoundModel],
        spares: Mapping[str, Sequence[FoundModel]] | None = None,
        insist: bool = True,
        language: Language | None = None,
    ) -> None:
        """One that fails gives way to its `spares`. Unless we `insist`, the rest go on alone.

        A model also fails if it does not know the cards of a `language` that is given.
        """
        self.warnings: list[str] = []
        self._language, self._spares, self._insist = language, spares or {}, insist
        self._loading = [(each, _start_loading(each)) for each in found.values()]
        self._models: dict[Kind, Model] = {}

    @classmethod
    def chosen(
        cls, language: Language, model: str = "", recogniser: str = "", small: bool = False
    ) -> "Recognisers":
        """Take the settings of those names. `small` prefers the small models, and fetches them.

        Otherwise the network is left alone while there is any model, since a venue may have none.
        """
        if language.code != ENGLISH:
            first, *others = insisting_on(language, model, recogniser)
            return cls({first.kind.name: first}, {first.kind.name: others}, language=language)
        roles = roles_for(recogniser, small)
        failures = complete(model, recogniser, small) if small or not library.find(model) else {}
        able = [able_to(role, library.candidates(model)) for role in roles]
        lacking = [smallest(role) for role, models in zip(roles, able, strict=True) if not models]
        go_on_without(lacking, recogniser, failures)
        spares = {models[0].kind.name: models[1:] for models in able if models}
        found = {models[0].kind.name: models[0] for models in able if models}
        return cls(found, spares, bool(recogniser), language)

    @property
    def titles(self) -> str:
        self.loaded()
        return " and ".join(kind.title for kind in self._models)

    def loaded(self) -> dict[str, Model]:
        if not self._models:
            self._models = self._finish_loading()
            if self.warnings:
                self.warnings.append(f"Going on with {self.titles}.")
                warn(self.warnings)
            _release_spare_memory()
        return {kind.name: model for kind, model in self._models.items()}

    def ear(self, interpreter: Interpreter, vocabulary: Callable[[], Vocabulary]) -> "Ear":
        from .ear import Ear

        return Ear(self.loaded(), interpreter, vocabulary)

    def _finish_loading(self) -> dict[Kind, Model]:
        models, failures = {}, []
        for first, loading in self._loading:
            for each in (first, *self._spares.get(first.kind.name, ())):
                try:
                    with library.blamed_on(each.folder, each.kind):
                        started = loading if each is first else _start_loading(each)
                        model = started.result()
                    if self._language:
                        check_language(model, each, self._language)
                    models[each.kind] = model
                    break
                except Missing as failure:
                    failures.append(str(failure))
        if len(models) < (len(self._loading) if self._insist else 1):
            raise Missing("\n".join([*failures, *self._other_cures()]))
        self.warnings = failures
        return models

    def _other_cures(self) -> list[str]:
        """If only the user's own model was tried, name the one that suits the language."""
        tried = chain((each for each, _ in self._loading), *self._spares.values())
        if not self._language or any(e.kind.name in self._language.recognisers for e in tried):
            return []
        return [cure_for(self._language)]


def present(language: Language, model: str = "", recogniser: str = "") -> list[FoundModel]:
    """Return the models that would be used if nothing were downloaded, and they all loaded."""
    if language.code != ENGLISH:
        return [each for each in suited(language, model, recogniser) if not each.flaw][:1]
    whole = list(library.find(model).values())
    return [each for role in roles_for(recogniser) for each in able_to(role, whole)[:1]]


def _start_loading(found: FoundModel) -> Future[Model]:
    try:
        if found.flaw:
            raise Unusable(found.flaw)
        load = found.kind.prepare(found.folder)
    except (Unusable, ImportError) as error:
        failed = Future[Model]()
        failed.set_exception(error)
        return failed
    pool = ThreadPoolExecutor()
    loading = pool.submit(load)
    pool.shutdown(wait=False)
    return loading


def _release_spare_memory() -> None:
    """Loading frees some 50 MB, which GNU's C library keeps unless it is asked."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
