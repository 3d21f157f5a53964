"""Plain text, with or without speakers and times."""

import re
from collections.abc import Iterable, Iterator

from fifthcard_grammars.interpreter import Interpreter
from fifthcard_grammars.notation import written_card

from ..columns import Numbering
from . import CLOCK, FENCE, IsLabel, Passage, is_speaker, labelled, seconds

WORDS_A_SECOND = 3.5  # Brisk, so that a turn is seldom taken to last longer than it did.
_STAMP = re.compile(rf"\[\s*({CLOCK})\s*s?(?:\s*-+>\s*({CLOCK})\s*s?)?\s*\]")
_TIME = r"(?P<time>\d{1,3}(?::[0-5]\d){1,2}(?:[.,]\d+)?)"
_TURNS = (
    re.compile(rf"(?P<who>[^:]{{0,80}}?):?\s*[(\[]{_TIME}[)\]]:?(?P<said>.*)"),  # Ann (0:03): …
    re.compile(rf"(?P<who>[^:]{{1,80}}?):?\s+{_TIME}:?(?P<said>)"),  # Ann  0:03
    re.compile(rf"(?P<who>){_TIME}(?:\s+-)?(?P<said>\s.*|)"),  # 0:03 Ann, or 0:03 …
)


def read(lines: Iterable[str], interpreter: Interpreter) -> Iterator[Passage]:
    return _with_codes(_passages(lines, interpreter))


def _passages(lines: Iterable[str], interpreter: Interpreter) -> Iterator[Passage]:
    clock = None  # Runs on from the last turn's time, as its words are said.
    numbering, who = Numbering(interpreter.language), ""
    is_label = interpreter.is_label
    for line in lines:
        line = "" if line.startswith(FENCE) else line.partition("#")[0].strip()
        if stamp := _STAMP.match(line):
            start, end = (seconds(each) if each else None for each in stamp.groups())
            speaker, said = labelled(line[stamp.end() :], is_label)
            yield Passage(numbering.removed(said), start, end, speaker=speaker)
            clock = None
            continue
        if turn := _turn(line, is_label):
            clock, line = max(seconds(turn["time"]), clock or 0.0), turn["said"].strip()
            who, line = (line, "") if _is_only_a_name(line, is_label) else (turn["who"], line)
        speaker, said = labelled(numbering.removed(line), is_label)
        if not said:
            continue
        if clock is None:
            yield Passage(said)
        else:
            start, clock = clock, round(clock + len(said.split()) / WORDS_A_SECOND, 3)
            yield Passage(said, start, clock, speaker=speaker or who)


def _turn(line: str, is_label: IsLabel) -> re.Match[str] | None:
    """Match a line that says when someone begins to speak."""
    for form in _TURNS if ":" in line else ():
        turn = form.fullmatch(line)
        if turn and (not turn["who"] or is_speaker(turn["who"].strip("[]*"), is_label)):
            return turn
    return None


def _is_only_a_name(text: str, is_label: IsLabel) -> bool:
    """One word after a time may be the end of a card, such as "Hearts"."""
    return len(text.split()) > 1 and is_label(text)


def _with_codes(passages: Iterable[Passage]) -> Iterator[Passage]:
    """In a column of codes "ah" is the ace of hearts, so such a word waits for the next line."""
    held, after_code = None, False
    for passage in passages:
        is_code = bool(written_card(passage.text.lower()))
        if held:
            yield held._replace(text=held.text.upper()) if is_code else held
        held = None
        if is_code and after_code:
            yield passage._replace(text=passage.text.upper())
        elif is_code and passage.text.isalpha():
            held = passage
        else:
            yield passage
        after_code = is_code
    yield from [held] if held else []
