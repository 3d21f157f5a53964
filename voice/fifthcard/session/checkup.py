"""Finding all that can be found wrong with an act before the show, with no sound device."""

from dataclasses import replace
from itertools import chain, islice

from fifthcard_engine.utterances import Vocabulary
from fifthcard_grammars.lexicon import Lexicon
from fifthcard_grammars.own_phrases import wordings
from fifthcard_grammars.signals import Signals

from ..display.jsonlines import emit
from ..display.terminal import complain, show
from ..errors import BadInput, Mistakes, NoAnswer
from ..show.rules import Act
from .run_act import RunOptions
from .stage import Stage

MOST_WARNINGS = 100


def check(stage: Stage, act: Act, options: RunOptions, in_file: Mistakes) -> int:
    """Report on the file, the phrases and the voice, and return the exit status."""
    found = [_report(stage, "act", in_file, ", ".join(rules.trick for rules in act.tricks))]
    for signals in dict.fromkeys(rules.signals for rules in act.tricks if rules.signals):
        _signals(stage, signals)
    if not options.no_microphone:
        found.append(_phrases(stage, act))
    if not options.silent:
        found.append(_voice(stage, act))
    if act.has_covert_trick and not stage.settings.earpiece:
        _note(stage, "covert", "warning", "It will need --earpiece, or --screen-host for a phone.")
    return max(found)


def _signals(stage: Stage, signals: Signals) -> None:
    """A code that was read has been proved, so only its weak spots are left to find."""
    _note(stage, "signals", "ok", "Every card has one signal.")
    for one, other in islice(signals.near_pairs(), MOST_WARNINGS):
        detail = (
            f"One misheard word would turn {one.said!r} into {other.said!r}, and change the card."
        )
        _note(stage, "signals", "warning", detail)


def _phrases(stage: Stage, act: Act) -> int:
    mistakes = Mistakes()
    with mistakes.noted():
        stage.recognisers.loaded()
    for rules in () if mistakes else act.tricks:
        for phrase in chain.from_iterable(map(wordings, act.phrases(rules).values())):
            with mistakes.noted():
                stage.try_phrases(Act(()), replace(rules, cue=phrase, hold="", signals=None))
        if rules.signals:
            _try_words(stage, rules.signals, mistakes)
    return _report(stage, "phrases", mistakes, "The speech model knows every word.")


def _try_words(stage: Stage, signals: Signals, mistakes: Mistakes) -> None:
    """While another recogniser knows a word, the signal can still be heard."""
    models = stage.recognisers.loaded()
    lexicon = Lexicon(stage.settings.pack, Vocabulary.SIGNALS, signals=signals)
    for word in dict.fromkeys(" ".join(map(lexicon.spelt, lexicon.signs)).split()):
        lacking = [name.title() for name, model in models.items() if not model.knows(word)]
        detail = f"{' and '.join(lacking)} does not know the word {word!r}. Choose another."
        if len(lacking) == len(models):
            mistakes.append(BadInput(detail))
        elif lacking:
            _note(stage, "signals", "warning", detail)


def _voice(stage: Stage, act: Act) -> int:
    mistakes, lines = Mistakes(), stage.repertory(act, earpiece=act.has_covert_trick)
    with mistakes.noted():
        from ..speech import script
        from ..speech.synthesisers.recorded import file_name

        for sound in script.sounds(lines):
            with mistakes.noted():
                stage.clips.load(sound)
        stage.clips.warm_up()
        for text in stage.clips.missing(lines):
            mistakes.append(NoAnswer(f"There is no clip {file_name(text)}: {text}"))
        stage.clips.prepare(lines)
    return _report(stage, "voice", mistakes, "Every line is rendered.")


def _report(stage: Stage, name: str, mistakes: Mistakes, if_sound: str) -> int:
    for mistake in mistakes:
        _note(stage, name, "failed", str(mistake))
    if not mistakes:
        _note(stage, name, "ok", if_sound)
    return max((mistake.status for mistake in mistakes), default=0)


def _note(stage: Stage, name: str, grade: str, detail: str) -> None:
    if stage.json:
        emit({"event": "check", "name": name, "grade": grade, "detail": detail})
    if grade == "failed":
        complain(detail)
    elif not stage.json:
        show(f"{grade:8}{name}: {detail}", style="yellow" * (grade == "warning"))
