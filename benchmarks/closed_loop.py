"""A synthetic performer reads rows in a noisy hall, and answers the show's questions in sound."""

import argparse
import random
from collections import Counter
from dataclasses import dataclass, field
from itertools import cycle

import numpy as np

from fifthcard.audio.samples import RATE, Samples
from fifthcard.hearing.steps import SECONDS, STEP
from fifthcard_grammars.language import ENGLISH

from . import scripts
from .equipment import voices
from .equipment.hall import ROOMS, Hall
from .product import Fields, Product
from .systems import TEAMS
from .workers import in_parallel

WORD = 0.4  # Seconds that the show takes to say one.
REACTION = 0.6
PATIENCE = 10.0  # Seconds without a reply, after which the performer reads the row again.
MOST_QUESTIONS = 4
COLUMNS = (
    "Rounds",
    "Right at once",
    "After one question",
    "After two",
    "After more",
    "Given up",
    "Wrong",
    "Read back",
    "Of those, objected to",
)


@dataclass
class Ending:
    number: int
    room: str
    voice: str
    language: str = ENGLISH
    right: bool | None = None  # None if nothing was revealed.
    questions: int = 0  # Every time that the performer had to speak again.
    read_back: bool = False
    objected: bool = False
    story: list[str] = field(default_factory=list)

    @property
    def columns(self) -> list[str]:
        outcome = {True: 1 + min(self.questions, 3), None: 5, False: 6}[self.right]
        return [COLUMNS[n] for n in (0, outcome, *[7] * self.read_back, *[8] * self.objected)]


class Performer:
    """One round. The performer stops talking when the show does, and listens to a read-back."""

    def __init__(self, ending: Ending, team: tuple[str, ...]) -> None:
        self._chance = chance = random.Random(f"{ending.room} {ending.number}")
        self._book = scripts.phrasebook(ending.language)
        self._round = self._book.deal(chance, chance.choice(scripts.KINDS))
        self._hall, self._show = Hall(ending.room, chance), Product(team, ending.language)
        self.ending = ending

    def perform(self) -> Ending:
        ending, breaths = self.ending, self._round.breaths
        while ending.questions <= MOST_QUESTIONS:
            reply = self._say(breaths, pause=REACTION if ending.questions else 1.0)
            while reply and reply["event"] == "read_back" and self._agrees(reply):
                reply = self._say([])
            if reply and reply["event"] == "reveal":
                ending.right = reply["card"] == str(self._round.hidden)
                break
            ending.questions += 1
            breaths = [self._answer(reply)]
        return ending

    def _agrees(self, read_back: Fields) -> bool:
        agrees: bool = read_back["shown"] == [str(card) for card in self._round.shown]
        self.ending.read_back = True
        self.ending.objected |= not agrees
        return agrees

    def _answer(self, reply: Fields | None) -> str:
        shown, book = self._round.shown, self._book
        if reply and reply["event"] == "read_back":
            return book.objection.format(book.plain(shown))
        if reply and (position := reply.get("position")):
            return book.answer.format(book.cards[shown[position - 1]])
        return book.plain(shown)

    def _say(self, breaths: list[str], pause: float = 0.0) -> Fields | None:
        """Speak and then wait. Return the first thing that the show says, if it does."""
        self.ending.story += [f"> {words}" for words in breaths]
        voice = np.pad(self._spoken(breaths), (round(pause * RATE), round(PATIENCE * RATE)))
        for step in voice[: len(voice) // STEP * STEP].reshape(-1, STEP):
            if said := self._replies(self._show.hear(step + self._hall.crowd(STEP))):
                seconds = WORD * sum(len(event["say"].split()) for event in said) + SECONDS
                return [*said, *self._replies(self._show.speak(seconds))][-1]
        return None

    def _spoken(self, breaths: list[str]) -> Samples:
        if not breaths:
            return np.zeros(0, np.float32)
        voice, take = self.ending.voice, self.ending.questions
        return self._hall.voice(voices.in_breaths(breaths, voice, self._chance, take))

    def _replies(self, events: list[Fields]) -> list[Fields]:
        self.ending.story += [str(event) for event in events]
        return [event for event in events if event.get("say")]


def play(number: int, room: str, voice: str, team: tuple[str, ...]) -> Ending:
    return Performer(Ending(number, room, voice), team).perform()


def report(endings: list[Ending], by: str) -> None:
    print(f"\n| {by.title()} | {' | '.join(COLUMNS)} |\n|{'---|' * (len(COLUMNS) + 1)}")
    for group in dict.fromkeys(getattr(ending, by) for ending in endings):
        counts = Counter(c for each in endings if getattr(each, by) == group for c in each.columns)
        print(f"| {group} | {' | '.join(str(counts[column]) for column in COLUMNS)} |")


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.closed_loop", description=__doc__)
    parser.add_argument("--rounds", type=int, default=500, help="in each room")
    parser.add_argument("--first", type=int, default=0, help="the number of the first round")
    parser.add_argument("--rooms", nargs="+", choices=ROOMS, default=["club", "loud"])
    parser.add_argument("--system", choices=TEAMS, default="parakeet")
    parser.add_argument("--voices", nargs="+", default=voices.ALL, metavar="VOICE")
    parser.add_argument("--jobs", type=int, help="by default, one for each core")
    parser.add_argument("--failures", action="store_true", help="print each failed round")
    options = parser.parse_args()
    numbers = range(options.first, options.first + options.rounds)
    team, speakers = TEAMS[options.system][1], zip(numbers, cycle(options.voices))
    rounds = [(n, room, voice, team) for n, voice in speakers for room in options.rooms]
    endings = in_parallel(play, rounds, options.jobs)
    for ending in endings:
        if options.failures and not (ending.right and ending.questions <= 2):
            print(f"\n{ending.room} {ending.number}, {ending.voice}", *ending.story, sep="\n  ")
    report(endings, by="room")
    report(endings, by="voice")


if __name__ == "__main__":
    main()
