"""Making speech, and reading it back."""

import json
import subprocess
import tempfile
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from fifthcard.audio.recorder import Recorder
from fifthcard.audio.recordings import decoded
from fifthcard.audio.samples import RATE, Samples, pcm

# People reading cards, from Carnegie Mellon University's PocketSphinx test data.
HUMANS = Path("/usr/share/pocketsphinx/test/data")
FLITE = ("rms", "awb", "slt", "kal16")


def read(path: Path) -> Samples:
    with path.open("rb") as stream:
        return np.concatenate([block.samples for block in decoded(stream, str(path))])


def write(path: Path, *parts: Samples) -> Path:
    with closing(Recorder(path, RATE)) as recorder:
        recorder.write(pcm(np.concatenate(parts)))
    return path


def hush(seconds: float) -> Samples:
    """Return the sound of a very quiet room."""
    return np.random.default_rng(0).normal(0, 2e-4, round(seconds * RATE)).astype(np.float32)


@cache
def spoken(text: str, voice: str = "rms") -> Samples:
    """Speak with one of flite's voices, or with any other name as a voice of espeak-ng."""
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "speech.wav")
        flite = ["flite", "-voice", voice, "-t", text, "-o", str(path)]
        espeak = ["espeak-ng", "-v", voice, "-s", "155", "-w", str(path), text]
        subprocess.run(flite if voice in FLITE else espeak, check=True)
        return read(path)


def speech_end(samples: Samples) -> float:
    return float(np.flatnonzero(np.abs(samples) > 0.02 * np.abs(samples).max())[-1] / RATE)


def human_round() -> Samples:
    """Return a person reading 8S 4C 7H TC, which hides 9S."""
    return np.concatenate([read(HUMANS / "cards" / name) for name in ("005.wav", "001.wav")])


def turns(samples: Samples) -> list[Samples]:
    """Cut sound at its pauses, into stretches of speech with a little of the quiet around each."""
    loud, margin = np.flatnonzero(np.abs(samples) > 0.02), RATE // 5
    runs = np.split(loud, np.flatnonzero(np.diff(loud) > 2 * margin) + 1)
    return [samples[max(0, run[0] - margin) : run[-1] + margin] for run in runs if len(run)]


def recognised(model: Any, samples: Samples, phrases: list[str]) -> str:
    """Return what plain Vosk hears, with none of the product's own handling."""
    import vosk

    words = []
    for turn in turns(samples):
        # A recogniser adapts to the first voice that it hears, and then mishears a second.
        recogniser = vosk.KaldiRecognizer(model, RATE, json.dumps([*phrases, "[unk]"]))
        recogniser.AcceptWaveform(pcm(turn))
        words += json.loads(recogniser.FinalResult())["text"].split()
    return " ".join(words)
