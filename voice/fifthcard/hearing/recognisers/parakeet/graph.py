"""Writing an ONNX network, one operation at a time, from a model's named weights."""

from collections.abc import Callable
from functools import reduce
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import ArrayLike, NDArray
from onnx import helper, numpy_helper
from onnx.external_data_helper import set_external_data

Value = str  # The name of a tensor in the graph.
Weights = NDArray[np.float32]
ROTATION = reduce(np.kron, [np.array([[1, 1], [1, -1]], np.float32)] * 6) / 8  # Hadamard's.
LARGEST_WEIGHT = 63  # With a bit more, the sums overflow on processors that have only AVX2.
LARGE = 2**14  # Bytes. Larger constants go straight to the disk, which halves the memory needed.
OPERATORS = {"": 17, "com.microsoft": 1}


class Graph:
    def __init__(self, weight: Callable[[str], Weights], path: Path) -> None:
        self.weight, self._path, self._data = weight, path, Path(f"{path}.data")
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []
        self._inputs: list[onnx.ValueInfoProto] = []
        self._outputs: list[onnx.ValueInfoProto] = []

    def input(self, name: str, *shape: int | None, whole: bool = False) -> Value:
        kind = onnx.TensorProto.INT64 if whole else onnx.TensorProto.FLOAT
        self._inputs.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def output(self, value: Value) -> None:
        self._outputs.append(helper.make_tensor_value_info(value, onnx.TensorProto.FLOAT, None))

    def __call__(self, operator: str, *inputs: Value | ArrayLike, **attributes: Any) -> Value:
        return self._node(operator, inputs, 1, attributes)[0]

    def split(self, value: Value, parts: int) -> list[Value]:
        return self._node("Split", (value,), parts, {"axis": -1})

    def product(self, rows: Value, matrix: Weights) -> Value:
        """Multiply by a matrix in whole numbers, to which the rows are rounded on each run.

        A few huge values in the rows would leave the others no precision. So both sides are first
        rotated, which spreads those values out and does not change the product.
        """
        shape = -1, matrix[0].size
        rotated = self("MatMul", self("Reshape", rows, [-1, len(ROTATION)]), ROTATION)
        matrix = (matrix.reshape(-1, len(ROTATION)) @ ROTATION).reshape(shape)
        scales = np.maximum(np.abs(matrix).max(axis=1), 1e-12) / LARGEST_WEIGHT
        whole = np.rint(matrix.T / scales).astype(np.int8)
        rotated = self("Reshape", rotated, shape)
        return self("DynamicQuantizeMatMul", rotated, whole, scales, domain="com.microsoft")

    def save(self) -> None:
        graph = helper.make_graph(
            self._nodes, self._path.stem, self._inputs, self._outputs, self._constants
        )
        operators = [helper.make_opsetid(*each) for each in OPERATORS.items()]
        model = helper.make_model(graph, ir_version=9, opset_imports=operators)
        self._path.write_bytes(model.SerializeToString())

    def _node(
        self, operator: str, inputs: tuple[Any, ...], count: int, attributes: dict[str, Any]
    ) -> list[Value]:
        given = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        made = [f"{operator}{len(self._nodes)}.{n}" for n in range(count)]
        self._nodes.append(helper.make_node(operator, given, made, **attributes))
        return made

    def _constant(self, value: ArrayLike) -> Value:
        array = np.asarray(value)
        array = array.astype(np.float32) if array.dtype.kind == "f" else array
        array = array.astype(np.int64) if array.dtype == int else array
        tensor = numpy_helper.from_array(array, f"constant{len(self._constants)}")
        if array.nbytes > LARGE:
            with self._data.open("ab") as data:
                data.write(bytes(-data.tell() % LARGE))
                set_external_data(tensor, self._data.name, data.tell(), array.nbytes)
                data.write(tensor.raw_data)
            tensor.ClearField("raw_data")
        # A protobuf message holds on to a cleared field's memory, so only a copy is kept.
        self._constants.append(onnx.TensorProto.FromString(tensor.SerializeToString()))
        return tensor.name
