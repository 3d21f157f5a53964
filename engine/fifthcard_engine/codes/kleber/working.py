"""One row of Kleber's code, step by step, with cards or with bare numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ...cards import JOKERS, Card
from ...skills import Task
from ..code import AnyFace, Exercise, Worked
from ..figures import Picture, SignalTable, Slide, Spread
from ..rows import HAND, Coin
from ..text import Fields, InWords, Joined, Text, heights, text
from .sums import NUMBERS, Orders, Sums, order_of, signals_in, written

SIDED = ("read", "arrange", "order", "lay")  # These lines have another wording for a coin.


@dataclass(frozen=True)
class Reckoning(Worked[AnyFace]):
    table = "say.reckoning"
    shown: tuple[AnyFace, ...]
    hidden: AnyFace
    sums: Sums
    orders: Orders = field(compare=False)
    deck_size: int

    @property
    def signal(self) -> str:
        return str(self.sums.signal)

    @property
    def coin(self) -> Coin | None:
        return self.sums.coin

    @property
    def topics(self) -> tuple[str, ...]:
        signal = f"signal-{self.sums.signal}"
        return (signal, "joker") if {*self.shown, self.hidden} & {*JOKERS} else (signal,)

    @property
    def fields(self) -> Fields:
        sums = self.sums
        hand = tuple(sorted([*sums.row, sums.hidden]))
        numbered = text("names.numbered", number=sums.hidden, card=self.hidden)
        return {
            **self._fields_of_the_order(),
            "row": self.shown,
            "hidden": self.hidden,
            "named": numbered if self._has_cards else sums.hidden,
            "number": sums.hidden,
            "numbers": sums.row,
            "row_added": Joined(" + ", sums.row),
            "sum": sum(sums.row),
            "multiple": sum(sums.row) + sums.extra,
            "hand": hand,
            "hand_added": Joined(" + ", hand),
            "hand_sum": sum(hand),
            "fives": sum(hand) // HAND,
            "signal": sums.signal,
            "written": written(sums.order),
            "extra": sums.extra,
            "place": sums.place,
            "reduced": sums.place - 1,
            "left_over": (sums.place - 1) % HAND,
            "below": sums.below,
            "skipped": hand[: sums.below] or Text("say.kleber_lesson.none"),
        }

    @property
    def reading(self) -> Sequence[str]:
        steps = ("order", "extra", "place", "strike")
        return ("numbers", *steps) if self._has_cards else steps

    @property
    def arranging(self) -> Sequence[str]:
        return "sort", "choose", "signal", "lay", "row"

    @property
    def slides(self) -> list[Slide]:
        row, hidden, sums = self.shown, self.hidden, self.sums
        number_of = dict(zip([*row, hidden], [*sums.row, sums.hidden], strict=True))
        hand = sorted(number_of, key=number_of.__getitem__)
        numbers = number_of if self._has_cards else {}
        counted = {face: text("pages.counted", count=count) for count, face in enumerate(hand)}
        in_order = Spread(row, dict(zip(row, written(sums.order), strict=True)))
        pictures: dict[str, list[Picture]] = {
            "sort": [Spread(hand, numbers)],
            "choose": [Spread(hand, counted, faded=row)],
            "signal": [Spread([hidden], numbers)],
            "lay": [in_order, self._signal_table()],
            "row": [Spread([*row, hidden], {hidden: Text("pages.hidden")}, faded=[hidden])],
            "order": [in_order, self._signal_table()],
            "place": [Spread(row, numbers)],
            "strike": [Spread([*row, hidden], numbers, faded=row)],
        }
        rules = {"sort": [Text("pages.rule_numbers")]} if self._has_cards else {}
        return [
            Slide(self._line_in("say.kleber_lesson", step), pictures[step], rules.get(step, ()))
            for step in pictures
        ]

    def line(self, name: str) -> Text:
        return self._line_in(self.table, name)

    def exercises(self: "Reckoning[Card]", hand: Sequence[Card]) -> Mapping[Task, Exercise]:
        hidden, signal = self.hidden, self.sums.signal
        others = tuple(card for card in hand if card != hidden)
        return {
            Task.VALUE: Exercise((hidden,), self.sums.hidden),
            Task.SORT: Exercise(others, tuple(sorted(others, key=NUMBERS.__getitem__))),
            Task.HIDE: Exercise(tuple(hand), (hidden,)),
            Task.NUMBER: Exercise(self.shown, signal),
            Task.ORDER: Exercise(others, self.shown, signal, self.coin),
        }

    @property
    def _has_cards(self) -> bool:
        return isinstance(self.hidden, Card)

    def _line_in(self, table: str, name: str) -> Text:
        ending = "_with_coin" if self.coin and name in SIDED else ""
        return Text(f"{table}.{name}{ending}", self.fields)

    def _fields_of_the_order(self) -> Fields:
        order, (sixes, rest) = self.sums.order, divmod(self.sums.signal, 6)
        if not self.coin:
            return {"first": sixes, "second": rest // 2, "third": rest % 2}
        others = order_of([height for height in order if height])
        return {
            "coin": Text(f"names.coins.{self.coin}"),
            "lowest_nth": InWords(order.index(0) + 1, nth=True),
            "order": heights("".join("LMH"[height] for height in others)),
            "sixes": 6 * sixes,
            "rest": rest,
        }

    def _signal_table(self) -> SignalTable:
        sides = [Text(f"names.coins.{coin}" if coin else "pages.order") for coin in self.orders]
        rows = [
            [signal, *(written(orders[signal]) for orders in self.orders.values())]
            for signal in signals_in(self.deck_size)
        ]
        chosen = self.sums.signal, list(self.orders).index(self.coin) + 1
        return SignalTable([Text("pages.signal"), *sides], rows, chosen)
