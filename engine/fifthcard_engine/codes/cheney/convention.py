"""Cheney's trick as a code: its course, its crib, and the conventions that have names."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...cards import ACE, KING, Card, Suit
from ...skills import Skill
from ..code import Code, Unit, Worked
from ..figures import BesideClock, Crib, Heading
from ..rows import Coin, Secret, Slip
from ..text import Fields, InWords, Joined, RankSign, Sentences, Text, heights, text
from . import slips
from .agreement import MOST_STEPS, Agreement, arrangements, hidden_card
from .working import Counting

_STEPS = tuple(f"plus-{n + 1}" for n in range(MOST_STEPS))


@dataclass(frozen=True, slots=True)
class Convention(Agreement, Code):
    endings = ("",)
    hiding_slip = Slip.WRONG_OF_PAIR
    units = (
        Unit(Skill.PAIR, 8, ("pair",)),
        Unit(Skill.CLOCK, 6, ("clock", "wrap")),
        Unit(Skill.HIDE, 6, ("hide", "wrap")),
        Unit(Skill.SORT, 10, ("sort", "tie", "ace")),
        Unit(Skill.NUMBER, 8, _STEPS),
        Unit(Skill.ORDER, 12, _STEPS),
        Unit(Skill.READ, 10, (*_STEPS, "tie", "ace", "wrap"), show_seconds=5),
        Unit(Skill.ARRANGE, 20, (*_STEPS, "tie", "ace", "wrap"), show_seconds=15),
        Unit(Skill.DECK, 20, show_seconds=20),
    )

    def decode(self, row: Sequence[Card]) -> Secret:
        return Secret(hidden_card(row, self))

    def working(self, row: Sequence[Card]) -> Counting:
        return Counting(tuple(row), hidden_card(row, self), *self.split(row), self)

    def rows(self, hand: Sequence[Card], coin: Coin | None = None) -> list[tuple[Card, ...]]:
        return [each.shown for each in arrangements(hand, self)]

    def arranging_slips(self, row: Sequence[Card], meant: Secret) -> list[Slip]:
        return slips.arranging_slips(row, meant.card, self)

    def reading_slip(self, row: Sequence[Card], named: Secret) -> Slip:
        return slips.reading_slip(row, named.card, self)

    def counted_start(self, row: Sequence[Card], card: Card) -> bool:
        key, others = self.split(row)
        return key.advanced(self.steps(others) - 1) == card

    def correction(self, row: Sequence[Card], meant: Secret) -> Worked[Card]:
        key, hidden = self.split(row)[0], meant.card
        turned = self.arranging_slips(row, meant)[0] is Slip.WRONG_OF_PAIR

        def nearness(each: Counting) -> tuple[bool, ...]:
            same_pair = {each.key, each.hidden} == {key, hidden}
            return turned and each.hidden == key, each.hidden == hidden, each.key == key, same_pair

        return max(map(self.working, self.rows([*row, hidden])), key=nearness)

    @property
    def fields(self) -> Fields:
        ace, suits = Text(f"names.ends.{self.ace}"), tuple(map(Suit, self.suits))
        orders = [
            text("say.rules.order", order=heights(order), steps=InWords(steps))
            for steps, order in enumerate(self.orders, 1)
        ]
        return {
            "ace": ace,
            "sort_rule": Sentences([text(f"say.rules.{self.sort}", suits=suits, ace=ace)]),
            "order_rule": Sentences(orders),
            "key_rule": Sentences([self._key_line("say.rules.key", "say.rules.key_by_sum")]),
        }

    @property
    def summary(self) -> Text:
        return text(
            "pages.convention_rules",
            suits=self.suits,
            ace=self.fields["ace"],
            sort=Text(f"pages.{self.sort}_first"),
            key=Text("pages.key_by_sum") if self.key == "sum" else self.key,
            orders=" ".join(self.orders),
        )

    @property
    def crib(self) -> Crib:
        ranks = sorted(range(ACE, KING + 1), key=lambda rank: self.height(Card(rank, Suit.CLUBS)))
        sorting = text(
            f"sheets.sort_by_{self.sort}",
            ranks=Joined(" ", [*map(RankSign, ranks[:3]), "…", *map(RankSign, ranks[-3:])]),
            suits=Joined(" < ", [*map(Suit, self.suits)]),
        )
        laying = self._key_line("sheets.key_at", "sheets.key_by_sum")
        orders = [(f"+{steps}", heights(order)) for steps, order in enumerate(self.orders, 1)]
        return Crib(
            arranging=[Text("sheets.find_pair"), Text("sheets.hide"), sorting, laying],
            reading=[Text("sheets.read_key"), Text("sheets.count_on")],
            exercise=Text("sheets.read_steps_instructions"),
            below=[Heading(Text("sheets.clock_and_orders")), BesideClock(orders)],
            signal=Text("sheets.steps"),
        )

    def _key_line(self, at_a_place: str, by_sum: str) -> Text:
        if self.key == "sum":
            return Text(by_sum)
        return text(at_a_place, nth=InWords(self.key, nth=True))


PRESETS = {
    "standard": Convention(),
    "puzzles": Convention(ace="high", orders=("LMH", "MLH", "LHM", "HLM", "MHL", "HML")),
    "chased": Convention(suits="CHSD"),
    "four-of-five": Convention(
        suits="CHDS", sort="suit", key=4, orders=("LMH", "LHM", "MLH", "HLM", "MHL", "HML")
    ),
}
