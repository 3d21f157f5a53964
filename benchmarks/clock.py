"""The real command, timed by the clock on an idle machine."""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from itertools import cycle
from pathlib import Path
from statistics import median

import numpy as np
import psutil

from fifthcard.audio.samples import RATE, Samples
from fifthcard_engine import DECK, Convention, arrangements
from fifthcard_grammars.language import language

from . import scripts
from .equipment import sound
from .equipment.command import COMMAND, Running
from .equipment.hall import Hall
from .equipment.models import model_folder, together_in
from .equipment.room import Room, Tape
from .systems import TEAMS

REPEATS = 7
ROUND_EVERY = 60
MEASURES = ("start", "reply", "silence", "prompt", "transcripts", "show")
Env = dict[str, str]


def start_up(env: Env) -> None:
    bare, ready = [], []
    script = "import sys, vosk; vosk.SetLogLevel(-1); vosk.Model(sys.argv[1]); print(flush=True)"
    for _ in range(REPEATS + 1):
        began = time.monotonic()
        with subprocess.Popen([sys.executable, "-c", script, model_folder()], stdout=-1) as load:
            assert load.stdout and load.stdout.readline()
            bare.append(time.monotonic() - began)
        began = time.monotonic()
        with closing(Running(["listen"], env)) as show:
            show.expect("ready")
            ready.append(time.monotonic() - began)
    print(
        f"Ready to listen: {median(ready[1:]):.2f} s; a bare load of Vosk: {median(bare[1:]):.2f} s"
    )


def last_word_to_first_sound(env: Env, room: Room, rounds: int) -> None:
    delays, chance = [], random.Random(1)
    with closing(Running(["listen"], env)) as show:
        show.expect("ready")
        for _, voice in zip(range(rounds), cycle(sound.FLITE)):
            speech = sound.spoken(*scripts.deal(chance, "plain").breaths, voice)
            with room.taping() as tape:
                room.play(speech)
                room.await_quiet(tape)
            end = _onset(tape.samples) - _onset(speech) + sound.speech_end(speech)
            delays.append(0.1 + _onset(tape.samples[round((end + 0.1) * RATE) :]))
            if (reply := show.expect("reveal", "ask", "read_back"))["event"] != "reveal":
                print(f"Not revealed at once: {reply}")
                show.type("start over")
                time.sleep(3)
    print(f"Last word to first sound: median {median(delays):.2f} s, worst {max(delays):.2f} s")


def in_silence(env: Env, room: Room) -> None:
    with closing(Running(["listen"], env)) as show:
        show.expect("ready")
        room.play(sound.hush(8))
        before, began = _cpu_seconds(show), time.monotonic()
        room.play(sound.hush(15))
        share = (_cpu_seconds(show) - before) / (time.monotonic() - began)
    print(f"In a quiet room, listen and its workers take {share:.1%} of a core")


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


def long_show(env: Env, room: Room, minutes: float) -> None:
    chance, sizes, hidden = random.Random(1), [], []
    hall, end = Hall("quiet", chance), time.monotonic() + 60 * minutes
    with closing(Running(["listen"], env)) as show:
        show.expect("ready", within=120)
        while (due := time.monotonic() + ROUND_EVERY) <= end + ROUND_EVERY / 2:
            dealt = scripts.deal(chance, chance.choice(scripts.KINDS))
            words = f"{chance.choice(scripts.TALK)} {' '.join(dealt.breaths)}"
            room.play(hall.voice(sound.spoken.__wrapped__(words)))
            hidden.append(str(dealt.hidden))
            time.sleep(max(0, due - time.monotonic()))
            sizes.append(sum(each.memory_info().rss for each in _family(show)) / 2**20)
    revealed = Counter(event["card"] for event in show.named("reveal"))
    right = (revealed & Counter(hidden)).total()
    print(f"{len(hidden)} rounds in {minutes:g} minutes: {revealed.total()} reveals, {right} right")
    print(f"Memory of listen with its workers, in each quarter of them: {_peaks(sizes)} MB")


def _family(show: Running) -> list[psutil.Process]:
    parent = psutil.Process(show.process.pid)
    return [parent, *parent.children()]


def _cpu_seconds(show: Running) -> float:
    return sum(sum(each.cpu_times()[:2]) for each in _family(show))


def _peaks(sizes: list[float]) -> str:
    return ", ".join(f"{max(part):.0f}" for part in np.array_split(sizes, 4) if len(part))


def _onset(samples: Samples) -> float:
    return float(np.flatnonzero(np.abs(samples) > 0.02)[0] / RATE)


def _wait_for_sound(tape: Tape, start: int) -> float:
    time.sleep(1.5)
    return _onset(tape.samples[start:])


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.clock", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=MEASURES)
    parser.add_argument("--rounds", type=int, default=16, help="to time the reply on")
    parser.add_argument("--system", choices=TEAMS, default="parakeet")
    parser.add_argument("--minutes", type=float, default=60, help="of the long show")
    options = parser.parse_args()
    with closing(Room()) as room, tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        env = os.environ | room.env | {f"XDG_{k}_HOME": name for k in ("CACHE", "CONFIG", "DATA")}
        env["FIFTHCARD_MODEL"] = str(together_in(scratch / "models", *TEAMS[options.system][1]))
        for measure in options.only:
            match measure:
                case "start":
                    start_up(env)
                case "reply":
                    last_word_to_first_sound(env, room, options.rounds)
                case "silence":
                    in_silence(env, room)
                case "prompt":
                    verdict_to_prompt(env, room)
                case "transcripts":
                    long_transcripts(env, scratch)
                case "show":
                    long_show(env, room, options.minutes)


if __name__ == "__main__":
    main()
