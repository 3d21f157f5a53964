"""A review in the terminal, or as JSON."""

from ..jsonlines import codes, emit
from ..terminal import drawn, show
from .account import Evening, Moment, Note, Words, clock, other_hearings

STYLES = {"said": "cyan", "reveal": "bold", "ignored": "dim", "fault": "bold red", "miss": "red"}
STYLES |= dict.fromkeys(("unsure", "wait", "ask", "read_back", "near_miss"), "yellow")


def print_review(evening: Evening) -> None:
    word = evening.word
    times = (clock(moment.t) for _, each in evening.rounds() for moment in each.moments)
    margin = max(map(len, times), default=0) + 2
    for number, account in enumerate(evening.shows, 1):
        if len(evening.shows) > 1:
            show(word("show", number=number), "\n", style="bold underline")
        for each in account.rounds:
            show(each.heading(word), style="bold")
            for moment in each.moments:
                _print_moment(word, moment, margin)
            show()
    show(word.table("summary")["title"], style="bold")
    totals = dict(evening.summary())
    for label, figure in totals.items():
        show(f"  {label:{max(map(len, totals))}}  {figure}")
    if marred := [f"\n  {text}" for _, text in evening.worth_a_look()]:
        show("\n" + word.table("summary")["look"], style="bold")
        show("".join(marred)[1:])


def _print_moment(word: Words, moment: Moment, margin: int) -> None:
    time, blank = clock(moment.t).rjust(margin), " " * margin
    if moment.text:
        show(f"{time}  {moment.text}")
        time = blank
    for text in other_hearings(word, moment):
        show(f"{blank}  {text}", style="dim")
    for note in moment.notes:
        show(f"{time}    {note.text}", style=STYLES.get(note.kind, ""))
        time = blank
        for row, share, meaning in note.rivals:
            show(
                f"{blank}    {word.percent(share):>8}  ",
                drawn(row),
                f"  {meaning}" if row else meaning,
            )


def emit_review(evening: Evening) -> None:
    for number, each in evening.rounds():
        place = {"t": each.t, "show": number, "number": each.number, "trick": each.trick}
        outcome = {"card": each.card and str(each.card), "marks": each.marks}
        emit({"event": "round", **place, **outcome, "moments": [*map(_moment, each.moments)]})
    emit({"event": "summary", "t": None, **evening.totals()})


def _moment(moment: Moment) -> dict[str, object]:
    notes = [*map(_note, moment.notes)]
    return {"t": moment.t, "text": moment.text, "heard": moment.alternatives, "notes": notes}


def _note(note: Note) -> dict[str, object]:
    rivals = [{"row": codes(row), "share": share, "text": text} for row, share, text in note.rivals]
    return {"kind": note.kind, "text": note.text, "share": note.share, "rivals": rivals}
