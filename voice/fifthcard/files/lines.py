"""A performer's own lines: which there are, and what a wording may hold."""

import os
import re
from functools import cache
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta

from fifthcard_engine.tricks import TRICKS, Setup
from fifthcard_grammars.language import Language
from fifthcard_grammars.replies import STYLED, fields_of
from fifthcard_grammars.script import DIRECTION, FIELD, Pause, Sound, parts

from ..audio.signatures import SUFFIXES
from ..errors import BadInput, suggestion
from .checking import checked_value, refuse_unknown
from .text import lies_in

LONGEST_WORDING, MOST_WORDINGS, LONGEST_PAUSE = 1000, 20, 60
Variants = Annotated[
    str | Annotated[tuple[str, ...], Meta(min_length=1, max_length=MOST_WORDINGS)],
    Meta(description=f"text in quotes, or a list of 1 to {MOST_WORDINGS} such texts"),
]
_BRACKETED = re.compile(r"\[[^\[\]]*\]?|\]")
_BRACED = re.compile(r"\{[^{}]*\}?|\}")


@cache
def lines_of(trick: str) -> frozenset[str]:
    """Return the names of the lines that a trick has ready, with an earpiece or without."""
    events = TRICKS[trick].make(Setup()).repertory()
    names = {s.line for event in events for ear in (False, True) for s in event.speech(ear)}
    return frozenset(names | {styled for name, styled in STYLED.items() if name in names})


def checked_wordings(
    language: Language, line: str, value: Any, folder: Path, where: str
) -> tuple[str, ...]:
    """Return a line's wordings, each on one line. `where` ends just before the line's name."""
    refuse_unknown([line], language.lines, where.rstrip(".") + ": ", "a line")
    value = checked_value(value, Variants, key := where + line)
    wordings = tuple(
        " ".join(each.split()) for each in ([value] if isinstance(value, str) else value)
    )
    for wording in wordings:
        check_wording(language, line, wording, key)
        for part in parts(wording):
            if isinstance(part, Sound):
                _check_sound(part.path, folder, key)
    return wordings


def check_wording(language: Language, line: str, wording: str, key: str) -> None:
    if len(wording) > LONGEST_WORDING:
        raise BadInput(f"{key} is over {LONGEST_WORDING:,} characters. Shorten it.")
    text, fields = DIRECTION.sub(" ", wording), [f"{{{f}}}" for f in fields_of(language, line)]
    if stray := _BRACKETED.search(text):
        raise BadInput(
            f"{key}: {stray[0][:40]!r} is not a direction. Write [pause 1.5] or [sound gong.wav]."
        )
    for braced in _BRACED.findall(text):
        name, _, form = braced.strip("{}").partition(":")
        if not FIELD.fullmatch(braced) or f"{{{name}}}" not in fields:
            raise BadInput(
                f"{key}: {braced[:40]!r} is not a field of this line. {suggestion(braced, fields)}"
            )
        if form and form not in language.forms:
            cure = suggestion(form, language.forms)
            raise BadInput(f"{key}: {form[:40]!r} is not a form in {language.name}. {cure}")
    if sum(part.seconds for part in parts(wording) if isinstance(part, Pause)) > LONGEST_PAUSE:
        raise BadInput(f"{key} pauses for over {LONGEST_PAUSE} seconds, in which nothing is heard.")


def _check_sound(name: str, folder: Path, key: str) -> None:
    path = Path(name)
    if "\0" in name or path.is_absolute() or not lies_in(folder, folder / path):
        raise BadInput(f"{key}: the sound {name!r} is outside the act's folder. Copy it there.")
    if not os.path.isfile(folder / path):  # noqa: PTH113 (pathlib's can raise)
        beside = (each.relative_to(folder) for each in (folder / path.parent).glob("*"))
        sounds = [each.as_posix() for each in beside if each.suffix.lower() in SUFFIXES][:20]
        cure = suggestion(name, sounds) if sounds else "Put it there."
        raise BadInput(f"{key}: there is no sound {name!r} in {folder}. {cure}")
