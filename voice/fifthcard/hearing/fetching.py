"""Downloading the models that are missing or damaged, and saying what to do if that fails."""

import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

from ..errors import Missing
from ..models import store
from ..models.download import DownloadFailed
from . import library
from .recognisers import Kind
from .roles import able_to, roles_for, smallest


def complete(model: str = "", recogniser: str = "", small: bool = False) -> dict[Kind, str]:
    """Download a small model for each role that has none. Return what went wrong."""
    found, failures = library.find(model), {}
    for role in roles_for(recogniser, small):
        kind = smallest(role)
        filled = any(each.name in found for each in ([kind] if small else role))
        if not filled and not library.is_large(kind):
            try:
                if problem := library.cannot_run(kind):
                    failures[kind] = problem
                else:
                    library.download(kind)
            except DownloadFailed as error:
                failures[kind] = _not_downloaded(kind, error)
    return failures


def repair(recogniser: str = "") -> list[Path]:
    """Return a sound model of that recogniser, or of each small one, downloading if need be."""
    sound, failures = [], {}
    for kind in map(smallest, roles_for(recogniser)):
        try:
            if problem := library.cannot_run(kind):
                failures[kind] = problem
            else:
                sound.append(_first_sound(kind) or library.download(kind))
        except DownloadFailed as error:
            failures[kind] = _not_downloaded(kind, error)
    go_on_without(list(failures), recogniser, failures)
    return sound


def _first_sound(kind: Kind) -> Path | None:
    for number, each in enumerate(able_to([kind], library.installed())):
        if not (damage := library.damage(each)):
            if number:
                store.prefer(each.folder)
            return each.folder
        warn([f"The model {each.folder} {damage}."])
    return None


def go_on_without(lacking: list[Kind], recogniser: str, failures: Mapping[Kind, str]) -> None:
    """Refuse if no role is filled, or not every one that was asked for. Otherwise only warn."""
    if len(lacking) == len(roles_for(recogniser)) or (lacking and recogniser):
        unable = {kind: problem for kind in lacking if (problem := library.cannot_run(kind))}
        missing = [kind for kind in lacking if kind not in unable]
        cure = [_cure(missing, tried=missing[0] in failures)] if missing else []
        raise Missing("\n".join([*{**failures, **unable}.values(), *cure]))
    warn(failures.values())


def _not_downloaded(kind: Kind, error: DownloadFailed) -> str:
    return f"{kind.title} could not be downloaded: {error}."


def _cure(missing: list[Kind], tried: bool) -> str:
    problem = f"There is no speech model for {' or '.join(kind.title for kind in missing)}."
    if not tried:
        return f"{problem} Run {library.command(missing[0])}, or choose another --recogniser."
    pages = " or ".join(kind.page for kind in missing)
    return (
        f"{problem} Check the network, or fetch {pages} on another machine and run "
        "`fifthcard model install ZIP-OR-FOLDER`."
    )


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        print(warning, file=sys.stderr)
