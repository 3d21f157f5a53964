"""The product and its peers. Each turns a recording into what an audience would notice."""

import json
import re
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path

from fifthcard.audio.recordings import decoded
from fifthcard.audio.samples import RATE, pcm
from fifthcard.hearing.recognisers import NAMES
from fifthcard.hearing.recognisers.vosk import model as models
from fifthcard.hearing.steps import STEP
from fifthcard_engine import Card, Convention, ImpossibleRow, Suit, hidden_card
from fifthcard_grammars.language import language

from . import tapes
from .calibration import Claim, claims
from .corpus import Clip
from .equipment import sound
from .equipment.models import model_folder
from .product import Fields, Product

SPOKEN_RANKS = {language().rank(n): n for n in range(1, 14)} | {"deuce": 2}
RANKS = SPOKEN_RANKS | {str(n): n for n in range(2, 11)}
SUITS = {language().suit(suit): suit for suit in Suit}
CORRECTIONS = ["no", "sorry", "i mean", "scratch that"]
PHRASE = re.compile(
    rf"\b({'|'.join(RANKS)}) of ({'|'.join(SUITS)})\b|\b(?:{'|'.join(CORRECTIONS)})\b"
)
PROMPT = "Playing cards: five of spades, jack of hearts, ace of clubs, ten of diamonds."


@dataclass
class Outcome:
    reveals: list[tuple[str, float | None]] = field(default_factory=list)
    cards: int = 0
    asked: bool = False
    read_back: bool = False

    @classmethod
    def of(cls, events: list[Fields]) -> "Outcome":
        kinds = [event["event"] for event in events]
        reveals = [(event["card"], event["t"]) for event in events if event["event"] == "reveal"]
        return cls(reveals, kinds.count("card"), "ask" in kinds, "read_back" in kinds)


@dataclass
class Measured:
    outcome: Outcome
    cpu: float
    seconds: float  # Of audio.
    claims: list[Claim] = field(default_factory=list)


Peer = Callable[[Path], Outcome]


def measured(clip: Clip, systems: Sequence[str]) -> dict[str, Measured]:
    """Return each system's result by its title. The teams that Vosk leads share one hearing."""
    teams = [TEAMS[name][1] for name in systems if name in TEAMS]
    results = {}
    for name in systems:
        if name in TEAMS:
            title, team = TEAMS[name]
            led = {member for other in teams if other[0] == team[0] for member in other}
            tape = tapes.tape(clip.path, tuple(each for each in NAMES if each in led))
            results[title] = _by_product(clip, tape, team)
        else:
            title, peer = PEERS[name]
            results[title] = tapes.kept(clip.path, name, Measured, partial(_by_peer, clip, peer))
    return results


def _by_product(clip: Clip, tape: tapes.Tape, team: Sequence[str]) -> Measured:
    show, began = Product(), time.process_time()
    items = list(tape.played(team, show.lexicon))
    outcome = Outcome.of(show.take(items))
    cpu = time.process_time() - began + sum(tape.cpu[name] for name in ("", *team))
    return Measured(outcome, cpu, tape.seconds, list(claims(items, clip.text)) if clip.text else [])


def _by_peer(clip: Clip, make: Callable[[], Peer]) -> Measured:
    peer, seconds = make(), len(sound.read(clip.path)) / RATE
    began = time.process_time()
    return Measured(peer(clip.path), time.process_time() - began, seconds)


@cache
def plain_vosk(grammar: bool = True) -> Peer:
    import vosk

    model = models.load(str(model_folder()))
    cards = [f"{rank} of {suit}" for rank in SPOKEN_RANKS for suit in SUITS]
    phrases = [json.dumps([*cards, *CORRECTIONS, "[unk]"])] * grammar

    def run(path: Path) -> Outcome:
        recogniser = vosk.KaldiRecognizer(model, RATE, *phrases)
        finals, waiting, fed = [], b"", 0
        with path.open("rb") as stream:
            for block in decoded(stream, str(path)):
                waiting += pcm(block.samples)
                while len(waiting) >= 2 * STEP:
                    step, waiting, fed = waiting[: 2 * STEP], waiting[2 * STEP :], fed + STEP
                    if recogniser.AcceptWaveform(step):
                        finals.append((json.loads(recogniser.Result())["text"], fed / RATE))
        return _first_four([*finals, (json.loads(recogniser.FinalResult())["text"], fed / RATE)])

    return run


@cache
def whisper() -> Peer:
    from faster_whisper import WhisperModel

    model = WhisperModel("base", device="cpu", compute_type="int8", cpu_threads=1)

    def run(path: Path) -> Outcome:
        options = {"language": "en", "beam_size": 1, "temperature": 0, "initial_prompt": PROMPT}
        segments, _ = model.transcribe(sound.read(path), **options)
        return _first_four([(" ".join(segment.text for segment in segments).lower(), None)])

    return run


def _first_four(finals: Sequence[tuple[str, float | None]]) -> Outcome:
    """Answer at the first four "rank of suit" phrases, dropping any that is corrected."""
    outcome, correcting = Outcome(), False
    row: list[Card] = []
    answered = False
    for text, t in finals:
        for rank, suit in PHRASE.findall(text):
            if rank:
                row[len(row) - (correcting and bool(row)) :] = [Card(RANKS[rank], SUITS[suit])]
                outcome.cards += 1
            correcting = not rank
        if len(row) >= 4 and not answered:
            answered = True
            with suppress(ImpossibleRow):
                outcome.reveals.append((str(hidden_card(row[:4], Convention())), t))
    return outcome


TEAMS = {
    "parakeet": ("fifthcard, Vosk and Parakeet", ("vosk", "parakeet")),
    "moonshine": ("fifthcard, Vosk and Moonshine", ("vosk", "moonshine")),
    "vosk": ("fifthcard, Vosk", ("vosk",)),
    "parakeet-alone": ("fifthcard, Parakeet", ("parakeet",)),
    "moonshine-alone": ("fifthcard, Moonshine", ("moonshine",)),
}
PEERS: dict[str, tuple[str, Callable[[], Peer]]] = {
    "plain": ("Vosk, plain grammar", plain_vosk),
    "open": ("Vosk, open vocabulary", partial(plain_vosk, grammar=False)),
    "whisper": ("Whisper base", whisper),
}
SYSTEMS = (*TEAMS, *PEERS)
