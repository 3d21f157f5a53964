"""A line's wording: text with {fields}, [pause N], [sound FILE] and [wait]. None of it is run."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

FIELD = re.compile(r"\{(\w+(?::\w+)?)\}")  # A form may follow its name: {card:el}.
OPENING = "¿¡"  # These come before a sentence's capital.
WAIT = re.compile(r"\[wait\s*\]", re.IGNORECASE)
DIRECTION = re.compile(
    r"\[(?:pause\s+(\d+(?:\.\d*)?|\.\d+)|sound\s+([^\]]+?)|wait)\s*\]", re.IGNORECASE
)


@dataclass(frozen=True, slots=True)
class Pause:
    seconds: float


@dataclass(frozen=True, slots=True)
class Sound:
    path: str


Script = tuple[str | Pause | Sound, ...]


def capitalised(text: str) -> str:
    start = len(text) - len(text.lstrip(OPENING))
    return text[:start] + text[start : start + 1].upper() + text[start + 1 :]


def filled(wording: str, fields: Mapping[str, str]) -> Script:
    """Fill a wording in. A field that begins a sentence gets a capital."""
    script: list[str | Pause | Sound] = []

    def value(field: re.Match[str]) -> str:
        before = (text_of(script) + field.string[: field.start()]).rstrip(OPENING).rstrip()
        text = fields[field[1]]
        return capitalised(text) if not before or before[-1] in ".?!" else text

    for part in parts(wording):
        script.append(FIELD.sub(value, part) if isinstance(part, str) else part)
    return tuple(script)


def text_of(script: Iterable[str | Pause | Sound]) -> str:
    texts = (part for part in script if isinstance(part, str))
    return "".join(text if text[:1] in ".,;:?!" else f" {text}" for text in texts).strip()


def parted_at(field: str, wording: str) -> str:
    """Begin a new clip at a field, or at the word that leads up to it."""
    return re.sub(rf"(?<=\s)(\w+ )?\{{{field}(:\w+)?\}}", r"[pause 0]\g<0>", wording)


def parts(wording: str) -> Iterator[str | Pause | Sound]:
    pieces = iter(DIRECTION.split(wording))
    for text in pieces:
        if text.strip():
            yield text.strip()
        seconds, path = next(pieces, None), next(pieces, None)
        if seconds or path:
            yield Sound(path) if path else Pause(float(seconds or 0))
