"""Encode and decode all 2,598,960 hands under each preset: python -m benchmarks.every_hand"""

import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations

from fifthcard_engine import DECK, PRESETS, arrangements, hidden_card


def check(preset: str) -> tuple[int, int]:
    """Return how many hands there are, and how many fail."""
    convention, hands, failures = PRESETS[preset], 0, 0
    for hand in combinations(DECK, 5):
        ways = arrangements(hand, convention)
        hands += 1
        failures += not ways or any(
            hidden_card(shown, convention) != hidden or {*shown, hidden} != set(hand)
            for shown, hidden in ways
        )
    return hands, failures


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        results = list(pool.map(check, PRESETS))
    for preset, (hands, failures) in zip(PRESETS, results, strict=True):
        print(f"{preset}: {hands:,} hands, {failures} failures")
    sys.exit(any(failures for _, failures in results))
