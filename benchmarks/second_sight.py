"""Ask for every card of second sight once, in several voices, in a simulated hall."""

import argparse
import random
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fifthcard.audio.samples import RATE, Block
from fifthcard.hearing.choice import Recognisers
from fifthcard.hearing.library import FoundModel
from fifthcard.hearing.recognisers import NAMES, kinds
from fifthcard.show.rules import Rules
from fifthcard_engine import DECK, Card, Convention
from fifthcard_engine.events import Event
from fifthcard_engine.inputs import End, Input
from fifthcard_grammars.interpreter import Heard, Interpreter
from fifthcard_grammars.language import language
from fifthcard_grammars.signals import usual_signals

from .equipment import voices
from .equipment.hall import ROOMS, Hall
from .equipment.models import FOLDERS
from .workers import in_parallel

VOICES = (*voices.KOKORO[:2], *voices.PIPER, "rms")
BEFORE, AFTER = 1.0, 1.5  # Seconds of the room alone.
OUTCOMES = ("right", "wrong", "asked", "silent")


class Asking(NamedTuple):
    voice: str
    card: Card
    outcome: str
    heard: list[Heard]


def askings(names: Sequence[str], voice: str, room: str, cards: Sequence[Card]) -> list[Asking]:
    found = {
        kind.name: FoundModel(kind, FOLDERS[kind.name]()) for kind in kinds() if kind.name in names
    }
    recognisers = Recognisers(found)
    return [_asked_once(recognisers, voice, room, card) for card in cards]


def _asked_once(recognisers: Recognisers, voice: str, room: str, card: Card) -> Asking:
    dry = voices.said(usual_signals(language()).question(card), voice)
    hall = Hall(room, random.Random(f"{voice} {card}"))
    wet = hall.voice(np.pad(dry, (round(BEFORE * RATE), round(AFTER * RATE))))
    show, interpreter = Rules(Convention(), trick="second-sight").show(), Interpreter(language())
    ear, events = recognisers.ear(interpreter, lambda: show.vocabulary), show.start()
    items = []
    for item in (*ear.hear(Block(wet + hall.crowd(len(wet)))), *ear.finish(), End(ear.t)):
        items.append(item)
        heard: Input
        heard = interpreter.understand(item, show.vocabulary) if isinstance(item, Heard) else item
        events += show.step(heard)
    return Asking(voice, card, _outcome(card, events), [i for i in items if isinstance(i, Heard)])


def _outcome(card: Card, events: Sequence[Event]) -> str:
    named = {event.facts()["card"] for event in events if event.name == "reveal"}
    if named - {card}:
        return "wrong"
    if any(event.name == "ask" for event in events):
        return "asked"
    return "right" if named else "silent"


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.second_sight", description=__doc__)
    parser.add_argument("--recognisers", nargs="+", choices=NAMES, default=["vosk", "parakeet"])
    parser.add_argument("--voices", nargs="+", default=VOICES, metavar="VOICE")
    parser.add_argument("--room", choices=ROOMS, default="club")
    parser.add_argument("--cards", type=int, default=len(DECK), help="ask for only this many")
    parser.add_argument("--jobs", type=int, help="by default, one for each core")
    parser.add_argument("--misses", action="store_true", help="list what was heard in each miss")
    options = parser.parse_args()
    if not 0 < options.cards <= len(DECK):
        parser.error(f"--cards must be from 1 to {len(DECK)}")

    asked = {voice: random.Random(voice).sample(DECK, options.cards) for voice in options.voices}
    tasks = [(options.recognisers, voice, options.room, cards) for voice, cards in asked.items()]
    results = dict(zip(asked, in_parallel(askings, tasks, options.jobs), strict=True))
    results["All"] = [asking for each in results.values() for asking in each]
    print(f"| Voice | {' | '.join(map(str.title, OUTCOMES))} |\n|---|{'---|' * len(OUTCOMES)}")
    for voice, each in results.items():
        counts = Counter(asking.outcome for asking in each)
        print(f"| {voice} | {' | '.join(str(counts[outcome]) for outcome in OUTCOMES)} |")
    for voice, card, outcome, heard in results["All"] if options.misses else ():
        if outcome != "right":
            print(voice, card, outcome, *(each.alternatives[:3] for each in heard), sep="\n  ")


if __name__ == "__main__":
    main()
