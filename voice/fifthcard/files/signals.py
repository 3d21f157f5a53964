"""A performer's own code for second sight."""

from collections.abc import Mapping
from pathlib import Path

from fifthcard_engine import DECK
from fifthcard_engine.utterances import Sign, Vocabulary, Word
from fifthcard_grammars.language import Language
from fifthcard_grammars.lexicon import Lexicon
from fifthcard_grammars.own_phrases import OwnPhrase, wordings
from fifthcard_grammars.parser import parse
from fifthcard_grammars.signals import InvalidSignals, Signals, signals_from, usual_signals

from ..errors import BadInput
from .text import named_file, read_toml


def load_signals(language: Language, name: str) -> Signals:
    """Return the code in a TOML file, or with no name the usual one."""
    if not name:
        return usual_signals(language)
    try:
        signals = signals_from(read_toml(named_file(name) or Path(name)), language)
    except InvalidSignals as error:
        raise BadInput(f"{name}: {error}.") from error
    if question := _misread(signals, Lexicon(language, Vocabulary.SIGNALS, signals=signals)):
        raise BadInput(f"{name}: {question!r} would be taken for something else. Reword it.")
    return signals


def check_apart(language: Language, signals: Signals, own: Mapping[str, OwnPhrase]) -> None:
    """Refuse a cue, a hold or the like that a question would set off."""
    for key, phrases in own.items():
        for phrase in wordings(phrases):
            lexicon = Lexicon(language, Vocabulary.SIGNALS, {Word.CUE: phrase}, signals)
            if question := _misread(signals, lexicon):
                raise BadInput(f"{key}: {phrase!r} is also in {question!r} Change one.")


def _misread(signals: Signals, lexicon: Lexicon) -> str | None:
    """Return a question in which the parser finds more than its own phrases, or less."""
    for card in DECK:
        tokens = parse(question := signals.question(card), lexicon)
        signs = [token for token in tokens if isinstance(token, Sign) and token.whole]
        meant = [lexicon.signs[each.heard] for each in signals.signal(card)]
        if signs != meant or {Word.CUE, Word.UNDO, Word.START_OVER}.intersection(tokens):
            return question
    return None
