"""A beam search for the likeliest texts of one stretch of sound, a frame at a time.

It follows a rival card much further down than other words. So each card that the other recogniser
may offer has been scored against the same sound, unless it has no chance at all.
"""

import math
from collections.abc import Iterator
from functools import lru_cache, partial
from pathlib import Path as File

import numpy as np

from fifthcard_grammars.interpreter import weighed
from fifthcard_grammars.lexicon import Lexicon
from fifthcard_grammars.spellings import PHRASE_BONUS, bonuses, spelt_out, with_digits

from ....audio.samples import RATE
from .. import heard_twice
from ..steered.paths import EMPTY, MOST_TEXTS, Path, alike, joined, score, scored
from ..steered.pieces import SPACE, Chances, Pieces, in_letters, tokens_in
from ..steered.recogniser import SHORT, SteeredModel, Stretch, Transcript
from ..steered.steering import Steering
from .network import FRAME, Array, Decoding, Network
from .sizes import BLANK

PULL = 0.7  # Of what a phrase's bonus exceeds the least by.
# Each word of a text costs it some doubt, so without this a mere "yeah" would beat a long sentence.
WORD_BONUS = 0.7
BRIEF = round(2.5 * RATE)  # A stretch with room for only one card.
BEAM, BRANCHES = 8, 10  # Paths kept at a frame, and tokens tried after each.
# A path is dropped if its log score is this far behind the best: in a phrase, and elsewhere.
PHRASE_WINDOW, WINDOW = 11.0, 5.0
RARE_DURATION = 0.2  # Against the likeliest.
MOST_IN_A_FRAME = 3  # Tokens.
BREAKS = (SPACE, *",.-?!:")


def loaded(encoder: File, predictor: File, joint: File, tokenizer: File) -> SteeredModel:
    network, tokens = Network(encoder, predictor, joint), tokens_in(tokenizer)
    digits = {token: piece for piece, token in tokens.items() if piece.isdecimal()}
    pieces = Pieces(in_letters(tokens) | digits | {tokens[each]: " " for each in BREAKS}, BLANK)
    # The first run is slow, and shows whether the files belong together.
    Decoding(network).chances(network.frames(np.zeros(RATE // 4, np.float32))[0], [()])
    return SteeredModel(partial(Search, network, pieces), SHORT)


class Search:
    def __init__(self, network: Network, pieces: Pieces, lexicon: Lexicon) -> None:
        self._network, self._pieces = network, pieces
        phrases = with_digits(bonuses(lexicon), lexicon.language)
        # It needs no help with a common word, and would be led to find a "no" in a crowd's noise.
        pulls = {text: PULL * max(0, bonus - PHRASE_BONUS) for text, bonus in phrases.items()}
        self._steering = Steering(pulls, pieces)
        self._spelt = partial(spelt_out, language=lexicon.language)
        self._gist = lru_cache(maxsize=4096)(lambda text: self._steering.gist(self._spelt(text)))

    def __call__(self, stretch: Stretch) -> Transcript:
        """In noise it takes a card by itself for "yeah", unless it has just heard another.

        But after other speech it often skips talk altogether, so that is only a second try.
        """
        first, before = self.transcript(self._network.frames(stretch.sound)), stretch.before
        if first.ends_in_phrase or len(stretch.sound) > BRIEF or len(before) < FRAME:
            return first
        sound = np.concatenate([before[len(before) % FRAME :], stretch.sound])
        second = self.transcript(self._network.frames(sound)[len(before) // FRAME :])
        if not second.ends_in_phrase:
            return first
        return second._replace(alternatives=heard_twice(first.alternatives, second.alternatives))

    def transcript(self, frames: Array) -> Transcript:
        decoding, end = Decoding(self._network), len(frames)
        waiting: list[list[Path]] = [[EMPTY], *([] for _ in frames)]  # At each frame, and the end.
        for now, frame in enumerate(frames):
            for _ in range(MOST_IN_A_FRAME):
                top = max((self._earned(p) for paths in waiting[now:] for p in paths), default=0.0)
                beam, waiting[now] = self._best(waiting[now], top), []
                if not beam:
                    break
                rows = decoding.chances(frame, [path.tokens for path in beam])
                for path, tokens, durations in zip(beam, *rows, strict=True):
                    for duration, longer in self._grown(path, tokens, durations, top):
                        waiting[min(now + duration, end)].append(longer)
        ended = [p._replace(score=self._earned(p)) for p in waiting[end]]
        heard = joined(sorted(ended, key=score, reverse=True), self._gist)
        alternatives = weighed(scored([heard], self._spelt))
        return Transcript(alternatives[:MOST_TEXTS], self._steering.ends_in_phrase(heard.text))

    def _best(self, paths: list[Path], top: float) -> list[Path]:
        groups = alike(paths, lambda path: (path.begun == " ", path.ending))[:BEAM]
        kept = (each for each in groups if each[0].score > top - self._window(each[0].begun))
        return [joined(each, self._gist) for each in kept]

    def _grown(
        self, path: Path, chances: Chances, durations: Chances, top: float
    ) -> Iterator[tuple[int, Path]]:
        """Yield what a path may become, each with the number of frames that that takes."""
        likely = np.where(durations < RARE_DURATION * durations.max(), 0, durations)
        lasting = [(n, math.log(p)) for n, p in enumerate((likely / likely.sum()).tolist()) if p]
        blank = path.score + math.log(chances[BLANK] + 1e-30)
        for duration, cost in lasting:
            yield max(duration, 1), Path(path.texts, blank + cost, path.begun, path.tokens)
        odds = self._steering.steered(chances[:BLANK], path.begun)
        least = math.exp(top - path.score - PHRASE_WINDOW)
        for piece, tokens in self._pieces.likeliest(odds, BRANCHES, least).items():
            begun = self._steering.after(path.begun, piece)
            begins_word = piece.strip() and (piece[0] == " " or path.text.endswith(" "))
            total = path.score + math.log(odds[tokens].sum()) + (WORD_BONUS if begins_word else 0)
            if total > top - self._window(begun):
                texts, spelt = path.longer(piece), (*path.tokens, tokens[0])
                yield from ((n, Path(texts, total + cost, begun, spelt)) for n, cost in lasting)

    def _earned(self, path: Path) -> float:
        """Leave out what is only lent, or "king of spa" would shut out "king of Spain"."""
        return path.score + self._steering.at_end(path.begun)

    def _window(self, begun: str) -> float:
        return PHRASE_WINDOW if self._steering.favours(begun) else WINDOW
