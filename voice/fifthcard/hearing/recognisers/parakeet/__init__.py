"""Parakeet, steered toward the vocabulary's phrases but free to report any other words."""

from ....models.download import HUB, Conversion, Download, File, pinned
from .. import Kind
from .model import JOINT, TOKENIZER, WEIGHTS, convert, flaw, prepare, try_out

REPOSITORY, COMMIT = "nvidia/parakeet-tdt-0.6b-v3", "541d1f99c6b0c3cd0b11a95167540bb8edefd82b"


def _file(name: str, size: int, sha256: str) -> File:
    return File(name, size, sha256, pinned(REPOSITORY, COMMIT, name))


FILES = (
    _file(TOKENIZER, 1_159_960, "bd321b096832a3f270bd3b2a88823957920f1a5c5ada71114a26ea729d0cbe91"),
    _file(
        WEIGHTS, 2_508_311_120, "3a2026366188c8c68598edbbff92f8d11590a08e0ae2e6775544e7b07d6a5e11"
    ),
)
CONVERSION = Conversion(convert, size=680_000_000, memory=1_600_000_000)

KIND = Kind(
    title="Parakeet",
    download=Download("parakeet-tdt-0.6b-v3", "CC BY 4.0", FILES, CONVERSION),
    page=f"{HUB}/{REPOSITORY}",
    marker=JOINT,
    flaw=flaw,
    try_out=try_out,
    prepare=prepare,
)
