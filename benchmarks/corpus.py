"""Make a corpus: a folder of spoken rounds and talk in simulated halls, with a manifest."""

import argparse
import csv
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from tqdm import tqdm

from fifthcard.audio.samples import RATE, Samples

from . import scripts
from .equipment import sound, voices
from .equipment.hall import ROOMS, Hall

MANIFEST = "manifest.csv"
VOICES = (*voices.KOKORO, "john", "ljspeech", "rms", "awb", "slt", "en-us")
BEFORE, AFTER = 1.0, 1.5  # Seconds of the room alone.
LONGEST_TALK = 12 * RATE


@dataclass(frozen=True, slots=True)
class Clip:
    path: Path
    room: str
    voice: str
    hidden: str  # Empty for talk, in which no card may be heard.
    speech_end: float
    text: str


def load(folder: Path) -> list[Clip]:
    with (folder / MANIFEST).open(encoding="utf-8-sig", newline="") as manifest:
        return [
            Clip(
                folder / row["file"],
                row["room"],
                row["voice"],
                row["hidden"],
                float(row["speech_end"] or 0),
                row.get("text", ""),
            )
            for row in csv.DictReader(manifest)
        ]


def after_talk(clips: list[Clip], folder: Path) -> list[Clip]:
    """Put another voice's talk before each round, as a show does."""
    joined = []
    for index, clip in enumerate(clips):
        talks = [c for c in clips if not c.hidden and c.room == clip.room and c.voice != clip.voice]
        if clip.hidden and talks:
            talk = sound.read(random.Random(index).choice(talks).path)[-LONGEST_TALK:]
            path = sound.write(
                folder / f"{index}-{clip.path.stem}.wav", talk, sound.read(clip.path)
            )
            joined.append(replace(clip, path=path, speech_end=clip.speech_end + len(talk) / RATE))
    return joined


def make(folder: Path, speakers: Sequence[str], rooms: Sequence[str]) -> None:
    """Put each voice's lines in each room. A room that is named twice is two different halls."""
    folder.mkdir(parents=True, exist_ok=True)
    rows = [("file", "room", "kind", "voice", "hidden", "speech_end", "text")]
    for voice in tqdm(speakers, disable=None, leave=False):
        for number, (kind, breaths, hidden) in enumerate(_lines(voice)):
            dry = _spoken(breaths, voice)
            for place, room in enumerate(rooms):
                name = f"{room}{place}-{voice}-{number}-{kind}.wav"
                hall = Hall(room, random.Random(name))
                wet = hall.voice(dry)[: len(dry)]
                sound.write(folder / name, wet + hall.crowd(len(wet)))
                end = f"{sound.speech_end(dry):.2f}"
                rows.append((name, room, kind, voice, hidden, end, " ".join(breaths)))
    with (folder / MANIFEST).open("w", encoding="utf-8", newline="") as manifest:
        csv.writer(manifest).writerows(rows)


def _lines(voice: str) -> Iterator[tuple[str, list[str], str]]:
    chance = random.Random(voice)
    for kind in ("plain", "fast", "paused", chance.choice(("patter", "fix"))):
        dealt = scripts.deal(chance, kind)
        yield kind, dealt.breaths, str(dealt.hidden)
    yield "talk", [chance.choice(scripts.TALK), *chance.sample(scripts.ORDERS, 2)], ""
    if voice not in voices.KOKORO:  # A show is mostly talk, and these voices cost little to make.
        for _ in range(3):
            yield "talk", [" ".join(chance.sample(scripts.TALK, 2))], ""


def _spoken(breaths: list[str], voice: str) -> Samples:
    speech = voices.in_breaths(breaths, voice, random.Random(repr(breaths)))
    return np.pad(speech, (round(BEFORE * RATE), round(AFTER * RATE)))


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.corpus", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--voices", nargs="+", default=VOICES, metavar="VOICE")
    parser.add_argument("--rooms", nargs="+", choices=ROOMS, default=list(ROOMS))
    options = parser.parse_args()
    make(options.folder, options.voices, options.rooms)


if __name__ == "__main__":
    main()
