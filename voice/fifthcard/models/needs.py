"""Telling what an installation needs, and refusing before it starts if that is lacking."""

import shutil
import sys

from ..errors import Missing
from . import store


def check(name: str, disk: int, memory: int) -> None:
    import psutil

    print(
        f"Installing {name} needs {amount(disk)} of disk and {amount(memory)} of memory.",
        file=sys.stderr,
    )
    if (free := shutil.disk_usage(store.home()).free) < disk:
        raise Missing(f"Only {amount(free)} of disk is free in {store.home()}. Make room.")
    if (free := psutil.virtual_memory().available) < memory:
        raise Missing(f"Only {amount(free)} of memory is free. Close other programs.")


def amount(size: int) -> str:
    return f"{size / 1e9:.1f} GB" if size >= 1e9 else f"{size / 1e6:.0f} MB"
