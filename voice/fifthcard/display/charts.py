"""Practice history as a small chart, or as JSON."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import asdict
from datetime import date

from rich.text import Text

from fifthcard_engine.coach.progress import RECENT, Attempt, Tally, tally, weak_spots
from fifthcard_grammars.language import language

from ..files.history import Entry
from .jsonlines import emit
from .terminal import console, show

DAYS, SPOTS, WIDTH = 14, 5, 20


def show_progress(entries: Sequence[Entry]) -> None:
    if not entries:
        show("No practice yet. Start with `fifthcard practice`.")
        return
    attempts = [entry.attempt for entry in entries]
    _chart("By day", list(_days(entries).items())[-DAYS:])
    _chart("By drill", list(_drills(attempts).items()))
    names = language().names["topics"]
    _chart(
        "Weak spots",
        [(names.get(topic, topic), own) for topic, own in weak_spots(attempts)[:SPOTS]],
    )
    if slips := _slips(attempts):
        show("Recent slips: " + ", ".join(f"{slip} {count}" for slip, count in slips.items()))
    whole = tally(attempts)
    show(
        f"{whole.right} of {whole.answered} right. Streak {whole.streak}, best {whole.best_streak}."
    )


def emit_progress(entries: Sequence[Entry]) -> None:
    attempts = [entry.attempt for entry in entries]
    emit(
        _fields(tally(attempts))
        | {
            "days": {day: _fields(own) for day, own in _days(entries).items()},
            "drills": {drill: _fields(own) for drill, own in _drills(attempts).items()},
            "weak_spots": {topic: _fields(own) for topic, own in weak_spots(attempts)},
            "slips": _slips(attempts),
        }
    )


def _chart(title: str, rows: list[tuple[str, Tally]]) -> None:
    full, empty = "█·" if console().encoding.startswith("utf") else "#."
    if rows:
        show(title, style="bold")
    for label, own in rows:
        accuracy = own.accuracy or 0.0
        lit = round(WIDTH * accuracy)
        bar = Text(full * lit + empty * (WIDTH - lit), "green" if accuracy >= 0.9 else "yellow")
        time = "" if own.median_seconds is None else f"  {own.median_seconds:.1f} s"
        show(f"  {label:22}", bar, f" {accuracy:4.0%} of {own.answered}{time}")


def _days(entries: Sequence[Entry]) -> dict[str, Tally]:
    days: dict[str, list[Attempt]] = defaultdict(list)
    for at, attempt in entries:
        days[date.fromtimestamp(at).isoformat()].append(attempt)
    return {day: tally(days[day]) for day in sorted(days)}


def _drills(attempts: Sequence[Attempt]) -> dict[str, Tally]:
    drills = dict.fromkeys(each.drill for each in attempts)
    return {drill: tally([each for each in attempts if each.drill is drill]) for drill in drills}


def _slips(attempts: Sequence[Attempt]) -> dict[str, int]:
    return dict(Counter(each.slip for each in attempts[-RECENT:] if each.slip).most_common())


def _fields(own: Tally) -> dict[str, object]:
    return asdict(own) | {"accuracy": own.accuracy}
