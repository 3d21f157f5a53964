"""The act file: its keys, its tricks and its lines. A mistake is noted, and its key left out."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta

from fifthcard_engine.tricks import TRICKS
from fifthcard_grammars.language import Language

from ..errors import BadInput, Mistakes
from .checking import checked_value, refuse_unknown
from .lines import checked_wordings, lines_of
from .text import read_toml, tidy_key

MOST_TRICKS = 100
OWN_KEYS = ("name", "next", "previous")
TOP_ONLY = (*OWN_KEYS, "voice", "rate", "input", "output", "earpiece", "ring", "leak", "language")
STAGE_OPTIONS = ("cue", "hold", "covert", "read_back", "style")
TomlTable = dict[str, Any]
Tricks = Annotated[
    list[TomlTable] | TomlTable,
    Meta(description='a [[trick]] heading, with name = "cheney" below it'),
]
ShortText = Annotated[
    str, Meta(max_length=100, description="text in quotes, of up to 100 characters")
]


@dataclass(frozen=True)
class Section:
    """The top of an act, or one of its tricks."""

    where: str  # Begins every message about it.
    options: TomlTable
    lines: dict[str, tuple[str, ...]] = field(default_factory=dict)


@dataclass(frozen=True)
class ActFile:
    language: Language
    folder: Path
    own: dict[str, str]  # The assistant's name and the phrases, where they are given.
    top: Section
    tricks: list[tuple[str, Section]]


def read_act(
    path: Path,
    settings: Collection[str],
    language_of: Callable[[TomlTable], Language],
    mistakes: Mistakes,
) -> ActFile:
    """`settings` names the keys that the top of an act may have, besides its own."""
    table, where, folder = read_toml(path), f"{path}: ", path.absolute().parent
    own, listed = dict[str, str](), table.pop("trick", [])
    for key in OWN_KEYS:
        with mistakes.noted():
            own |= (
                {key: checked_value(table.pop(key), ShortText, where + key)} if key in table else {}
            )
    language, keys = language_of(table), (*OWN_KEYS, "trick", *settings)
    top = _part(language, table, keys, "a key of an act", folder, where, mistakes)
    tricks = []
    for number, each in enumerate(_listed(listed, where, mistakes), 1):
        with mistakes.noted():
            tricks.append(_trick(language, each, folder, f"{where}trick {number}: ", mistakes))
    return ActFile(language, folder, own, top, tricks)


def _listed(value: Any, where: str, mistakes: Mistakes) -> list[TomlTable]:
    with mistakes.noted():
        tricks = checked_value(value, Tricks, where + "trick")
        if len(tricks := [tricks] if isinstance(tricks, dict) else tricks) > MOST_TRICKS:
            raise BadInput(f"{where}there are over {MOST_TRICKS} tricks. Split the act.")
        if not tricks:
            raise BadInput(
                f'{where}there is no trick. Add [[trick]], and name = "cheney" below it.'
            )
        return list(tricks)
    return []


def _trick(
    language: Language, table: TomlTable, folder: Path, where: str, mistakes: Mistakes
) -> tuple[str, Section]:
    table = dict(_tidied(table, where, mistakes))
    if "name" not in table:
        raise BadInput(f"{where}it has no name. Choose from {', '.join(TRICKS)}.")
    name = "-".join(checked_value(table.pop("name"), ShortText, where + "name").lower().split())
    refuse_unknown([name := name.replace("_", "-")], TRICKS, where, "a trick")
    keys = ("name", *TRICKS[name].options, *STAGE_OPTIONS)
    part = _part(language, table, keys, f"a key of {name}", folder, where, mistakes)
    for line in part.lines:
        if line not in lines_of(name) and any(line in lines_of(other) for other in TRICKS):
            with mistakes.noted():
                refuse_unknown([line], sorted(lines_of(name)), where, f"a line that {name} says")
    return name, part


def _part(
    language: Language,
    table: TomlTable,
    keys: Collection[str],
    noun: str,
    folder: Path,
    where: str,
    mistakes: Mistakes,
) -> Section:
    part, lines = Section(where, {}), TomlTable()
    with mistakes.noted():
        lines = checked_value(table.pop("lines", {}), TomlTable, where + "lines")
    for key, value in table.items():
        with mistakes.noted():
            _refuse_misplaced(key, keys, where, TOP_ONLY)
            refuse_unknown([key], (*keys, "lines"), where, noun)
            part.options[key] = value
    for line, value in _tidied(lines, where, mistakes):
        with mistakes.noted():
            _refuse_misplaced(line, language.lines, f"{where}lines: ", keys)
            part.lines[line] = checked_wordings(language, line, value, folder, f"{where}lines.")
    return part


def _refuse_misplaced(key: str, known: Collection[str], where: str, above: Collection[str]) -> None:
    """TOML gives a key to the heading above it, which is easily forgotten."""
    if key not in known and key in above:
        raise BadInput(f"{where}{key!r} does not belong under this heading. Move it above.")


def _tidied(table: Mapping[str, Any], where: str, mistakes: Mistakes) -> Iterator[tuple[str, Any]]:
    seen = set()
    for key, value in table.items():
        if (tidy := tidy_key(key)) in seen:
            mistakes.append(BadInput(f"{where}{tidy} is given twice, in different spellings."))
        seen.add(tidy)
        yield tidy, value
