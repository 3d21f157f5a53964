"""Print the simulated performer's rounds as scripts, for the fit to learn from."""

import argparse
import re
from collections.abc import Iterator
from itertools import chain, islice
from random import Random

from fifthcard_engine import DECK, Card

from .script import INCOMPLETE, Breath, Script, Writer
from .wordings import Blanks, Wordings, spoken

SHOWS, ROUNDS_A_SHOW = 90, 4
CARD = re.compile("|".join(map(spoken, DECK)))
HALF = re.compile(r"<([^<>]+)(\.\w+)>")
HALVES = {"rank": ".rank", "suit": ".suit", "new_rank": ".rank", "new_suit": ".suit"}


class Marked(Wordings):
    """Keeps the commas, says whose half each rank and suit is, and notes the misreadings."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.misread: dict[Card, Card] = {}

    def about(self, card: Card, place: int, wrong: Card | None = None) -> Blanks:
        blanks = super().about(card, place, wrong)
        halves = {name: f"<{spoken(card)}{part}>" for name, part in HALVES.items()}
        if wrong:
            self.misread[card] = wrong
            halves |= {f"wrong_{part}": f"<{spoken(wrong)}.{part}>" for part in ("rank", "suit")}
        return {name: halves.get(name, text) for name, text in blanks.items()}

    def as_heard(self, text: str) -> str:
        return text


def rounds(wordings: Marked, rng: Random) -> Iterator[list[str]]:
    while True:
        script = Writer(wordings, rng).write()
        if not script.kinds.intersection(INCOMPLETE):
            first, *rest = script.breaths
            breaths = [Breath(rng.uniform(4, 25), first.words), *rest]
            before = _lines(breaths, script, wordings.misread)
            yield ["round", *before, "REVEAL", *_lines([*script.afterwards], script, {})]


def _lines(breaths: list[Breath], script: Script, misread: dict[Card, Card]) -> Iterator[str]:
    keys = {spoken(card): key for key, card in zip("abcd", script.row, strict=True)}
    keys |= {spoken(misread[c]): f"x{keys[spoken(c)]}" for c in script.row if c in misread}
    keys[spoken(script.hidden)] = "h"
    for breath in breaths:
        text = HALF.sub(lambda half: f"{{{keys[half[1]]}{half[2]}}}", breath.words)
        text = CARD.sub(lambda card: f"{{{keys.get(card[0], 'w')}}}", text)
        yield f"{breath.pause:.1f} P {text}"


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.performer.drills", description=__doc__)
    parser.parse_args()
    for name in ("practice", "regional"):
        written = rounds(Marked(name), Random(name))
        for _ in range(SHOWS):
            print("show", *chain(*islice(written, ROUNDS_A_SHOW)), sep="\n")


if __name__ == "__main__":
    main()
