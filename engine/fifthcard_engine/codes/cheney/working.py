"""One row of Cheney's trick, step by step."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from ...cards import ACE, Card, Suit
from ...skills import Task
from ..code import Exercise, Worked
from ..figures import ClockCount, Picture, Slide, Spread, StepTable
from ..rows import ROW
from ..text import Fields, InWords, Joined, RankName, Text, heights, text
from .agreement import Agreement


@dataclass(frozen=True, slots=True)
class Counting(Worked[Card]):
    table = "say.working"
    shown: tuple[Card, ...]
    hidden: Card
    key: Card
    others: tuple[Card, ...]  # As they lie.
    agreed: Agreement

    @property
    def rising(self) -> tuple[Card, ...]:
        return tuple(sorted(self.others, key=self.agreed.height))

    @property
    def steps(self) -> int:
        return self.key.steps_to(self.hidden)

    @property
    def wraps(self) -> bool:
        """Tell whether the count passes the king."""
        return self.hidden.rank < self.key.rank

    @property
    def signal(self) -> str:
        return f"+{self.steps}"

    @property
    def topics(self) -> tuple[str, ...]:
        ranks = [card.rank for card in self.others]
        traps = {"tie": len(set(ranks)) < len(ranks), "ace": ACE in ranks, "wrap": self.wraps}
        return (f"plus-{self.steps}", *(trap for trap, present in traps.items() if present))

    @property
    def fields(self) -> Fields:
        key = self.key
        return {
            "key": key,
            "key_rank": RankName(key.rank),
            "nth": InWords(self.shown.index(key) + 1, nth=True),
            "sum": sum(card.rank for card in self.shown),
            "suit": Text(f"names.suit.{key.suit}"),
            "suits": key.suit,
            "rising": self.rising,
            "order": heights(self.agreed.order(self.others)),
            "steps": InWords(self.steps),
            "counted": tuple(map(RankName, self._ranks_counted[1:])),
            "hidden": self.hidden,
            "hidden_rank": RankName(self.hidden.rank),
            "row": self.shown,
        }

    @property
    def reading(self) -> Sequence[str]:
        steps = ("key", "sort", "order", "count")
        return ("key_by_sum", *steps) if self.agreed.key == "sum" else steps

    @property
    def arranging(self) -> Sequence[str]:
        return "pair", "clock", "sort", "signal", "row"

    @property
    def slides(self) -> list[Slide]:
        key, hidden = self.key, self.hidden
        hand = sorted([*self.shown, hidden], key=self.agreed.height)
        captions = {key: Text("pages.key"), hidden: Text("pages.hidden")}
        captions |= zip(self.rising, heights("LMH"), strict=True)
        clock = ClockCount(self._ranks_counted)
        orders = StepTable([*map(heights, self.agreed.orders)], self.steps)
        pictures: dict[str, list[Picture]] = {
            "pair": [Spread(hand, faded=self.others)],
            "clock": [Spread([key], captions), clock, Spread([hidden], captions)],
            "sort": [Spread(self.rising, captions)],
            "signal": [Spread(self.others, captions), orders],
            "row": [Spread([*self.shown, hidden], captions, faded=[hidden])],
        }
        rules = {"sort": list(self._sorting_rules())}
        if self.wraps or key.rank == ACE:
            rules["clock"] = [Text("pages.rule_clock")]
        if self.agreed.key == "sum":
            rules["row"] = [self._key_rule()]
        return [Slide(self.line(step), pictures[step], rules.get(step, ())) for step in pictures]

    def exercises(self, hand: Sequence[Card]) -> Mapping[Task, Exercise]:
        key, hidden, steps = self.key, self.hidden, self.steps
        pair = tuple(card for card in hand if card in (key, hidden))
        others = tuple(card for card in hand if card not in pair)
        return {
            Task.PAIR: Exercise(tuple(hand), pair),
            Task.AHEAD: Exercise((key,), (hidden,), signal=steps),
            Task.GAP: Exercise((key, hidden), steps),
            Task.HIDE: Exercise(pair, (hidden,)),
            Task.SORT: Exercise(others, self.rising),
            Task.NUMBER: Exercise(self.others, steps),
            Task.ORDER: Exercise(others, self.others, signal=steps),
        }

    @property
    def _ranks_counted(self) -> list[int]:
        return [self.key.advanced(n).rank for n in range(self.steps + 1)]

    def _sorting_rules(self) -> Iterator[Text]:
        suits = tuple(map(Suit, self.agreed.suits))
        pairs = list(combinations(self.others, 2))
        if self.agreed.sort == "suit":
            yield text("pages.rule_by_suit", suits=suits)
            pairs = [(one, other) for one, other in pairs if one.suit == other.suit]
        elif any(one.rank == other.rank for one, other in pairs):
            yield text("pages.rule_tie", suits=suits)
        if any((one.rank == ACE) != (other.rank == ACE) for one, other in pairs):
            yield Text(f"pages.rule_ace_{self.agreed.ace}")

    def _key_rule(self) -> Text:
        ranks = [card.rank for card in self.shown]
        added = {"ranks": Joined(" + ", ranks), "remainder": sum(ranks) % ROW}
        return Text("pages.rule_key_by_sum", {**self.fields, **added})
