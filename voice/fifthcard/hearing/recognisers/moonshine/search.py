"""A beam search for the likeliest texts of one stretch of sound."""

import math
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path as File

import numpy as np

from fifthcard_grammars.interpreter import weighed
from fifthcard_grammars.lexicon import Lexicon
from fifthcard_grammars.spellings import bonuses, number_words

from ....audio.samples import RATE
from ...steps import SECONDS
from ..steered.paths import EMPTY, MOST_TEXTS, Beam, Path, alike, joined, score, scored
from ..steered.pieces import Chances
from ..steered.recogniser import NOTHING, SteeredModel, Stretch, Transcript
from ..steered.steering import Steering
from .network import END, Decoding, Network
from .pieces import PlainPieces

BEAM = 4
BRANCHES, REACH = 10, 9.0  # Tokens tried after each text, and how far behind the likeliest.
WINDOW = 6.0  # A text whose log score is this far behind the best is dropped.
WORD_BONUS = 0.5  # Or a text would gain by leaving out words that are hard to hear.
CLEAR_LEAD = 3.5  # The same, against a text that has ended, or for one that is taken up again.
UNSETTLED_TOKENS = 7  # About a card and a half, with the end.
# In noise Moonshine is apt to give up early, or to begin again at the end. So a text pays for each
# letter by which it misses the length of the speech, and for repeating a run of words.
MISFIT = 0.7
SLOWEST, FASTEST, SPARE_LETTERS = 13, 22, 12  # Letters for each second of voice.
WORDLESS = 0.5  # With this chance of no word at all it is music or applause, and none is forced.
RUN, REPETITION = 5, 3.0


def loaded(encoder: File, decoder: File, tokenizer: File) -> SteeredModel:
    network, pieces = Network(encoder, decoder), PlainPieces(tokenizer)
    # The first run is slow, and shows whether the files belong together.
    Decoding(network, np.zeros(RATE // 4, np.float32)).extend([0], pieces.stops[:1])
    return SteeredModel(partial(Search, network, pieces))


class Search:
    def __init__(self, network: Network, pieces: PlainPieces, lexicon: Lexicon) -> None:
        self._network, self._pieces = network, pieces
        self._steering = Steering(bonuses(lexicon), pieces)
        self._numbers = pieces.tokens(f" {word}" for word in number_words(lexicon.language))
        # So far from the end of the last stretch that more sound would not change it.
        self._beginning: Beam = (EMPTY,)

    def __call__(self, stretch: Stretch) -> Transcript:
        letters = _letters(stretch.voiced)
        beginning = self._beginning if stretch.goes_on else (EMPTY,)
        # Sound that stops short makes Moonshine repeat itself, and pure zeros are worse.
        sound = np.concatenate([stretch.sound, stretch.after])
        decoding = Decoding(self._network, sound, [path.tokens for path in beginning])
        self._beginning = (EMPTY,)
        if not beginning[0].tokens and decoding.chances[0, END] > WORDLESS:
            return Transcript(NOTHING)
        beams, paths = [beginning], beginning
        ended: list[Path] = []
        for _ in range(letters.stop // 2):
            grown = [
                longer
                for row, path in enumerate(paths)
                for longer in self._grown(path._replace(row=row), decoding.chances[row], letters)
            ]
            ended += [path for path in grown if path.tokens[-1] == END]
            paths = self._best([path for path in grown if path.tokens[-1] != END], ended)
            if not paths:
                break
            beams.append(paths)
            decoding.extend([path.row for path in paths], [path.tokens[-1] for path in paths])
        return self._result(ended, beams)

    def _result(self, ended: list[Path], beams: list[Beam]) -> Transcript:
        best = max(ended, key=score)
        beam = beams[max(0, len(best.tokens) - UNSETTLED_TOKENS - len(beams[0][0].tokens))]
        self._beginning = tuple(path for path in beam if path.score > beam[0].score - CLEAR_LEAD)
        alternatives = weighed(scored(ended, _said_once))[:MOST_TEXTS]
        return Transcript(alternatives, self._steering.ends_in_phrase(best.text))

    def _grown(self, path: Path, chances: Chances, letters: range) -> Iterator[Path]:
        stops = chances[self._pieces.stops]
        if stops.sum() > 0.5 and not self._is_stopped(path):
            yield path._replace(tokens=(*path.tokens, self._pieces.stops[stops.argmax()]))
            return
        odds = self._odds(path, chances)
        likeliest = self._pieces.likeliest(odds, BRANCHES, odds.max() * math.exp(-REACH))
        for piece, tokens in ({"": [END]} | likeliest).items():
            gain = math.log(odds[tokens].sum()) - _misfit(path.text, piece, letters)
            yield Path(
                path.longer(piece),
                path.score + gain + WORD_BONUS * piece.startswith(" "),
                self._steering.after(path.begun, piece),
                (*path.tokens, tokens[0]),
                path.row,
            )

    def _odds(self, path: Path, chances: Chances) -> Chances:
        """Steer which word comes next, not whether one does, or it would pay to invent cards."""
        plain = self._pieces.plain(chances, self._numbers)
        odds = self._steering.steered(plain, path.begun)
        ends, odds[END] = odds[END], 0
        odds /= max(1.0, odds.sum() / (plain.sum() - plain[END] + 1e-6))
        odds[END] = ends
        return odds

    def _best(self, paths: list[Path], ended: list[Path]) -> Beam:
        bars = [*(path.score - WINDOW for path in paths), *(p.score - CLEAR_LEAD for p in ended)]
        least = max(bars)
        groups = alike(paths, lambda path: (self._is_stopped(path), path.ending))
        kept = [
            joined(each, self._steering.gist) for each in groups[:BEAM] if each[0].score > least
        ]
        return tuple(sorted(kept, key=score, reverse=True))

    def _is_stopped(self, path: Path) -> bool:
        return bool(path.tokens) and path.tokens[-1] in self._pieces.stops


def _letters(voiced: list[int]) -> range:
    """Return how long the text of speech in these steps may be."""
    least, most = SLOWEST * len(voiced), FASTEST * (voiced[-1] - voiced[0])
    return range(round(least * SECONDS), round(most * SECONDS) + SPARE_LETTERS)


def _misfit(text: str, piece: str, letters: range) -> float:
    """Return what a piece, or the end, costs for making more or less than was said."""
    if not piece:
        return MISFIT * max(0, letters.start - len(text))
    longer = text + piece
    run = " ".join(longer.split()[-RUN:])
    repeats = piece.startswith(" ") and run.count(" ") == RUN - 1 and run in text
    return MISFIT * min(len(piece), max(0, len(longer) - letters.stop)) + REPETITION * repeats


def _said_once(text: str) -> str:
    """At the end of the sound Moonshine often starts on its text again, or gives it all twice."""
    once = re.sub(r"^((?: \S+){3,}?)\1+\b", r"\1", text)
    return re.sub(r"^((?: \S+){3,})( .+)\1$", r"\1\2", once)
