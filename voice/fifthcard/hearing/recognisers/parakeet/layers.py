"""Parakeet's layers: a FastConformer encoder, and a transducer of tokens and their durations.

The weights are named as in the `transformers` library. Nothing here has a batch of sounds, so a
row is one frame of 80 ms in the encoder, and one text in the predictor and the joint.
"""

import numpy as np

from .graph import Graph, Value
from .sizes import BANDS, BLANK, DURATIONS, HEADS, MEMORY, STATE, WIDTH

BLOCKS = 24
HEAD = WIDTH // HEADS


def encoder(g: Graph) -> None:
    """Spectra in; what each frame holds, out."""
    x = _subsampled(g, g.input("spectra", None, BANDS))
    distances = g.input("distances", None, WIDTH)
    pairs = g.input("pairs", HEADS, None, None, whole=True)  # Each pair's row of `distances`.
    for block in (f"encoder.layers.{n}" for n in range(BLOCKS)):
        x = g("Add", x, _fed_forward(g, x, block, 1))
        normal = _normal(g, x, f"{block}.norm_self_att")
        x = g("Add", x, _attended(g, normal, distances, pairs, f"{block}.self_attn"))
        x = g("Add", x, _convolved(g, _normal(g, x, f"{block}.norm_conv"), f"{block}.conv"))
        x = g("Add", x, _fed_forward(g, x, block, 2))
        x = _normal(g, x, f"{block}.norm_out")
    g.output(_affine(g, x, "encoder_projector"))


def predictor(g: Graph) -> None:
    """A token and the memory of those before it in; what it expects and the new memory, out."""
    x = g("Gather", g.weight("decoder.embedding.weight"), g.input("tokens", None, whole=True))
    before = g.split(g.input("memory", None, MEMORY), MEMORY // STATE)
    after = []
    for layer, (hidden, cell) in enumerate(zip(before[::2], before[1::2], strict=True)):
        weights, biases = (
            [g.weight(f"decoder.lstm.{kind}_{source}_l{layer}") for source in ("ih", "hh")]
            for kind in ("weight", "bias")
        )
        gates = g("Add", g.product(g("Concat", x, hidden, axis=1), np.hstack(weights)), sum(biases))
        admit, keep, news, show = g.split(gates, 4)
        cell = g("Add", _gated(g, cell, keep), _gated(g, g("Tanh", news), admit))
        x = _gated(g, g("Tanh", cell), show)
        after += [x, cell]
    g.output(_affine(g, x, "decoder.decoder_projector"))
    g.output(g("Concat", *after, axis=1))


def joint(g: Graph) -> None:
    """A frame and what is expected in; the chances of each token and each duration, out."""
    both = g("Add", g.input("frame", STATE), g.input("expected", None, STATE))
    scores = _affine(g, g("Relu", both), "joint.head")
    for start, end in ((0, BLANK + 1), (BLANK + 1, BLANK + 1 + DURATIONS)):
        g.output(g("Softmax", g("Slice", scores, [start], [end], [1])))


def _subsampled(g: Graph, spectra: Value) -> Value:
    def layer(x: Value, number: int, **attributes: object) -> Value:
        name = f"encoder.subsampling.layers.{number}"
        return g("Conv", x, g.weight(f"{name}.weight"), g.weight(f"{name}.bias"), **attributes)

    halving = {"strides": [2, 2], "pads": [1, 1, 1, 1]}
    x = g("Relu", layer(g("Unsqueeze", spectra, [0, 1]), 0, **halving))
    for number in (2, 5):
        x = g("Relu", layer(layer(x, number, group=256, **halving), number + 1))
    by_frame = g("Flatten", g("Transpose", x, perm=[0, 2, 1, 3]), axis=2)
    return _affine(g, by_frame, "encoder.subsampling.linear")


def _fed_forward(g: Graph, x: Value, block: str, number: int) -> Value:
    name = f"{block}.feed_forward{number}"
    x = _linear(g, _normal(g, x, f"{block}.norm_feed_forward{number}"), f"{name}.linear1")
    return g.product(_gated(g, x, x), g.weight(f"{name}.linear2.weight") * np.float32(0.5))


def _attended(g: Graph, x: Value, distances: Value, pairs: Value, name: str) -> Value:
    def by_head(rows: Value, part: str, order: list[int]) -> Value:
        projected = _linear(g, rows, f"{name}.{part}_proj")
        return g("Transpose", g("Reshape", projected, [-1, HEADS, HEAD]), perm=order)

    def affinity(rows: Value, part: str, bias: str) -> Value:
        biased = g("Add", queries, g.weight(f"{name}.{bias}")[:, None])
        return g("MatMul", biased, by_head(rows, part, [1, 2, 0]))

    queries = by_head(x, "q", [1, 0, 2])
    by_distance = g("GatherElements", affinity(distances, "relative_k", "bias_v"), pairs, axis=2)
    scores = g("Mul", g("Add", affinity(x, "k", "bias_u"), by_distance), HEAD**-0.5)
    mixed = g("MatMul", g("Softmax", scores), by_head(x, "v", [1, 0, 2]))
    return _linear(g, g("Flatten", g("Transpose", mixed, perm=[1, 0, 2])), f"{name}.o_proj")


def _convolved(g: Graph, x: Value, name: str) -> Value:
    weight, bias, mean, variance = (
        g.weight(f"{name}.norm.{part}")
        for part in ("weight", "bias", "running_mean", "running_var")
    )
    scale = weight / np.sqrt(variance + 1e-5)  # The batch norm is folded into the kernel.
    kernel = g.weight(f"{name}.depthwise_conv.weight") * scale[:, None, None]
    x = _gated(g, *g.split(_linear(g, x, f"{name}.pointwise_conv1"), 2))
    # As a picture one frame high, which onnxruntime has a far quicker way to convolve.
    x = g("Reshape", g("Transpose", x), [1, WIDTH, 1, -1])
    x = g("Conv", x, kernel[:, None], bias - scale * mean, group=WIDTH, pads=[0, 4, 0, 4])
    x = g("Transpose", g("Reshape", x, [WIDTH, -1]))
    return _linear(g, _gated(g, x, x), f"{name}.pointwise_conv2")


def _gated(g: Graph, x: Value, gate: Value) -> Value:
    return g("Mul", x, g("Sigmoid", gate))


def _normal(g: Graph, x: Value, name: str) -> Value:
    return g("LayerNormalization", x, g.weight(f"{name}.weight"), g.weight(f"{name}.bias"))


def _linear(g: Graph, x: Value, name: str) -> Value:
    return g.product(x, g.weight(f"{name}.weight"))


def _affine(g: Graph, x: Value, name: str) -> Value:
    return g("Add", _linear(g, x, name), g.weight(f"{name}.bias"))
