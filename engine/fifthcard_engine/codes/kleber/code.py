"""Kleber's code for cards, for a deck of numbers, and with a tossed coin as well."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import ClassVar

from ...cards import Card
from ...skills import Skill
from ..code import Code, Method, Unit
from ..figures import Crib
from ..rows import HAND, ROW, Coin, PastTheDeck, Secret, Slip, require_distinct
from .crib import crib_for_cards, crib_for_numbers
from .sums import NUMBERED, NUMBERS, Order, Orders, hide, read, signals_in
from .working import Reckoning

EVERY_ORDER: Orders = {None: tuple(permutations(range(ROW)))}
LARGEST_DECK = HAND * len(EVERY_ORDER[None]) + ROW
_SIGNALS = tuple(f"signal-{n}" for n in signals_in(len(NUMBERED)))


@dataclass(frozen=True, slots=True)
class KleberOnNumbers(Method[int]):
    size: int

    @property
    def deck(self) -> tuple[int, ...]:
        return tuple(range(1, self.size + 1))

    @property
    def example(self) -> tuple[int, ...]:
        return 3, 17, 31, 48, self.size

    @property
    def crib(self) -> Crib:
        return crib_for_numbers(EVERY_ORDER, self.size)

    def working(self, row: Sequence[int]) -> Reckoning[int]:
        """Every row gives a number, which may lie beyond a deck that is not the largest."""
        sums = read(row, EVERY_ORDER)
        return Reckoning(sums.row, sums.hidden, sums, EVERY_ORDER, self.size)

    def rows(self, hand: Sequence[int], coin: Coin | None = None) -> list[tuple[int, ...]]:
        return [hide(hand, EVERY_ORDER).row]


@dataclass(frozen=True, slots=True)
class Kleber(Code):
    orders: ClassVar[Orders] = EVERY_ORDER
    endings: ClassVar[tuple[str, ...]] = ("_kleber", "")
    units = (
        Unit(Skill.VALUE, 5, ("value",)),
        Unit(Skill.SORT, 15, ("sort",)),
        Unit(Skill.HIDE, 30, ("hide",)),
        Unit(Skill.NUMBER, 15, _SIGNALS),
        Unit(Skill.ORDER, 20, _SIGNALS),
        Unit(Skill.READ, 40, (*_SIGNALS, "joker"), show_seconds=20),
        Unit(Skill.ARRANGE, 60, (*_SIGNALS, "joker"), show_seconds=40),
        Unit(Skill.DECK, 45, show_seconds=45),
    )

    @property
    def deck(self) -> tuple[Card, ...]:
        return NUMBERED

    @property
    def on_numbers(self) -> Mapping[int, Method[int]]:
        return {size: KleberOnNumbers(size) for size in range(len(NUMBERED) + 1, LARGEST_DECK + 1)}

    @property
    def crib(self) -> Crib:
        return crib_for_cards(self.orders)

    def working(self, row: Sequence[Card]) -> Reckoning[Card]:
        require_distinct(row, ROW)
        sums = read(_numbers(row), self.orders)
        if (hidden := sums.hidden) > len(NUMBERED):
            raise PastTheDeck(row, row[0])
        return Reckoning(tuple(row), NUMBERED[hidden - 1], sums, self.orders, len(NUMBERED))

    def rows(self, hand: Sequence[Card], coin: Coin | None = None) -> list[tuple[Card, ...]]:
        require_distinct(hand, HAND)
        sides = [coin] if coin in self.coins else self.coins
        rows = (hide(_numbers(hand), self.orders, side).row for side in sides)
        return [tuple(NUMBERED[number - 1] for number in row) for row in rows]

    def arranging_slips(self, row: Sequence[Card], meant: Secret) -> list[Slip]:
        laid, hand = read(_numbers(row), self.orders), _numbers([*row, meant.card])
        right = hide(hand, self.orders, meant.coin or laid.coin)
        if right.hidden != hand[-1]:
            from_one = sorted(hand)[right.below - 1] == hand[-1]
            return [Slip.FROM_ONE if from_one else Slip.WRONG_HIDDEN]
        if laid.signal == right.signal:
            return [Slip.COIN]
        if _order_by_rank(row) == right.order:
            return [Slip.BY_RANK]
        moved = sum(mine != other for mine, other in zip(laid.row, right.row, strict=True))
        return [Slip.SWAPPED if moved == 2 else Slip.SIGNAL]

    def reading_slip(self, row: Sequence[Card], named: Secret) -> Slip:
        right, number = read(_numbers(row), self.orders), NUMBERS[named.card]
        if number == right.hidden:
            return Slip.COIN
        if right.place <= number < right.hidden:
            return Slip.NOT_STRUCK
        signal, extra = divmod(number - sum(shown < number for shown in right.row) - 1, HAND)
        if extra + 1 != right.extra:
            return Slip.REMAINDER if signal == right.signal else Slip.COUNT
        by_rank = read(_order_by_rank(row), self.orders)
        return Slip.BY_RANK if by_rank.signal == signal else Slip.SIGNAL


def _with_lowest_at(*places: int) -> tuple[Order, ...]:
    """The other three cards signal 0 to 5, and the lowest card's later place adds 6."""
    return tuple((*rest[:at], 0, *rest[at:]) for at in places for rest in permutations((1, 2, 3)))


@dataclass(frozen=True, slots=True)
class KleberWithCoin(Kleber):
    """The idea is credited to Elwyn Berlekamp."""

    coins = tuple(Coin)
    endings = ("_coin", *Kleber.endings)
    orders: ClassVar[Orders] = {
        Coin.HEADS: _with_lowest_at(0, 1),
        Coin.TAILS: _with_lowest_at(2, 3),
    }

    @property
    def on_numbers(self) -> Mapping[int, Method[int]]:
        return {}


def _order_by_rank(row: Sequence[Card]) -> Order:
    """Return the order that is seen by someone who sorts as for Cheney's trick."""
    return tuple(map(sorted(row).index, row))


def _numbers(cards: Sequence[Card]) -> list[int]:
    return [NUMBERS[card] for card in cards]
