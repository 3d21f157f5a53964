"""Which model hears a language other than English."""

from fifthcard_engine import DECK
from fifthcard_grammars.language import Language
from fifthcard_grammars.notation import spelling

from ..errors import BadInput, Missing
from . import library
from .library import FoundModel
from .recognisers import ALL, CLOSED, Model, kinds


def suited(language: Language, model: str, recogniser: str) -> list[FoundModel]:
    """Return the models that may hear another language than English, the user's own first.

    Only one is used, since fusion is fitted to English. An installed Vosk model is an English one.
    """
    own = [each for each in library.named(model) if each.kind.name in CLOSED]
    usual = [each for each in library.candidates(model) if each.kind.name in language.recognisers]
    return [each for each in own + usual if recogniser in ("", ALL, each.kind.name)]


def insisting_on(language: Language, model: str, recogniser: str) -> list[FoundModel]:
    if found := suited(language, model, recogniser):
        return found
    if recogniser in ("", ALL, *language.recognisers):
        raise Missing(cure_for(language))
    other = f"--recogniser {language.recognisers[0]}"
    if recogniser in CLOSED:
        raise Missing(f"Give --model a Vosk model of {language.name}, or else {other}.")
    raise BadInput(f"{recogniser.title()} does not hear {language.name}. Give {other}.")


def cure_for(language: Language) -> str:
    kind = next(kind for kind in kinds() if kind.name in language.recognisers)
    return f"To hear {language.name} it needs {kind.title}. Run {library.command(kind)}."


def check_language(model: Model, found: FoundModel, language: Language) -> None:
    for card in DECK:
        for word in spelling(language.card(card)).split():
            if not model.knows(word):
                problem = f"lacks the word {word!r}, so it may not be {language.name}"
                raise Missing(f"The model {found.folder} {problem}.")
