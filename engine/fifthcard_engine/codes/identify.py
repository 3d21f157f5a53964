"""Working out a partner's convention from rounds that they performed."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from itertools import permutations, product

from ..cards import ACE, DECK, JOKERS, Card
from . import CODES, ROW, Code
from .cheney import PRESETS, Arrangement, Convention, arrangements
from .cheney.agreement import ACES, KEYS, MOST_STEPS, ORDERS, SORTS

HANDS_TRIED = 400
CONVENTIONS_TRIED = 300


@dataclass(frozen=True, slots=True)
class Identity:
    presets: tuple[str, ...]
    candidates: tuple[Convention, ...]  # The presets that fit or, failing those, all that do.
    next_hand: tuple[Card, ...] = ()  # It best tells the candidates apart if its last is hidden.
    settles: bool = False  # Every candidate arranges that hand differently.

    def values(self) -> dict[str, list[object]]:
        """Return the values that each setting may still have."""
        return {
            field.name: list(dict.fromkeys(getattr(each, field.name) for each in self.candidates))
            for field in fields(Convention)
        }


def identify(rounds: Sequence[Arrangement]) -> Identity:
    fitting = tuple(name for name, each in CODES.items() if not misfits(rounds, each))
    presets = tuple(name for name in fitting if name in PRESETS)
    if not presets and (fitting or any({*shown, hidden} & {*JOKERS} for shown, hidden in rounds)):
        return Identity(fitting, ())  # Another code has no settings to work out.
    candidates = tuple(PRESETS[name] for name in presets) or tuple(_search(rounds))
    if len(candidates) < 2:
        return Identity(presets, candidates)
    hand = _most_telling_hand(candidates)
    return Identity(presets, candidates, hand, _confusion(hand, candidates) == len(candidates))


def misfits(rounds: Sequence[Arrangement], code: Code) -> list[int]:
    """Return the numbers of the rounds that a code cannot explain."""
    return [n for n, each in enumerate(rounds, 1) if not code.signals(*each)]


def _search(rounds: Sequence[Arrangement]) -> Iterator[Convention]:
    """Try every way to sort and to place the key. The rounds then dictate the orders."""
    for suits, ace, sort, key in product(permutations("CDHS"), ACES, SORTS, KEYS):
        base = Convention("".join(suits), ace, sort, key)
        known = _orders_seen(rounds, base)
        if known is None:
            continue
        for unseen in permutations(order for order in ORDERS if order not in known.values()):
            rest = iter(unseen)
            orders = tuple(known.get(steps) or next(rest) for steps in range(1, MOST_STEPS + 1))
            yield replace(base, orders=orders)


def _orders_seen(rounds: Sequence[Arrangement], base: Convention) -> dict[int, str] | None:
    """Return the order used for each number of steps, or None if the rounds contradict `base`."""
    seen: dict[int, str] = {}
    for shown, hidden in rounds:
        key, others = base.split(shown)
        steps, order = key.steps_to(hidden), base.order(others)
        if key.suit != hidden.suit or steps > MOST_STEPS or seen.setdefault(steps, order) != order:
            return None
    return seen if len(set(seen.values())) == len(seen) else None


def _most_telling_hand(candidates: Sequence[Convention]) -> tuple[Card, ...]:
    chance = random.Random(0)
    sample = chance.sample(candidates, min(len(candidates), CONVENTIONS_TRIED))
    hands: list[tuple[Card, ...]] = []
    while len(hands) < HANDS_TRIED:
        # A few ranks only, so that ties and aces come up.
        ranks = {ACE, *chance.sample(range(2, 14), chance.randint(1, 4))}
        hand = tuple(chance.sample([card for card in DECK if card.rank in ranks], ROW + 1))
        if len(_rows(hand, sample[0])) == 1:
            hands.append(hand)
    return min(hands, key=lambda hand: _confusion(hand, sample))


def _confusion(hand: Sequence[Card], conventions: Sequence[Convention]) -> int:
    """Count the ordered pairs of conventions that arrange a hand alike."""
    rows = Counter(_rows(hand, convention)[0] for convention in conventions)
    return sum(count * count for count in rows.values())


def _rows(hand: Sequence[Card], convention: Convention) -> list[tuple[Card, ...]]:
    """Return the rows that hide a hand's last card."""
    return [shown for shown, hidden in arrangements(hand, convention) if hidden == hand[-1]]
