"""Spoken rounds in each language, through the closed loop in the club, with Parakeet alone."""

import argparse
from collections import Counter
from dataclasses import asdict
from pathlib import Path

import msgspec

from fifthcard_grammars.language import ENGLISH, codes, language

from .closed_loop import Ending, Performer
from .scripts import phrasebook
from .workers import in_parallel

RESULTS = Path(__file__).with_name("results") / "languages"
REPORTED, TUNED_FROM = 100, 1000  # The rounds that are tuned on have other numbers.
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
    return msgspec.json.Decoder(Ending).decode_lines((RESULTS / f"{code}.jsonl").read_bytes())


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
    parser.add_argument("--tune", type=int, metavar="N", help="N other rounds, with their failures")
    parser.add_argument("--kept", action="store_true", help="print the last results, and run none")
    parser.add_argument("--jobs", type=int, help="by default, one for each core")
    options = parser.parse_args()
    numbers = range(TUNED_FROM, TUNED_FROM + options.tune) if options.tune else range(REPORTED)
    results = {}
    for code in options.languages:
        if options.kept:
            results[code] = kept(code)
            continue
        endings = results[code] = in_parallel(play, [(code, n) for n in numbers], options.jobs)
        if not options.tune:
            keep(code, endings)
        for each in endings if options.tune else ():
            if outcome(each) != COLUMNS[0]:
                print(f"\n{code} {each.number}, {each.voice}", *each.story, sep="\n  ")
    print(table(results))


if __name__ == "__main__":
    main()
