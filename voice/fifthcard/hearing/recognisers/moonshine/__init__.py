"""Moonshine, steered toward the vocabulary's phrases but free to report any other words."""

from ....models.download import HUB, Download, File, pinned
from .. import Kind
from .model import flaw, prepare, try_out

REPOSITORY = "onnx-community/moonshine-base-ONNX"
COMMIT = "b1e9b6aae3c3c7298f10c3798393fdf38e8fbbad"


def _file(name: str, size: int, sha256: str) -> File:
    return File(name, size, sha256, pinned(REPOSITORY, COMMIT, name))


FILES = (
    _file(
        "tokenizer.json",
        3_761_754,
        "7b913404bdd039af4756783218af4440bc07fb7d6d8258d677e34f95b3ec416f",
    ),
    _file(
        "onnx/encoder_model_quantized.onnx",
        20_513_063,
        "1dd9ab0a7f987113d30affcba5a068d11c8f90fa0223caa3e491ade431ad9751",
    ),
    _file(
        "onnx/decoder_model_merged_quantized.onnx",
        42_498_870,
        "cc9f3cd6698a369c6008b41aa60aa3fb3322e7f03c9bdf19d8e6b7200afca4f3",
    ),
)

KIND = Kind(
    title="Moonshine",
    download=Download("moonshine-base", "MIT", FILES),
    page=f"{HUB}/{REPOSITORY}",
    marker="tokenizer.json",
    flaw=flaw,
    try_out=try_out,
    prepare=prepare,
)
