"""A folder of spoken rounds with a manifest, and a way to make a small one."""

import csv
import random
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from fifthcard.audio.samples import RATE, Samples
from fifthcard_engine import DECK, Convention, arrangements
from fifthcard_grammars.language import language
from tests.support import sound

VOICES = (*sound.FLITE, "en-us", "en-gb")
ROOMS = {"quiet": (15, 30), "club": (10, 12), "loud": (6, 5)}  # Direct to echo, speech to noise.
SCRIPTS = {
    "plain": "{0}, {1}, {2}, {3}.",
    "patter": "Now let me see. We start with the {0}, here is the {1}, the {2}, and the {3}.",
    "fix": "{0}, {slip}, no, sorry, {1}, {2}, {3}.",
    "talk": "The queen of Spain once asked four of us to play, and two of them lost their hats.",
}
CROWD = "could I have a large coffee with milk please and something sweet to go with it"


@dataclass(frozen=True, slots=True)
class Clip:
    path: Path
    room: str
    voice: str
    hidden: str  # Empty for talk, in which nothing may be heard.
    speech_end: float


def load(folder: Path) -> list[Clip]:
    with (folder / "manifest.csv").open(encoding="utf-8-sig", newline="") as manifest:
        return [
            Clip(
                folder / r["file"], r["room"], r["voice"], r["hidden"], float(r["speech_end"] or 0)
            )
            for r in csv.DictReader(manifest)
        ]


def after_talk(clips: list[Clip], folder: Path) -> list[Clip]:
    """Put another voice's talk before each round, as a show does."""
    joined = []
    for index, clip in enumerate(clips):
        talks = [c for c in clips if not c.hidden and c.room == clip.room and c.voice != clip.voice]
        if clip.hidden and talks:
            talk = sound.read(random.Random(index).choice(talks).path)
            path = sound.write(
                folder / f"{index}-{clip.path.stem}.wav", talk, sound.read(clip.path)
            )
            joined.append(replace(clip, path=path, speech_end=clip.speech_end + len(talk) / RATE))
    return joined


def synthesise(folder: Path) -> list[Clip]:
    chance, clips = random.Random(1), []
    for voice in VOICES:
        for kind, script in SCRIPTS.items():
            *hand, slip = chance.sample(DECK, 6)
            shown, hidden = chance.choice(arrangements(hand, Convention()))
            text = script.format(*map(language().card, shown), slip=language().card(slip))
            dry = np.pad(sound.spoken(text, voice), (RATE, 5 * RATE // 2))
            for room in ROOMS:
                path = sound.write(
                    folder / f"{room}-{voice}-{kind}.wav", _in_room(dry, room, chance)
                )
                answer = "" if kind == "talk" else str(hidden)
                clips.append(Clip(path, room, voice, answer, sound.speech_end(dry)))
    return clips


def _in_room(dry: Samples, room: str, chance: random.Random) -> Samples:
    direct, clear = ROOMS[room]
    echo = np.random.default_rng(0).normal(size=RATE) * np.exp(-np.arange(RATE) / RATE * 9)
    echo *= 10 ** (-direct / 20) / np.linalg.norm(echo)
    size = len(dry) + RATE
    wet = dry + np.fft.irfft(np.fft.rfft(dry, size) * np.fft.rfft(echo, size), size)[: len(dry)]
    talkers = (sound.spoken(CROWD, voice) for voice in VOICES * 2)
    crowd = np.sum([np.resize(np.roll(t, chance.randrange(len(t))), len(dry)) for t in talkers], 0)
    level = dry[np.abs(dry) > 0.003].std()
    mixed = wet + crowd * level / crowd.std() * 10 ** (-clear / 20)
    return np.asarray(mixed / np.abs(mixed).max() / 2, np.float32)
