"""The first line of a logged show, which holds all that its replay needs from any other file."""

from dataclasses import asdict
from typing import Any, get_type_hints

import msgspec

from fifthcard_engine import Card
from fifthcard_engine.stacks import Stack, Stebbins, stebbins
from fifthcard_grammars.language import ENGLISH, language
from fifthcard_grammars.signals import signals_from

from ..show.items import Opening
from ..show.rules import Act, Rules
from .checking import language_code
from .conventions import code_as_table, code_from
from .lines import check_wording

LogEntry = dict[str, Any]


def entry_of(opening: Opening) -> LogEntry:
    act = opening.act
    tricks = [_trick_entry(rules) for rules in act.tricks]
    if not act.next:
        return tricks[0]
    return {"next": act.next, "previous": act.previous, "first": opening.first, "tricks": tricks}


def opening_from(entry: LogEntry, name: str) -> Opening:
    """Raise ValueError, TypeError or KeyError if the entry is damaged."""
    tricks = tuple(
        _rules_from(each, name) for each in _typed(entry, "tricks", list[LogEntry], [entry])
    )
    act = Act(tricks, _typed(entry, "next", str, ""), _typed(entry, "previous", str, ""))
    if not 1 <= (first := _typed(entry, "first", int, 1)) <= len(tricks):
        raise ValueError(first)
    return Opening(act, first)


def _trick_entry(rules: Rules) -> LogEntry:
    plain = {key: value for key, value in asdict(rules).items() if key != "signals"}
    signals = {"signals": rules.signals.as_table()} if rules.signals else {}
    return (
        plain
        | signals
        | {
            "convention": code_as_table(rules.convention),
            "stack": _stack_entry(rules.stack),
            "bottom": rules.bottom and str(rules.bottom),
        }
    )


def _rules_from(entry: LogEntry, name: str) -> Rules:
    """An option that an older format lacks has its default."""
    kinds = get_type_hints(Rules)
    spelt_out: LogEntry = {"convention": code_from(_typed(entry, "convention", LogEntry), name)}
    if "stack" in entry:
        spelt_out["stack"] = _stack_from(entry["stack"])
    code = spelt_out["language"] = language_code(
        _typed(entry, "language", str, ENGLISH), f"{name}: "
    )
    if "signals" in entry:
        spelt_out["signals"] = signals_from(_typed(entry, "signals", LogEntry), language(code))
    bottom = _typed(entry, "bottom", str | None, None)
    spelt_out["bottom"] = Card.from_code(bottom) if bottom else None
    plain = kinds.keys() & entry.keys() - spelt_out.keys()
    rules = Rules(**spelt_out, **{key: _typed(entry, key, kinds[key]) for key in plain})
    for line, wordings in rules.wordings.lines.items():
        for wording in wordings:
            check_wording(rules.pack, line, wording, f"{name}: lines.{line}")
    rules.turn().trick()  # It refuses a trick or a count that there is not.
    return rules


def _stack_entry(stack: Stack) -> LogEntry:
    if isinstance(stack, Stebbins):
        return {"step": stack.step, "suits": stack.suits}
    return {"name": stack.name, "cards": " ".join(map(str, stack.cards))}


def _stack_from(entry: LogEntry) -> Stack:
    if "step" in entry:
        return stebbins(_typed(entry, "step", int), _typed(entry, "suits", str))
    cards = map(Card.from_code, _typed(entry, "cards", str).split())
    return Stack(_typed(entry, "name", str), tuple(cards))


def _typed(entry: LogEntry, key: str, kind: Any, *default: object) -> Any:
    return default[0] if default and key not in entry else msgspec.convert(entry[key], kind)
