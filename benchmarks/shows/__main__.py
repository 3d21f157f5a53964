"""Measure the show on scripts of whole performances, heard as text. Nobody answers a question."""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product
from pathlib import Path
from random import Random

from fifthcard_grammars.language import ENGLISH, codes, language

from ..performer.product import Fields
from .judge import Outcome, Timed, outcome, performed, rules_of, story, timed
from .scripts import Script, dealt, read, scripts
from .ways import Way

WAYS = (Way.WRITTEN, Way.SPOKEN, Way.VOSK)
Judged = tuple[Script, Timed, list[Fields], Outcome]


def judged(
    shows: Iterable[Script], way: Way, deals: Iterable[int], code: str = ENGLISH
) -> Iterator[Judged]:
    for deal, script in product(deals, shows):
        rng = Random(f"measure {deal} {script.file} {script.number}")
        rounds = timed(dealt(script, language(code), rng))
        events = performed(replace(rules_of(script), language=code), rounds, way)
        for this in rounds:
            yield script, this, events, outcome(this, events, "hold" in script.options)


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.shows", description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="default: the held-out shows")
    parser.add_argument("--language", choices=codes(drafts=True), default=ENGLISH)
    parser.add_argument("--deals", type=int, default=3)
    parser.add_argument("--ways", nargs="+", type=Way, choices=WAYS, default=WAYS)
    parser.add_argument("--fitted", action="store_true", help="the shows that it was fitted to")
    parser.add_argument(
        "--failures", action="store_true", help="print each round that is not clean"
    )
    options = parser.parse_args()
    if options.failures and not (options.fitted or options.files):
        parser.error("the held-out shows are only reported; study the failures of --fitted")
    own = (
        s
        for s in scripts(language(options.language))
        if s.held_out != options.fitted and not s.is_drill
    )
    shows = [script for path in options.files for script in read(path)] or list(own)
    if not shows:
        parser.error("there are no such scripts")

    print("| Words | Shows | Rounds |", " | ".join(o.capitalize() for o in Outcome), "|")
    print("|---" * (3 + len(Outcome)) + "|")
    for way in options.ways:
        counts: dict[str, Counter[Outcome]] = defaultdict(Counter)
        for script, this, events, result in judged(
            shows, way, range(options.deals), options.language
        ):
            for group in ("all", " and ".join(sorted(script.options)) or "plain"):
                counts[group][result] += 1
            if options.failures and result is not Outcome.CLEAN:
                print(f"{result}: {story(script, this, events)}")
        for group, count in sorted(counts.items()):
            clean, *others = (count[each] for each in Outcome)
            cells = (way, group, count.total(), f"{clean / count.total():.1%}", *others)
            print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
