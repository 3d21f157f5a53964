"""The held-out scripts of whole shows, in sound. Nobody answers a question."""

import argparse
import tempfile
from collections import Counter
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from random import Random

from fifthcard.audio.samples import RATE, Samples
from fifthcard_engine.utterances import Vocabulary
from fifthcard_grammars.interpreter import Heard
from fifthcard_grammars.language import language
from fifthcard_grammars.notation import NOISE

from . import tapes
from .equipment import sound, voices
from .equipment.hall import ROOMS, Hall
from .performer.product import Product
from .shows.judge import Outcome, Timed, outcome, rules_of, story, timed
from .shows.scripts import Script, dealt, scripts
from .systems import TEAMS
from .workers import in_parallel

PERFORMERS, SPECTATORS = ("john", "ljspeech"), sound.FLITE
FURTHER_OFF = 0.5  # A spectator is 6 dB fainter in the performer's microphone.


def performed(
    script: Script, room: str, voice: str, team: tuple[str, ...]
) -> list[tuple[Outcome, str]]:
    """Return how each round went, and its story."""
    chance, rules = Random(f"in sound {script.file} {script.number}"), rules_of(script)
    hall, spectator = Hall(room, chance), chance.choice(SPECTATORS)

    def said(speaker: str, text: str) -> Samples:
        words = text.replace(NOISE, "um")
        return voices.said(words, voice if speaker == "P" else spectator)

    rounds: list[Timed] = timed(dealt(script, language(), chance), lambda *b: len(said(*b)) / RATE)
    stage = hall.crowd(round((rounds[-1].end + 1) * RATE))
    for start, _, speaker, text in (breath for this in rounds for breath in this.breaths):
        wet = hall.voice(said(speaker, text)) * (1 if speaker == "P" else FURTHER_OFF)
        stage[round(start * RATE) :][: len(wet)] += wet
    own = (script.options.get(key, "") for key in ("cue", "hold"))
    with tempfile.TemporaryDirectory() as scratch:
        tape = tapes.tape(sound.write(Path(scratch, "show.wav"), stage), team, *own)
    show = Product(rules)
    items = list(tape.played(team, show.interpreter.lexicon(Vocabulary.SHOW)))
    events = [event for item in items for event in show.take(item)]
    heard = [item for item in items if isinstance(item, Heard)]
    return [
        (outcome(this, events, "hold" in script.options), story(script, this, events, heard))
        for this in rounds
    ]


def chosen(rounds: int, held_out: bool) -> Iterator[Script]:
    """Yield shows in a shuffled order until they have so many rounds."""
    shows = [s for s in scripts(language()) if s.held_out == held_out and not s.is_drill]
    for script in Random(0).sample(shows, len(shows)):
        if rounds > 0:
            yield script
        rounds -= len(script.rounds)


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.whole_shows", description=__doc__)
    parser.add_argument("--rounds", type=int, default=40, help="at least")
    parser.add_argument("--room", choices=ROOMS, default="club")
    parser.add_argument("--system", choices=TEAMS, default="parakeet")
    parser.add_argument("--voices", nargs="+", default=PERFORMERS, metavar="VOICE")
    parser.add_argument("--fitted", action="store_true", help="the shows that it was fitted to")
    parser.add_argument(
        "--failures", action="store_true", help="print the rounds that were not clean"
    )
    parser.add_argument("--jobs", type=int, help="by default, one for each core")
    options = parser.parse_args()
    if options.failures and not options.fitted:
        parser.error("the held-out shows are only reported; study the failures of --fitted")
    team, performers = TEAMS[options.system][1], cycle(options.voices)
    shows = [
        (s, options.room, next(performers), team)
        for s in chosen(options.rounds, not options.fitted)
    ]
    rounds = [each for show in in_parallel(performed, shows, options.jobs) for each in show]
    for result, told in rounds:
        if options.failures and result is not Outcome.CLEAN:
            print(f"{result}: {told}")
    count = Counter(result for result, _ in rounds)
    print("| Shows | Rounds |", " | ".join(each.capitalize() for each in Outcome), "|")
    print("|---" * (2 + len(Outcome)) + "|")
    cells = (len(shows), count.total(), *(count[each] for each in Outcome))
    print("|", " | ".join(map(str, cells)), "|")


if __name__ == "__main__":
    main()
