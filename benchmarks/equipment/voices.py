"""Synthetic voices, from four synthesisers."""

import hashlib
import random
import re
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from fifthcard.audio.samples import RATE, Converter, Samples
from fifthcard.speech.synthesisers.piper import offered

from . import kokoro, sound
from .models import CACHE, cached

PIPER = ("john", "ljspeech", "cori")
QUICK = (*sound.FLITE, "en-us", "en-gb")  # These need no download.
ALL = (*PIPER, *QUICK)
# American, British, Spanish, Indian, Italian and Portuguese. Any other of its voices may be named.
KOKORO = (
    "af_alloy", "am_echo", "bf_alice", "bm_daniel", "af_aoede", "am_fenrir", "em_alex", "hf_beta",
    "af_heart", "am_michael", "bf_isabella", "bm_lewis", "af_jessica", "am_puck", "hm_psi",
    "if_sara", "af_kore", "am_santa", "pm_alex", "af_sky",
)  # fmt: skip
SPEEDS = (0.95, 1.3)
JOINS = (0.05, 0.3)  # Seconds between clauses.
PAUSES = (0.4, 1.8)  # Seconds between breaths.


def said(text: str, voice: str, take: int = 0) -> Samples:
    """Speak a text. Kokoro is slow and Piper never repeats itself, so each `take` is kept."""
    if voice not in PIPER and "_" not in voice:  # Only Kokoro's names have one.
        return sound.spoken.__wrapped__(text, voice)
    return _by_clauses(text, voice) if "@" in voice else _kept(text, voice, take)


def _by_clauses(text: str, voice: str) -> Samples:
    """Join clauses that were spoken apart: a hundred rounds then cost little more than a deck."""
    chance, parts = random.Random(text), []
    for clause in re.findall(r"[^ ,.][^,.]*", text):
        speech = _kept(f"{clause},", voice, 0)
        loud = np.flatnonzero(np.abs(speech) > 0.005)
        parts.append(np.pad(speech[loud[0] : loud[-1]], (0, round(chance.uniform(*JOINS) * RATE))))
    return np.concatenate(parts)


def _kept(text: str, voice: str, take: int) -> Samples:
    name = hashlib.sha256(repr((text, voice, take)).encode()).hexdigest()[:20]
    path = CACHE / "takes" / f"{name}.wav"
    if not path.is_file():
        path.parent.mkdir(parents=True, exist_ok=True)
        speed = random.Random(name).uniform(*SPEEDS)
        speech = _by_piper(text, voice) if voice in PIPER else kokoro.spoken(text, voice, speed)
        sound.write(path.with_suffix(".new"), speech).rename(path)
    return sound.read(path)


def in_breaths(breaths: list[str], voice: str, chance: random.Random, take: int = 0) -> Samples:
    """Speak several texts, with a pause between each and the next."""
    parts = []
    for words in breaths:
        pause = np.zeros(round(chance.uniform(*PAUSES) * RATE), np.float32)
        parts += [said(words, voice, take), pause]
    return np.concatenate(parts[:-1])


def _by_piper(text: str, voice: str) -> Samples:
    sentences = list(_loaded(voice).synthesize(text))
    convert = Converter(sentences[0].sample_rate)
    parts = [convert(each.audio_float_array[None] / 2) for each in sentences]
    return np.concatenate([*parts, convert.rest()])


@cache
def _loaded(voice: str) -> Any:
    import onnxruntime
    import piper

    download = offered(voice)
    path = Path(cached(download), f"{download.name}.onnx")
    loaded, options = piper.PiperVoice.load(path), onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    loaded.session = onnxruntime.InferenceSession(str(path), options)
    return loaded
