"""A line as the steps that sound it: sentences, pauses and sounds."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from fifthcard_grammars.replies import Line
from fifthcard_grammars.script import Pause, Sound

# Every card at every place of a stack is 2,704 sentences, but only about a hundred phrases.
MOST_WORDINGS = 16
_SENTENCE_END = re.compile(r"(?<=[.?!])\s+")
_EMPHASIS = re.compile(r"[*`]+|~~|\b_+|_+\b")  # Voices would read these marks aloud.


def steps(line: Line) -> Iterator[str | Pause | Sound]:
    for part in line.script or (line.text,):
        if not isinstance(part, str):
            yield part
            continue
        sentences = _SENTENCE_END.split(_EMPHASIS.sub("", part).strip())
        for number, sentence in enumerate(filter(_has_words, sentences)):
            yield from [Pause(line.pause), sentence] if number else [sentence]


def sounds(lines: Iterable[Line]) -> set[Sound]:
    return {step for line in lines for step in steps(line) if isinstance(step, Sound)}


def texts(lines: Iterable[Line]) -> list[str]:
    """Return what must be rendered: sentences, or their phrases if a line has too many a card."""
    sentences = dict.fromkeys(
        (step, line.name, line.climax if share_before(line.climax, step) is not None else "")
        for line in lines
        for step in steps(line)
        if isinstance(step, str)
    )
    wordings = Counter((line, card) for _, line, card in sentences if card)
    parted = (
        phrases(sentence, card) if wordings[line, card] > MOST_WORDINGS else [sentence]
        for sentence, line, card in sentences
    )
    return list(dict.fromkeys(text for each in parted for text in each))


def phrases(sentence: str, name: str) -> list[str]:
    """Part a sentence around a card's name, which keeps the word before it: its article."""
    found = re.search(rf"(\b\w+[ '])?{re.escape(name)}\S*", sentence, re.IGNORECASE)
    if not (name and found):
        return [sentence]
    parts = (sentence[: found.start()], found[0], sentence[found.end() :])
    *first, last = (part.strip() for part in parts if _has_words(part))
    return [*(part.rstrip(",") + "," for part in first), last]  # A comma keeps the voice up.


def share_before(name: str, text: str) -> float | None:
    """Return how far into the text a name begins, from 0 to 1, or None if it is not there."""
    place = text.lower().find(name.lower()) if name else -1
    return place / len(text) if place >= 0 else None


def _has_words(text: str) -> bool:
    return any(map(str.isalnum, text))
