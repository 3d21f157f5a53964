"""Finding all that can be found wrong with an act before the show, with no sound device."""

from dataclasses import replace
from itertools import chain

from fifthcard_grammars.own_phrases import wordings

from ..display.jsonlines import emit
from ..display.terminal import complain, show
from ..errors import Mistakes, NoAnswer
from ..rules import Act
from .run_act import RunOptions
from .stage import Stage


def check(stage: Stage, act: Act, options: RunOptions, in_file: Mistakes) -> int:
    """Report on the file, the phrases and the voice, and return the exit status."""
    found = [_report(stage, "act", in_file, ", ".join(rules.trick for rules in act.tricks))]
    if not options.no_microphone:
        found.append(_phrases(stage, act))
    if not options.silent:
        found.append(_voice(stage, act))
    if act.has_covert_trick and not stage.settings.earpiece:
        _note(stage, "covert", "warning", "It will need --earpiece, or --screen-host for a phone.")
    return max(found)


def _phrases(stage: Stage, act: Act) -> int:
    mistakes = Mistakes()
    with mistakes.noted():
        stage.recognisers.loaded()
    for rules in () if mistakes else act.tricks:
        for phrase in chain.from_iterable(map(wordings, act.phrases(rules).values())):
            with mistakes.noted():
                stage.try_phrases(Act(()), replace(rules, cue=phrase, hold=""))
    return _report(stage, "phrases", mistakes, "The speech model knows every word.")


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
