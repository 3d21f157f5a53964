"""A worker that tries a model out, because a broken one crashes whichever process uses it."""

import json
from collections.abc import Iterator

from fifthcard_grammars.notation import NOISE

from ....system.worker import serve
from .model import load


def _try(folder: str, words: list[str]) -> Iterator[list[str]]:
    """Yield the words that the model lacks."""
    import vosk

    model = load(folder)
    lacking = [word for word in words if model.vosk_model_find_word(word) < 0]
    if not lacking:
        recogniser = vosk.KaldiRecognizer(model, 16_000, json.dumps([*words, NOISE]))
        recogniser.AcceptWaveform(bytes(32_000))
        recogniser.FinalResult()
    yield lacking


if __name__ == "__main__":
    serve(_try)
