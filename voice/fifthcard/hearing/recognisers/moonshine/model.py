"""Checking and loading a Moonshine model, laid out as on Hugging Face or in one flat folder."""

from collections.abc import Callable
from pathlib import Path

from .. import Model, Unusable

TOKENIZER, ENCODER, DECODER = "tokenizer.json", "encoder_model", "decoder_model_merged"


def flaw(folder: Path) -> str | None:
    lacking = (part for part in (ENCODER, DECODER) if not _network(folder, part))
    return next((f"lacks onnx/{part}_quantized.onnx" for part in lacking), None)


def try_out(folder: Path) -> None:
    prepare(folder)()


def prepare(folder: Path) -> Callable[[], Model]:
    folder = folder.resolve()

    def load() -> Model:
        from .search import loaded

        encoder, decoder = (_network(folder, part)[0] for part in (ENCODER, DECODER))
        try:
            return loaded(encoder, decoder, folder / TOKENIZER)
        except Exception as error:  # onnxruntime's errors share no narrower class.
            raise Unusable("is damaged or cut short") from error

    return load


def _network(folder: Path, part: str) -> list[Path]:
    """Return the files that hold one half of the network, the quickest first."""
    names = (f"{part}_quantized.onnx", f"{part}.onnx")
    paths = (place / name for name in names for place in (folder / "onnx", folder))
    return [path for path in paths if path.is_file()]
