"""Events as JSON, one object a line. These names are a contract: add to them, never change them."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any

from fifthcard_engine import events
from fifthcard_engine.coach import machine as coach
from fifthcard_engine.coach.problems import Kind, Solution
from fifthcard_engine.events import Event
from fifthcard_engine.inputs import Number
from fifthcard_engine.tricks import routine, stebbins
from fifthcard_engine.tricks.stack import Sighting
from fifthcard_grammars.replies import Audience, Line

from ..session import items
from ..session.loop import Observer

Fields = dict[str, Any]


class JsonLines(Observer):
    def __init__(self, source: str | None = None) -> None:
        self._extra = {} if source is None else {"source": source}

    def told(self, event: Event, lines: Sequence[Line]) -> None:
        emit(as_json(event, lines) | self._extra)


def emit(fields: Fields) -> None:
    print(json.dumps(fields), flush=True)


def as_json(event: Event, lines: Sequence[Line]) -> Fields:
    name, fields = _of_show(event) or _of_coach(event) or _of_tricks(event) or _of_session(event)
    whole = {"event": name} | ({} if name == "ready" else {"t": event.t}) | fields
    if lines:
        whole["say"] = " ".join(line.text for line in lines)
    if any(line.audience is Audience.SECRET for line in lines):
        whole["private"] = True
    return whole


def codes(cards: Iterable[object]) -> list[str]:
    return [str(card) for card in cards]


def _of_show(event: Event) -> tuple[str, Fields] | None:
    match event:
        case events.CardHeard(position, card):
            return "card", {"position": position, "card": str(card)}
        case events.Dropped(position):
            return "drop", {"position": position}
        case events.Ask(position, reason, heard):
            return "ask", {"position": position, "reason": reason, "heard": codes(heard)}
        case events.Ignored(card, why):
            return "ignored", {"card": str(card), "reason": why}
        case events.Reset(clearing):
            return "reset", {"reason": clearing}
        case events.Awake():
            return "awake", {}
        case events.Held(shown):
            return "held", {"shown": codes(shown)}
        case events.Reveal(shown, card, again):
            marks = {"again": True} if again else {}
            return "reveal", {"shown": codes(shown), "card": str(card), **marks}
        case events.Miss(row, card, slip, presets):
            return "miss", {
                "shown": codes(row),
                "card": str(card),
                "slip": slip,
                "presets": presets,
            }
    return None


def _of_coach(event: Event) -> tuple[str, Fields] | None:
    match event:
        case coach.Question(drill, problem):
            fields: Fields = {"drill": drill, "kind": problem.kind, "cards": codes(problem.cards)}
            if isinstance(sought := problem.solution, Sighting) and problem.kind is not Kind.NEXT:
                fields["bottom"] = str(sought.bottom)
                fields |= {"position": sought.position} if problem.kind is Kind.AT else {}
            return "question", fields
        case coach.Verdict(attempt, _, solution):
            marks = {"right": attempt.right, "slip": attempt.slip, "seconds": attempt.seconds}
            return "verdict", marks | _solved(solution)
        case coach.NotCaught(reason):
            return "ask", {"position": None, "reason": reason}
        case coach.Hint():
            return "hint", {}
        case coach.Explanation():
            return "explanation", {}
        case coach.Score(tally, final):
            return "summary" if final else "score", asdict(tally) | {"accuracy": tally.accuracy}
    return None


def _solved(solution: Solution) -> Fields:
    if isinstance(solution, Sighting):
        return {"position": solution.position, "card": str(solution.card)}
    return {"shown": codes(solution.shown), "card": str(solution.hidden)}


def _of_tricks(event: Event) -> tuple[str, Fields] | None:
    match event:
        case routine.Step(number, of):
            return "step", {"step": number, "of": of}
        case stebbins.Found(sighting):
            return "reveal", _solved(sighting)
        case stebbins.Prompt(stebbins.Need.REQUEST, (bottom,)):
            return "bottom", {"card": str(bottom)}
        case stebbins.Prompt(stebbins.Need.BOTTOM):
            return "prompt", {}
        case stebbins.Prompt(need, choices):
            named = [each.value if isinstance(each, Number) else str(each) for each in choices]
            return "ask", {"position": None, "reason": need, "choices": named}
    return None


def _of_session(event: Event) -> tuple[str, Fields]:
    match event:
        case items.Ready():
            return "ready", {key: value for key, value in asdict(event).items() if value}
        case items.Fault(part, message, over):
            return "recovered" if over else "fault", {"part": part, "message": message}
        case items.Paused(paused):
            return "paused" if paused else "resumed", {}
    raise TypeError(event)
