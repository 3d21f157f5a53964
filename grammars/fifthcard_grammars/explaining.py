"""The working of each trick, in sentences."""

from typing import Any

from fifthcard_engine.codes import Code, Slip, Worked
from fifthcard_engine.codes.text import Text
from fifthcard_engine.stacks import SIZE, Sighting, Stack, Stebbins

from .language import Language
from .texts import sentence, spelt_fields

Explained = Worked[Any] | Sighting
Facts = dict[str, object]


def reading(language: Language, worked: Worked[Any]) -> list[str]:
    """Return the steps from a row to its hidden card."""
    return [told(language, step, worked) for step in worked.reading]


def arranging(language: Language, worked: Worked[Any]) -> list[str]:
    """Return the steps from five cards to a row."""
    return [told(language, step, worked) for step in worked.arranging]


def told(language: Language, key: str, what: Explained) -> str:
    """Return a sentence by its name, in the wording for this code or stack.

    Every code has `read` and `arrange`, and every stack `next`, `at`, `find` and `cut`.
    """
    if isinstance(what, Worked):
        return sentence(language, what.line(key))
    if key == "cut" or not isinstance(what.stack, Stebbins):
        uncut = key in ("at", "find") and what.bottom == what.stack.bottom
        line = language.say["learnt"]["uncut" if uncut else key]
    else:
        line = language.say["working"][key]
    return language.sentence(line, **facts(language, what))


def slip(language: Language, made: Slip, code: Code) -> str:
    return sentence(language, Text(f"say.slips.{made}", code.fields))


def of_stack(language: Language, stack: Stack) -> str:
    """Return why a trick with this stack works."""
    if isinstance(stack, Stebbins):
        return language.fill(language.explain["stack"], step=stack.step, suits=stack.suits)
    return language.fill(language.explain["learnt_stack"], name=stack.name)


def facts(language: Language, what: Explained) -> Facts:
    """Return the fields that a sentence about it may use."""
    if isinstance(what, Worked):
        return spelt_fields(language, what.fields)
    return _of_sighting(language, what)


def _of_sighting(language: Language, seen: Sighting) -> Facts:
    number, rank, stack = language.number, language.rank, seen.stack
    low = (seen.position - 1) // 13 * 13 + 1
    return {
        "card": language.card(seen.card),
        "rank": rank(seen.card.rank),
        "suit": language.suit(seen.card.suit),
        "home": number(stack.place_of(seen.card, stack.bottom)),
        "bottom": language.card(seen.bottom),
        "bottom_rank": rank(seen.bottom.rank),
        "bottom_suit": language.suit(seen.bottom.suit),
        "bottom_home": number(stack.place_of(seen.bottom, stack.bottom)),
        "position": number(seen.position),
        "suit_steps": number(seen.position % 4),
        "first_place": number((seen.position - 1) % 4 + 1),
        "low": number(low),
        "high": number(min(low + 12, SIZE)),
    } | ({"step": number(stack.step)} if isinstance(stack, Stebbins) else {})
