"""Failures that the user can cure. Each message names the cause and the cure."""

from collections.abc import Iterable
from difflib import get_close_matches


class Failure(Exception):
    status = 1


class NoAnswer(Failure):
    """The input was sound, but it gave no answer."""


class BadInput(Failure):
    status = 2


class Missing(Failure):
    """This machine lacks something."""

    status = 3


def suggestion(word: str, choices: Iterable[str]) -> str:
    choices = list(choices)
    close = get_close_matches(word.lower(), choices, 1)
    return f"Did you mean {close[0]!r}?" if close else f"Choose from {', '.join(choices)}."


def cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
