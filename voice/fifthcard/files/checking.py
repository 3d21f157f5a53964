"""Checking a table from a user's TOML file. A mistake gets its key, its cause and a likely cure.

The expected keys are a dataclass's annotations. `msgspec.Meta` adds a range, or a `description`
that completes "KEY must be ...". A table inside a table is checked by a call of its own.
"""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, get_args, get_type_hints

import msgspec
from msgspec import inspect

from fifthcard_engine import Card, Suit
from fifthcard_engine.tricks.five_card.options import Between
from fifthcard_grammars.language import LANGUAGES, Language, codes, language

from ..errors import BadInput, suggestion

_KINDS = {
    inspect.StrType: "text in quotes",
    inspect.IntType: "a whole number",
    inspect.FloatType: "a number",
    inspect.BoolType: "true or false",
    inspect.ListType: "a list",
    inspect.VarTupleType: "a list",
    inspect.DictType: "a table",
}


def checked(
    table: Mapping[str, Any], shape: type, where: str = "", noun: str = "a setting"
) -> dict[str, Any]:
    """Return the table's values as the shape's types. Each message begins with `where`."""
    kinds = get_type_hints(shape, include_extras=True)
    refuse_unknown(table, kinds, where, noun)
    return {key: checked_value(value, kinds[key], where + key) for key, value in table.items()}


def refuse_unknown(
    names: Iterable[str], known: Iterable[str], where: str = "", noun: str = "a setting"
) -> None:
    known = list(known)
    for name in names:
        if name not in known:
            raise BadInput(f"{where}{_quoted(name)} is not {noun}. {suggestion(name, known)}")


def language_code(name: str, where: str = "") -> str:
    """Return the code of a pack, or of a draft of one. A locale such as es_MX will do."""
    code = re.split("[-_]", name.strip().lower())[0]
    if code not in (folder.name for folder in LANGUAGES.iterdir() if folder.is_dir()):
        choices = ", ".join(f"{each} ({language(each).name})" for each in codes())
        raise BadInput(f"{where}{_quoted(name)} is not a language. Choose from {choices}.")
    return code


def examples(pack: Language) -> str:
    """Show how a card may be written, for an error to end with."""
    return f"5S, 10H, QD or '{pack.card(Card(5, Suit.SPADES))}'"


def checked_value(value: Any, kind: Any, name: str) -> Any:
    """Return the value as that type. A choice, such as an enum's, may be in any case."""
    for limits in get_args(kind):
        if isinstance(limits, Between):  # The engine's own, since it imports no library.
            kind = Annotated[kind, msgspec.Meta(ge=limits.least, le=limits.most)]
    wanted = inspect.type_info(kind)
    choices = _choices(wanted)
    is_choice = bool(choices) and isinstance(value, str)
    try:
        return msgspec.convert(value.strip().lower() if is_choice else value, kind)
    except msgspec.ValidationError as error:
        nearest = f" {suggestion(value, choices)}" if is_choice else ""
        problem = f"{name} must be {_described(wanted)}, not {_quoted(value)}."
        raise BadInput(problem + (nearest if "Did you" in nearest else "")) from error


def _described(kind: inspect.Type) -> str:
    match kind:
        case inspect.Metadata(extra_json_schema={"description": str(description)}):
            return description
        case inspect.Metadata(type=inner):
            return _described(inner)
        case inspect.UnionType(types=kinds):
            return " or ".join(_described(k) for k in kinds if k != inspect.NoneType())
        case inspect.LiteralType() | inspect.EnumType():
            return " or ".join(map(repr, _choices(kind)))
        case inspect.IntType() | inspect.FloatType() if None not in (kind.ge, kind.le):
            return f"{_KINDS[type(kind)]} from {kind.ge:g} to {kind.le:g}"
    return _KINDS.get(type(kind), "something else")


def _choices(kind: inspect.Type) -> list[str]:
    match kind:
        case inspect.LiteralType(values=values):
            return [str(value) for value in values]
        case inspect.EnumType(cls=members):
            return [str(member.value) for member in members]
        case inspect.UnionType(types=kinds):
            return [choice for each in kinds for choice in _choices(each)]
    return []


def _quoted(value: object) -> str:
    text = repr(value)
    return text if len(text) <= 60 else text[:60] + "..."
