"""Measure any card at any number on scripts of whole performances, heard as text."""

import argparse
from collections import Counter
from pathlib import Path

from fifthcard_grammars.language import ENGLISH, codes, language

from ..shows.__main__ import WAYS
from ..shows.scripts import read
from ..shows.ways import Way
from .judge import Judged, Outcome, judged
from .scripts import scripts


def story(each: Judged) -> str:
    lines = [(breath.start, f"{breath.speaker} {breath.text}") for breath in each.breaths]
    lines += [
        (event["t"], f"  -> {event['event']} {event.get('card')} {event.get('position')}")
        for event in each.events
    ]
    script, show = each.script, each.show
    heading = f"{each.outcome}: {script.file} {script.number} {show.card} {show.number}"
    return "\n".join((heading, *(f"{t:7.1f} {text}" for t, text in sorted(lines))))


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.any_card", description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="default: the held-out shows")
    parser.add_argument("--language", choices=codes(drafts=True), default=ENGLISH)
    parser.add_argument("--deals", type=int, default=10)
    parser.add_argument("--ways", nargs="+", type=Way, choices=WAYS, default=WAYS)
    parser.add_argument("--fitted", action="store_true", help="the shows that it was fitted to")
    parser.add_argument("--failures", action="store_true", help="print each show that is not right")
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

    columns = ["Words", "Runs", *(each.capitalize() for each in Outcome)]
    columns += ["With a stray cut", "Closed in the deal", "Spoke in public"]
    print("|", " | ".join(columns), "|\n" + "|---" * len(columns) + "|")
    for way in options.ways:
        runs = list(judged(shows, way, range(options.deals), options.language))
        if options.failures:
            print(*(story(each) for each in runs if each.outcome is not Outcome.RIGHT), sep="\n")
        right, *others = map(Counter(each.outcome for each in runs).__getitem__, Outcome)
        cells = [way, len(runs), f"{right / len(runs):.1%}", *others]
        cells.append(sum(each.has_stray_cut for each in runs))
        cells.append(sum(each.closed_in_the_deal for each in runs))
        cells.append(sum(each.spoke_in_public for each in runs))
        print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
