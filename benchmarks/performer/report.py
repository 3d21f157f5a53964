"""Counting the outcomes, by the sort of round and by the kind of talk in it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import astuple, dataclass

from .performer import Outcome
from .script import KINDS

LONG_PAUSE = 3.0
HEADINGS = (
    *("Rounds", "Wrong", "Silent", "Right with no question", "At once", "Read back"),
    *("Spoke out of turn", "Revealed again"),
)
Test = Callable[[Outcome], bool]


@dataclass(frozen=True)
class Tally:
    """Numbers of rounds."""

    rounds: int
    wrong: int  # Another card was revealed.
    silent: int  # Nothing was revealed before the performer gave up.
    unasked: int  # Right with no question. A read-back is not a question.
    at_once: int  # Right within a second, with no question or read-back.
    read_back: int
    out_of_turn: int  # It asked or read back between the reveal and the next round.
    again: int  # It took a recap of the bare row for a new round.

    @classmethod
    def of(cls, outcomes: Sequence[Outcome]) -> "Tally":
        return cls(
            rounds=len(outcomes),
            wrong=sum(each.wrong for each in outcomes),
            silent=sum(each.silent for each in outcomes),
            unasked=sum(each.unasked for each in outcomes),
            at_once=sum(each.at_once for each in outcomes),
            read_back=sum(each.read_backs > 0 for each in outcomes),
            out_of_turn=sum(each.out_of_turn > 0 for each in outcomes),
            again=sum(each.right and len(each.reveals) > 1 for each in outcomes),
        )


def _simple(outcome: Outcome) -> bool:
    return outcome.script.sort in ("plain", "linked")


def _slow(outcome: Outcome) -> bool:
    return any(breath.pause > LONG_PAUSE for breath in outcome.script.breaths)


def _left_over(outcome: Outcome) -> bool:
    last = outcome.before
    return last is not None and outcome.script.row[0] in (*last.row, last.hidden)


def _ordinary(outcome: Outcome) -> bool:
    return _simple(outcome) and not _slow(outcome) and not _left_over(outcome)


def _after_sequel(outcome: Outcome) -> bool:
    return bool(outcome.before and outcome.before.sequel)


def _has(kind: str) -> Test:
    return lambda outcome: kind in (*outcome.script.kinds, outcome.script.sequel)


# A round has one sort. With a correction it is not counted as patter, and with part of a card or
# a joker it is neither, since it may need a question.
GROUPS: dict[str, Test] = {
    "all": lambda _: True,
    "plain and linked": _simple,
    "plain and linked, long pause": lambda each: _simple(each) and _slow(each),
    "plain and linked, first card from last round": lambda each: _simple(each) and _left_over(each),
    "plain and linked, the rest": _ordinary,
    "plain and linked, the rest, after a recap or miss": lambda each: (
        _ordinary(each) and _after_sequel(each)
    ),
    "with patter": lambda each: each.script.sort == "patter",
    "with a correction": lambda each: each.script.sort == "correction",
    "with part of a card or a joker": lambda each: each.script.sort == "incomplete",
}
BY_KIND: dict[str, Test] = {
    "plain": lambda each: each.script.sort == "plain",
    "linked": lambda each: each.script.sort == "linked",
    **{kind: _has(kind) for kind in (*KINDS, "recap", "miss")},
}
FAILURES: dict[str, Test] = {
    "wrong": lambda each: each.wrong,
    "silent": lambda each: each.silent,
    "asked": lambda each: each.questions > 0 and each.script.sort != "incomplete",
    "late": lambda each: _ordinary(each) and not each.at_once,
    "out-of-turn": lambda each: each.out_of_turn > 0,
}


def tally(outcomes: Sequence[Outcome]) -> dict[str, Tally]:
    tests = GROUPS | BY_KIND
    return {name: Tally.of(list(filter(test, outcomes))) for name, test in tests.items()}


def tables(tallies: dict[str, Tally]) -> Iterator[str]:
    for title, names in (("Sort of round", GROUPS), ("Kind of talk (rounds mix them)", BY_KIND)):
        yield f"| {title} | {' | '.join(HEADINGS)} |"
        yield "|---" * (len(HEADINGS) + 1) + "|"
        for name in names:
            rounds, *counts = astuple(tallies[name])
            cells = (f"{count} ({count / rounds:.1%})" if count else "0" for count in counts)
            yield f"| {name} | {rounds} | {' | '.join(cells)} |"
        yield ""


def story(outcome: Outcome) -> Iterator[str]:
    script, last = outcome.script, outcome.before
    row, kinds = " ".join(map(str, script.row)), ", ".join(sorted(script.kinds)) or "plain"
    yield f"Round {outcome.number}: {row} hides {script.hidden} ({kinds})"
    if last:
        yield f"  The last round: {' '.join(map(str, last.row))} hid {last.hidden}"
        yield from (f"    then > {breath.words}" for breath in last.afterwards)
    yield from outcome.dialogue
    yield ""
