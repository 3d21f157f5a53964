"""What a stage sounds like when nobody is speaking."""

import numpy as np

from fifthcard.audio.samples import RATE, Samples

TRIADS = ((0, 4, 7), (0, 3, 7), (0, 4, 7, 10))  # Semitones above a root.


def music(seconds: float, seed: int) -> Samples:
    """Return plain chords, struck or held, with rests between some of them."""
    chance, parts = np.random.default_rng(seed), [np.zeros(RATE)]
    while sum(map(len, parts)) < seconds * RATE:
        t = np.arange(round(chance.uniform(0.25, 1.5) * RATE)) / RATE
        root = 110 * 2 ** (chance.integers(24) / 12)
        notes = root * 2 ** (np.array(TRIADS[chance.integers(len(TRIADS))]) / 12)
        chord = sum(np.sin(2 * np.pi * n * note * t) / n for note in notes for n in range(1, 7))
        envelope = np.exp(-t * chance.choice([0, 3])) * np.minimum(1, 50 * np.minimum(t, t[::-1]))
        parts += [0.05 * chord * envelope, np.zeros(round(chance.choice([0, 0, 0.2, 1]) * RATE))]
    sound = np.concatenate(parts)
    return np.asarray(sound + chance.normal(0, 5e-4, len(sound)), np.float32)


def applause(seconds: float, seed: int) -> Samples:
    """Return a crowd's clapping, which swells and dies away."""
    chance = np.random.default_rng(seed)
    sound = chance.normal(0, 5e-4, round((seconds + 3) * RATE))
    for _ in range(chance.choice([3, 15, 60])):
        t = np.arange(RATE // 30) / RATE
        ring = np.cos(2 * np.pi * chance.uniform(700, 2500) * t) + chance.normal(0, 0.6, len(t))
        times = np.arange(chance.uniform(1, 2), chance.uniform(0.6, 1) * seconds + 1, 0.25)
        for at in ((times + chance.normal(0, 0.03, len(times))) * RATE).astype(int):
            sound[at : at + len(t)] += chance.uniform(0.02, 0.1) * ring * np.exp(-150 * t)
    return np.asarray(sound, np.float32)
