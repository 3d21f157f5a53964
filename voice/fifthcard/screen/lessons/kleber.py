"""Kleber's code, from five cards to a row and back again, with cards or with bare numbers."""

from fifthcard_engine.codes.kleber import HAND, NUMBERED, Kleber, Reckoning, Sums
from fifthcard_grammars import explaining
from fifthcard_grammars.language import Language

from ..words import word
from .parts import Face, Json, spread, steps


def taught(language: Language, worked: Reckoning | Sums, code: Kleber) -> list[Json]:
    has_cards = isinstance(worked, Reckoning)
    sums = worked.sums if isinstance(worked, Reckoning) else worked
    faces: dict[int, Face] = {
        number: NUMBERED[number - 1] if has_cards else number
        for number in sorted([*sums.row, sums.hidden])
    }
    hand, row, hidden = list(faces.values()), [faces[n] for n in sums.row], faces[sums.hidden]
    numbers = {face: str(number) for number, face in faces.items() if has_cards}
    counted = {face: word(language, "counted", count=count) for count, face in enumerate(hand)}
    heights = {face: str(h + 1) for face, h in zip(row, sums.order, strict=True)}
    ordered = [spread(row, heights), _orders(language, sums, code, has_cards)]
    pictures = {
        "sort": [spread(hand, numbers)],
        "choose": [spread(hand, counted, faded=row)],
        "signal": [spread([hidden], numbers)],
        "lay": ordered,
        "row": [spread([*row, hidden], {hidden: word(language, "hidden")}, faded=[hidden])],
        "order": ordered,
        "place": [spread(row, numbers)],
        "strike": [spread([*row, hidden], numbers, faded=row)],
    }
    facts = explaining.facts(language, worked) | _figures(language, sums)
    lines = language.say["kleber_lesson"]
    suffix = "_with_coin" if sums.coin else ""
    sentences = {
        step: language.sentence(lines.get(step + suffix, lines[step]), **facts) for step in pictures
    }
    return steps(
        sentences, pictures, {"sort": [word(language, "rule_numbers")] if has_cards else []}
    )


def _orders(language: Language, sums: Sums, code: Kleber, has_cards: bool) -> Json:
    """Return the table of the signals that the deck needs, with a line for each side of a coin."""
    deck = len(code.deck) if has_cards else code.largest_deck
    count = (deck - HAND) // HAND + 1  # The highest card has all four of the others below it.
    sides = [
        language.names["coins"][coin] if coin else word(language, "order") for coin in code.orders
    ]
    lines = [
        [signal, *(_written(orders[signal]) for orders in code.orders.values())]
        for signal in range(count)
    ]
    chosen = [sums.signal, list(code.orders).index(sums.coin) + 1]
    return {"headings": [word(language, "signal"), *sides], "signals": lines, "chosen": chosen}


def _written(order: tuple[int, ...]) -> str:
    return "".join(str(height + 1) for height in order)


def _figures(language: Language, sums: Sums) -> dict[str, object]:
    hand = sorted([*sums.row, sums.hidden])
    skipped = [str(number) for number in hand if number < sums.hidden]
    return {
        "hand_added": " + ".join(map(str, hand)),
        "row_added": " + ".join(map(str, sums.row)),
        "fives": sum(hand) // HAND,
        "left_over": (sums.place - 1) % HAND,
        "multiple": sum(sums.row) + sums.extra,
        "written": _written(sums.order),
        "skipped": ", ".join(skipped) or language.say["kleber_lesson"]["none"],
    }
