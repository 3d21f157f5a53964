"""The real command, timed by the clock on an idle machine: python -m benchmarks.clock [RECORDING]

RECORDING, looped for two hours, is what the memory is measured on.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

import numpy as np
import psutil

from fifthcard.audio.recorder import Recorder
from fifthcard.audio.samples import RATE, Samples, pcm
from fifthcard_engine import DECK, Convention, arrangements
from fifthcard_grammars.language import language
from tests.support import sound
from tests.support.model import model_folder
from tests.support.product import COMMAND, Running
from tests.support.room import Room, Tape

REPEATS = 7
ROUND = "five of spades, jack of hearts, nine of clubs, two of diamonds"
Env = dict[str, str]


def start_up(env: Env) -> None:
    bare, ready = [], []
    script = "import sys, vosk; vosk.SetLogLevel(-1); vosk.Model(sys.argv[1]); print(flush=True)"
    for _ in range(REPEATS + 1):
        began = time.monotonic()
        with subprocess.Popen(
            [sys.executable, "-c", script, env["FIFTHCARD_MODEL"]], stdout=-1
        ) as load:
            assert load.stdout and load.stdout.readline()
            bare.append(time.monotonic() - began)
        began = time.monotonic()
        with closing(Running(["listen"], env)) as show:
            show.expect("ready")
            ready.append(time.monotonic() - began)
    print(
        f"Ready to listen: {median(ready[1:]):.2f} s; a bare model load: {median(bare[1:]):.2f} s"
    )


def last_word_to_first_sound(env: Env, room: Room) -> None:
    delays = []
    with closing(Running(["listen"], env)) as show:
        show.expect("ready")
        for voice in sound.FLITE * 2:
            speech = sound.spoken(ROUND, voice)
            with room.taping() as tape:
                room.play(speech)
                show.expect("reveal")
                time.sleep(2.5)
            end = _onset(tape.samples) - _onset(speech) + sound.speech_end(speech)
            delays.append(0.1 + _onset(tape.samples[round((end + 0.1) * RATE) :]))
        family = [parent := psutil.Process(show.process.pid), *parent.children()]
        megabytes = sum(each.memory_info().rss for each in family) / 2**20
    print(f"Last word to first sound: median {median(delays):.2f} s, worst {max(delays):.2f} s")
    print(f"Memory of listen with its workers: {megabytes:.0f} MB")


def verdict_to_prompt(env: Env, room: Room) -> None:
    """Skipping gives a new prompt with nothing before it, which is the slowest case."""
    delays = []
    with closing(Running(["practice", "--no-microphone"], env)) as coach, room.taping() as tape:
        for _ in range(REPEATS):
            time.sleep(7)
            start = len(tape.samples)
            coach.type("skip")
            delays.append(_wait_for_sound(tape, start))
    print(
        f"An uncached prompt sounds after: median {median(delays):.2f} s, worst {max(delays):.2f} s"
    )


def long_transcripts(env: Env, folder: Path) -> None:
    chance = random.Random(1)
    for lines in (10_000, 100_000):
        rows = (arrangements(chance.sample(DECK, 5), Convention())[0].shown for _ in range(lines))
        (path := folder / "long.txt").write_text("\n".join(map(language().cards, rows)))
        began = time.monotonic()
        subprocess.run(
            [*COMMAND, "replay", "--json", str(path)],
            env=env,
            stdout=subprocess.DEVNULL,
            check=True,
        )
        print(f"A transcript of {lines:,} rounds: {time.monotonic() - began:.1f} s")


def two_hours(env: Env, folder: Path, loop: Samples) -> None:
    with closing(Recorder(folder / "long.wav", RATE)) as recorder:
        for _ in range(7200 * RATE // len(loop) + 1):
            recorder.write(pcm(np.concatenate([loop, sound.spoken(ROUND)])))
    sizes = []
    with closing(Running(["replay", str(recorder.path)], env)) as show:
        while show.process.poll() is None:
            sizes.append(psutil.Process(show.process.pid).memory_info().rss / 2**20)
            time.sleep(1)
    quarters = ", ".join(f"{max(part):.0f}" for part in np.array_split(sizes, 4))
    print(f"Peak memory in each quarter of two hours of audio: {quarters} MB")


def _onset(samples: Samples) -> float:
    return float(np.flatnonzero(np.abs(samples) > 0.02)[0] / RATE)


def _wait_for_sound(tape: Tape, start: int) -> float:
    time.sleep(1.5)
    return _onset(tape.samples[start:])


def main() -> None:
    with closing(Room()) as room, tempfile.TemporaryDirectory() as scratch:
        own = {f"XDG_{kind}_HOME": scratch for kind in ("CACHE", "CONFIG", "DATA")}
        env = os.environ | room.env | own | {"FIFTHCARD_MODEL": str(model_folder())}
        start_up(env)
        last_word_to_first_sound(env, room)
        verdict_to_prompt(env, room)
        long_transcripts(env, Path(scratch))
        loop = (
            Path(sys.argv[1]) if sys.argv[1:] else next((sound.HUMANS / "librivox").glob("*.wav"))
        )
        two_hours(env, Path(scratch), sound.read(loop))


if __name__ == "__main__":
    main()
