"""Spoken rounds in each language, through the closed loop in the club, with Parakeet alone."""

import argparse
from collections import Counter
from dataclasses import asdict
from itertools import product
from pathlib import Path

import msgspec
from tqdm import tqdm

from fifthcard_grammars.language import ENGLISH, codes, language

from .closed_loop import Ending, Performer
from .scripts import phrasebook

RESULTS = Path(__file__).with_name("results") / "languages"
TUNED_FROM = 1000  # So that the rounds that are tuned on are never those that are reported.
COLUMNS = ("Right at once", "After a read-back", "After questions", "Given up", "Wrong")


def play(code: str, number: int) -> Ending:
    voices = phrasebook(code).voices
    ending = Ending(number, "club", voices[number % len(voices)], code)
    return Performer(ending, ("parakeet",)).perform()


def outcome(ending: Ending) -> str:
    at_once, read_back, questions, given_up, wrong = COLUMNS
    if not ending.right:
        return given_up if ending.right is None else wrong
    if ending.questions:
        return questions
    return read_back if ending.read_back else at_once


def keep(code: str, endings: list[Ending]) -> None:
    """Write a line a round, without the stories, which whoever tunes must not read."""
    RESULTS.mkdir(parents=True, exist_ok=True)
    rows = ({key: v for key, v in asdict(each).items() if key != "story"} for each in endings)
    (RESULTS / f"{code}.jsonl").write_bytes(msgspec.json.Encoder().encode_lines(rows))


def kept(code: str) -> list[Ending]:
    path = RESULTS / f"{code}.jsonl"
    return msgspec.json.Decoder(Ending).decode_lines(path.read_bytes()) if path.is_file() else []


def table(results: dict[str, list[Ending]]) -> str:
    rows: list[tuple[str, ...]] = [("Language", "Rounds", *COLUMNS, "Wrong rows read back")]
    rows.append(("---",) * len(rows[0]))
    for code, endings in results.items():
        counts, objections = Counter(map(outcome, endings)), sum(e.objected for e in endings)
        figures = (len(endings), *(counts[column] for column in COLUMNS), objections)
        rows.append((language(code).name, *map(str, figures)))
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def main() -> None:
    others = [code for code in codes() if code != ENGLISH]
    parser = argparse.ArgumentParser("python -m benchmarks.languages", description=__doc__)
    parser.add_argument("--languages", nargs="+", default=others, metavar="CODE")
    parser.add_argument("--rounds", type=int, default=100, help="in each language")
    parser.add_argument("--tune", action="store_true", help="other rounds, with their failures")
    parser.add_argument("--kept", action="store_true", help="print the last results, and run none")
    parser.add_argument("--resume", action="store_true", help="carry on from the last results")
    options = parser.parse_args()
    if options.kept:
        print(table({code: kept(code) for code in options.languages}))
        return
    first = TUNED_FROM if options.tune else 0
    resumed = options.resume and not options.tune
    results = {code: kept(code) if resumed else [] for code in options.languages}
    every = product(range(first, first + options.rounds), options.languages)
    rounds = [(number, code) for number, code in every if number >= len(results[code])]
    for number, code in tqdm(rounds, disable=None, leave=False):
        results[code].append(ending := play(code, number))
        if not options.tune:
            keep(code, results[code])  # A run that is cut short is not lost.
        elif outcome(ending) != COLUMNS[0]:
            print(f"\n{code} {number}, {ending.voice}", *ending.story, sep="\n  ", flush=True)
    print(table(results))


if __name__ == "__main__":
    main()
