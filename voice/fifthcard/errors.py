"""Failures that the user can cure. Each message names the cause and the cure."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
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


class Mistakes(list[Failure]):
    """Gathers failures, so that one run reports them all."""

    @contextmanager
    def noted(self, where: str = "") -> Iterator[None]:
        try:
            yield
        except Failure as failure:
            message = str(failure) if str(failure).startswith(where) else where + str(failure)
            self += [] if message in map(str, self) else [type(failure)(message)]

    def refuse(self) -> None:
        if self:
            worst = max(self, key=lambda failure: failure.status)
            raise type(worst)("\n".join(map(str, self)))


def suggestion(word: str, choices: Iterable[str]) -> str:
    spelt = {choice.lower(): choice for choice in choices}
    if close := get_close_matches(word.lower(), spelt, 1):
        return f"Did you mean {spelt[close[0]]!r}?"
    return f"Choose from {', '.join(spelt.values())}."


def package_cure(package: str, elsewhere: str) -> str:
    """Name the Linux package that is lacking, or give the cure for other platforms."""
    on_linux = f"On Debian or Ubuntu it needs: apt install {package}"
    return on_linux if sys.platform == "linux" else elsewhere


def lacking_library(error: ImportError) -> str:
    """Name a library that the install left out, or that will not load, and the cure."""
    if isinstance(error, ModuleNotFoundError):
        return (
            f"It needs {error.name}, which is left out where it has no wheel. "
            "Install fifthcard again under Python 3.13; a Mac also needs macOS 13 or later."
        )
    on_windows = "Install Microsoft's Visual C++ Redistributable."
    cure = on_windows if sys.platform == "win32" else "Install fifthcard again."
    return f"A library will not load ({error}). {cure}"


def cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
