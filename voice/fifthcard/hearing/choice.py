"""The recognisers that a command hears with: chosen, fetched if need be, and loaded."""

import ctypes
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from fifthcard_engine import DECK
from fifthcard_engine.inputs import Vocabulary
from fifthcard_grammars.interpreter import Interpreter
from fifthcard_grammars.language import ENGLISH, Language
from fifthcard_grammars.notation import spelling

from ..errors import BadInput, Missing
from ..models import store
from ..models.download import DownloadFailed
from . import library
from .library import FoundModel
from .recognisers import ALL, CLOSED, Kind, Model, Unusable, kinds

if TYPE_CHECKING:
    from .ear import Ear

Role = Sequence[Kind]  # The recognisers that can do one job, the best first.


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
            first, *others = _insisting_on(language, model, recogniser)
            return cls({first.kind.name: first}, {first.kind.name: others}, language=language)
        roles = _roles(recogniser, small)
        failures = complete(model, recogniser, small) if small or not library.find(model) else {}
        able = [_able(role, library.candidates(model)) for role in roles]
        lacking = [_smallest(role) for role, models in zip(roles, able, strict=True) if not models]
        _go_on_without(lacking, recogniser, failures)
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
                _warn(self.warnings)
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
                        _check_language(model, each, self._language)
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
        return [_cure_for(self._language)]


def complete(model: str = "", recogniser: str = "", small: bool = False) -> dict[Kind, str]:
    """Download a small model for each role that has none. Return what went wrong."""
    found, failures = library.find(model), {}
    for role in _roles(recogniser, small):
        kind = _smallest(role)
        filled = any(each.name in found for each in ([kind] if small else role))
        if not filled and not library.is_large(kind):
            try:
                if problem := library.cannot_run(kind):
                    failures[kind] = problem
                else:
                    library.download(kind)
            except DownloadFailed as error:
                failures[kind] = _not_downloaded(kind, error)
    return failures


def repair(recogniser: str = "") -> list[Path]:
    """Return a sound model of that recogniser, or of each small one, downloading if need be."""
    sound, failures = [], {}
    for kind in map(_smallest, _roles(recogniser)):
        try:
            if problem := library.cannot_run(kind):
                failures[kind] = problem
            else:
                sound.append(_first_sound(kind) or library.download(kind))
        except DownloadFailed as error:
            failures[kind] = _not_downloaded(kind, error)
    _go_on_without(list(failures), recogniser, failures)
    return sound


def present(language: Language, model: str = "", recogniser: str = "") -> list[FoundModel]:
    """Return the models that would be used if nothing were downloaded, and they all loaded."""
    if language.code != ENGLISH:
        return [each for each in _suited(language, model, recogniser) if not each.flaw][:1]
    whole = list(library.find(model).values())
    return [each for role in _roles(recogniser) for each in _able(role, whole)[:1]]


def _suited(language: Language, model: str, recogniser: str) -> list[FoundModel]:
    """Return the models that may hear another language than English, the user's own first.

    Only one is used, since fusion is fitted to English. An installed Vosk model is an English one.
    """
    own = [each for each in library.named(model) if each.kind.name in CLOSED]
    usual = [each for each in library.candidates(model) if each.kind.name in language.recognisers]
    return [each for each in own + usual if recogniser in ("", ALL, each.kind.name)]


def _insisting_on(language: Language, model: str, recogniser: str) -> list[FoundModel]:
    if found := _suited(language, model, recogniser):
        return found
    if recogniser in ("", ALL, *language.recognisers):
        raise Missing(_cure_for(language))
    other = f"--recogniser {language.recognisers[0]}"
    if recogniser in CLOSED:
        raise Missing(f"Give --model a Vosk model of {language.name}, or else {other}.")
    raise BadInput(f"{recogniser.title()} does not hear {language.name}. Give {other}.")


def _cure_for(language: Language) -> str:
    kind = next(kind for kind in kinds() if kind.name in language.recognisers)
    return f"To hear {language.name} it needs {kind.title}. Run {library.command(kind)}."


def _check_language(model: Model, found: FoundModel, language: Language) -> None:
    for card in DECK:
        for word in spelling(language.card(card)).split():
            if not model.knows(word):
                problem = f"lacks the word {word!r}, so it may not be {language.name}"
                raise Missing(f"The model {found.folder} {problem}.")


def _roles(recogniser: str, small: bool = False) -> list[Role]:
    """The first recogniser leads, and any one of the others is its partner."""
    if recogniser not in ("", ALL):
        return [[kind for kind in kinds() if kind.name == recogniser]]
    first, *partners = kinds()
    return [[first], sorted(partners, key=library.is_large, reverse=not small)]


def _smallest(role: Role) -> Kind:
    return min(role, key=lambda kind: kind.download.size)


def _able(role: Role, models: Sequence[FoundModel]) -> list[FoundModel]:
    return [each for kind in role for each in models if each.kind == kind]


def _first_sound(kind: Kind) -> Path | None:
    for number, each in enumerate(_able([kind], library.installed())):
        if not (damage := library.damage(each)):
            if number:
                store.prefer(each.folder)
            return each.folder
        _warn([f"The model {each.folder} {damage}."])
    return None


def _go_on_without(lacking: list[Kind], recogniser: str, failures: Mapping[Kind, str]) -> None:
    """Refuse if no role is filled, or not every one that was asked for. Otherwise only warn."""
    if len(lacking) == len(_roles(recogniser)) or (lacking and recogniser):
        unable = {kind: problem for kind in lacking if (problem := library.cannot_run(kind))}
        missing = [kind for kind in lacking if kind not in unable]
        cure = [_cure(missing, tried=missing[0] in failures)] if missing else []
        raise Missing("\n".join([*{**failures, **unable}.values(), *cure]))
    _warn(failures.values())


def _not_downloaded(kind: Kind, error: DownloadFailed) -> str:
    return f"{kind.title} could not be downloaded: {error}."


def _cure(missing: list[Kind], tried: bool) -> str:
    problem = f"There is no speech model for {' or '.join(kind.title for kind in missing)}."
    if not tried:
        return f"{problem} Run {library.command(missing[0])}, or choose another --recogniser."
    pages = " or ".join(kind.page for kind in missing)
    return (
        f"{problem} Check the network, or fetch {pages} on another machine and run "
        "`fifthcard model install ZIP-OR-FOLDER`."
    )


def _warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        print(warning, file=sys.stderr)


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
