"""The working of each trick, in sentences."""

from fifthcard_engine.codes import Code, Slip, Worked
from fifthcard_engine.codes.cheney import Working
from fifthcard_engine.codes.convention import Convention
from fifthcard_engine.codes.kleber import NUMBERS, Reckoning, Sums, order_of
from fifthcard_engine.stacks import SIZE, Sighting, Stack, Stebbins

from .language import Language

# Sums alone are a round with a deck of numbers.
Explained = Worked | Sums | Sighting
Facts = dict[str, object]


def steps(language: Language, worked: Worked | Sums, code: Code) -> list[str]:
    """Return the steps from a row to its hidden card."""
    if isinstance(code, Convention):
        keys = ["key_by_sum"] * (code.key == "sum") + ["key", "sort", "order", "count"]
    else:
        keys = ["numbers"] * isinstance(worked, Worked) + ["order", "extra", "place", "strike"]
    return [told(language, key, worked) for key in keys]


def lesson(language: Language, worked: Worked | Sums) -> dict[str, str]:
    """Return the steps from five cards to a row."""
    if isinstance(worked, Working):
        keys = ("pair", "clock", "sort", "signal", "row")
    else:
        keys = ("sort", "choose", "signal", "lay", "row")
    return {key: told(language, key, worked) for key in keys}


def told(language: Language, key: str, what: Explained) -> str:
    """Return a sentence by its name, in the wording for this code or stack.

    Every code has `read` and `arrange`, and every stack `next`, `at`, `find` and `cut`.
    """
    known = facts(language, what)
    if isinstance(what, Sums | Reckoning):
        lines = language.say["reckoning"]
        line = lines.get(f"{key}_with_coin", lines[key]) if "coin" in known else lines[key]
    elif isinstance(what, Sighting) and (key == "cut" or not isinstance(what.stack, Stebbins)):
        uncut = key in ("at", "find") and what.bottom == what.stack.bottom
        line = language.say["learnt"]["uncut" if uncut else key]
    else:
        line = language.say["working"][key]
    return language.sentence(line, **known)


def slip(language: Language, made: Slip, code: Code) -> str:
    ace = code.ace if isinstance(code, Convention) else "low"
    return language.sentence(language.say["slips"][made], ace=language.names["ends"][ace])


def of_stack(language: Language, stack: Stack) -> str:
    """Return why a trick with this stack works."""
    if isinstance(stack, Stebbins):
        return language.fill(language.explain["stack"], step=stack.step, suits=stack.suits)
    return language.fill(language.explain["learnt_stack"], name=stack.name)


def facts(language: Language, what: Explained) -> Facts:
    """Return the fields that a sentence about it may use."""
    match what:
        case Working():
            return _of_working(language, what)
        case Reckoning():
            return _of_sums(language, what.sums) | _of_cards(language, what)
        case Sums():
            return _of_sums(language, what)
        case Sighting():
            return _of_sighting(language, what)
    raise TypeError(what)


def _of_working(language: Language, worked: Working) -> Facts:
    number, rank, key = language.number, language.rank, worked.key
    return {
        "key": language.card(key),
        "key_rank": rank(key.rank),
        "nth": number(worked.key_place, nth=True),
        "sum": sum(card.rank for card in worked.shown),
        "suit": language.suit(key.suit, singular=True),
        "suits": language.suit(key.suit),
        "rising": language.cards(worked.rising),
        "order": language.order(worked.order),
        "steps": number(worked.steps),
        "counted": ", ".join(rank(key.advanced(n + 1).rank) for n in range(worked.steps)),
        "hidden": language.card(worked.hidden),
        "hidden_rank": rank(worked.hidden.rank),
        "row": language.cards(worked.shown),
    }


def _of_cards(language: Language, worked: Reckoning) -> Facts:
    hidden = language.card(worked.hidden)
    return {
        "hidden": hidden,
        "named": language.fill(
            language.names["numbered"], number=NUMBERS[worked.hidden], card=hidden
        ),
        "row": language.cards(worked.shown),
    }


def _of_sums(language: Language, sums: Sums) -> Facts:
    hand, row = sorted([*sums.row, sums.hidden]), ", ".join(map(str, sums.row))
    sixes, rest = divmod(sums.signal, 6)
    others = order_of([height for height in sums.order if height])
    with_coin = {
        "coin": sums.coin and language.names["coins"][sums.coin],
        "lowest_nth": language.number(sums.order.index(0) + 1, nth=True),
        "order": language.order("".join("LMH"[height] for height in others)),
        "sixes": 6 * sixes,
        "rest": rest,
    }
    return (
        with_coin if sums.coin else {"first": sixes, "second": rest // 2, "third": rest % 2}
    ) | {
        "row": row,
        "numbers": row,
        "sum": sum(sums.row),
        "hand": ", ".join(map(str, hand)),
        "hand_sum": sum(hand),
        "signal": sums.signal,
        "extra": sums.extra,
        "place": sums.place,
        "reduced": sums.place - 1,
        "below": sums.below,
        "number": sums.hidden,
        "hidden": sums.hidden,
        "named": sums.hidden,
    }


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
