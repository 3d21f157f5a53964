"""Making, checking and loading a Parakeet model: three networks and the tokenizer."""

import shutil
from collections.abc import Callable
from pathlib import Path
from typing import cast

from .. import Model, Unusable

WEIGHTS, TOKENIZER = "model.safetensors", "tokenizer.json"  # As its maker gives them.
ENCODER, PREDICTOR, JOINT = "encoder.onnx", "predictor.onnx", "parakeet-joint.onnx"
NETWORKS = (ENCODER, PREDICTOR, JOINT)


def convert(source: Path, result: Path) -> None:
    from safetensors import SafetensorError, safe_open

    from . import layers
    from .graph import Graph, Weights

    def weight(name: str) -> Weights:
        # Opened anew each time, or all that had been read would stay in memory.
        with safe_open(source / WEIGHTS, "np") as weights:
            return cast(Weights, weights.get_tensor(name))

    try:
        builders = (layers.encoder, layers.predictor, layers.joint)
        for name, build in zip(NETWORKS, builders, strict=True):
            build(graph := Graph(weight, result / name))
            graph.save()
    except SafetensorError as error:
        raise Unusable("is damaged or cut short") from error
    shutil.copyfile(source / TOKENIZER, result / TOKENIZER)


def flaw(folder: Path) -> str | None:
    needed = (TOKENIZER, *NETWORKS, *(f"{name}.data" for name in NETWORKS))
    return next((f"lacks {name}" for name in needed if not (folder / name).is_file()), None)


def try_out(folder: Path) -> None:
    prepare(folder)()


def prepare(folder: Path) -> Callable[[], Model]:
    folder = folder.resolve()

    def load() -> Model:
        from .search import loaded

        try:
            return loaded(*(folder / name for name in (*NETWORKS, TOKENIZER)))
        except Exception as error:  # onnxruntime's errors share no narrower class.
            raise Unusable("is damaged or cut short") from error

    return load
