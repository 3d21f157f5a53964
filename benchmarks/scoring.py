"""Scoring one system in one room."""

from dataclasses import dataclass, field

from .corpus import Clip
from .systems import Measured, Outcome


@dataclass
class Score:
    rounds: int = 0
    right: int = 0
    wrong: int = 0
    read_back: int = 0  # Of the right ones.
    asked: int = 0
    false_cards: int = 0
    false_reveals: int = 0
    delays: list[float] = field(default_factory=list)
    misses: list[str] = field(default_factory=list)

    @property
    def at_once(self) -> int:
        return self.right - self.read_back

    @property
    def silent(self) -> int:
        return self.rounds - self.right - self.wrong - self.asked


@dataclass
class Run:
    results: list[tuple[Clip, Measured]] = field(default_factory=list)

    @property
    def cpu(self) -> float:
        """Return the seconds taken for each second of audio."""
        results = [result for _, result in self.results]
        return sum(each.cpu for each in results) / sum(each.seconds for each in results)

    def score(self, voices: list[str] | None = None) -> Score:
        score = Score()
        for clip, result in self.results:
            if not voices or clip.voice in voices:
                _add(score, clip, result.outcome)
        return score


Runs = dict[tuple[str, str], Run]  # By room and system.


def _add(score: Score, clip: Clip, outcome: Outcome) -> None:
    if not clip.hidden:
        score.false_cards += outcome.cards
        score.false_reveals += len(outcome.reveals)
        return
    score.rounds += 1
    if any(card != clip.hidden for card, _ in outcome.reveals):
        score.wrong += 1
        score.misses.append(clip.path.name)
    elif len(outcome.reveals) == 1 and not outcome.asked:
        score.right += 1
        score.read_back += outcome.read_back
        if (t := outcome.reveals[0][1]) is not None and not outcome.read_back:
            score.delays.append(t - clip.speech_end)
    elif outcome.asked:
        score.asked += 1
