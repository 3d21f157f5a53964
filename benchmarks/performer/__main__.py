"""Try the dialogue with a simulated performer, who is always heard perfectly."""

import argparse

from .performer import perform
from .report import BY_KIND, FAILURES, story, tables, tally
from .wordings import SETS


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.performer", description=__doc__)
    parser.add_argument("--rounds", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--wordings", choices=SETS, default="practice")
    parser.add_argument("--failures", type=int, default=0, metavar="N", help="print N dialogues")
    parser.add_argument("--sort", choices=FAILURES, default="wrong", help="which failures")
    parser.add_argument("--kind", choices=BY_KIND, help="only failures with this kind of talk")
    parser.add_argument("--never-object", action="store_true", help="let any read-back stand")
    options = parser.parse_args()
    if options.rounds < 1 or options.failures < 0:
        parser.error("--rounds must be at least 1, and --failures at least 0")
    if options.failures and options.wordings == "held-out":
        parser.error("the held-out wordings are only reported; study the failures of practice")

    outcomes = list(
        perform(options.rounds, options.seed, options.wordings, not options.never_object)
    )
    failed = list(filter(FAILURES[options.sort], outcomes))
    if options.kind:
        failed = list(filter(BY_KIND[options.kind], failed))
    for outcome in failed[: options.failures]:
        print(*story(outcome), sep="\n")
    print(f"{options.rounds:,} rounds, seed {options.seed}, {options.wordings} wordings\n")
    print(*tables(tally(outcomes)), sep="\n")


if __name__ == "__main__":
    main()
