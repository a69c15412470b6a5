"""Turns a BERT model's published weights into a small ONNX network, without PyTorch."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper, save_model
from safetensors import safe_open

# Of the multilingual MiniLM, by its config.json.
_LAYERS, _HEADS, _EPSILON = 12, 12, 1e-12
# Processors without VNNI add two products of bytes in 16 bits, which full bytes would overflow.
_LARGEST_WEIGHT, _LARGEST_TABLE_ENTRY = 63, 127
_TABLE_ROWS_AT_ONCE = 20_000
_RUNTIME = "com.microsoft"


def write_network(weights_file: Path, network_file: Path) -> None:
    """The network takes the `input_ids` of one sentence, and gives each token's last state."""
    with safe_open(weights_file, "np") as weights:
        graph = _Graph(weights)
        states = graph.embeddings()
        for layer in range(_LAYERS):
            states = graph.layer(states, f"encoder.layer.{layer}")
    ids = helper.make_tensor_value_info("input_ids", TensorProto.INT64, [1, "tokens"])
    output = helper.make_tensor_value_info(states, TensorProto.FLOAT, [1, "tokens", "size"])
    model = helper.make_model(
        helper.make_graph(graph.nodes, "encoder", [ids], [output], graph.constants),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)],
        ir_version=8,
    )
    save_model(model, network_file)


class _Graph:
    """Each method adds nodes, and returns the name of their result."""

    def __init__(self, weights: Any) -> None:
        self._weights = weights
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def embeddings(self) -> str:
        table = self._weights.get_slice("embeddings.word_embeddings.weight")
        count = table.get_shape()[0]
        parts = [
            _quantised(table[first : min(first + _TABLE_ROWS_AT_ONCE, count)], _LARGEST_TABLE_ENTRY)
            for first in range(0, count, _TABLE_ROWS_AT_ONCE)
        ]
        rows, scales = (
            self._node("Gather", self._constant(np.concatenate(column)), "input_ids")
            for column in zip(*parts, strict=True)
        )
        words = self._node("Mul", self._node("Cast", rows, to=TensorProto.FLOAT), scales)
        places = self._weights.get_tensor("embeddings.position_embeddings.weight")
        places += self._weights.get_tensor("embeddings.token_type_embeddings.weight")[0]
        tokens = self._node("Shape", "input_ids", start=1)
        used = self._node(
            "Slice", self._constant(places), self._constant(np.zeros(1, np.int64)), tokens
        )
        return self._normalised(words, used, "embeddings")

    def layer(self, states: str, name: str) -> str:
        asked = (
            self._dense(states, f"{name}.attention.self.{n}") for n in ("query", "key", "value")
        )
        attended = self._node("MultiHeadAttention", *asked, domain=_RUNTIME, num_heads=_HEADS)
        states = self._output(attended, states, f"{name}.attention.output")
        wide = self._dense(states, f"{name}.intermediate.dense")
        return self._output(self._node("Gelu", wide, domain=_RUNTIME), states, f"{name}.output")

    def _output(self, values: str, skipped: str, name: str) -> str:
        return self._normalised(self._dense(values, f"{name}.dense"), skipped, name)

    def _dense(self, values: str, name: str) -> str:
        matrix, scales = _quantised(self._weights.get_tensor(f"{name}.weight"), _LARGEST_WEIGHT)
        weights = self._constant(matrix.T), self._constant(scales.ravel())
        bias = self._stored(f"{name}.bias")
        return self._node("DynamicQuantizeMatMul", values, *weights, "", bias, domain=_RUNTIME)

    def _normalised(self, values: str, skipped: str, name: str) -> str:
        line = self._stored(f"{name}.LayerNorm.weight"), self._stored(f"{name}.LayerNorm.bias")
        total = self._node("Add", values, skipped)
        return self._node("LayerNormalization", total, *line, epsilon=_EPSILON)

    def _node(self, operator: str, *inputs: str, **settings: Any) -> str:
        name = f"value{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [name], **settings))
        return name

    def _stored(self, name: str) -> str:
        return self._constant(self._weights.get_tensor(name))

    def _constant(self, values: Any) -> str:
        name = f"constant{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(values, name))
        return name


def _quantised(
    rows: NDArray[np.float32], largest: int
) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """Bytes, and for each row the factor that restores it."""
    scales = np.maximum(abs(rows).max(axis=1, keepdims=True), np.float32(1e-9)) / largest
    return np.rint(rows / scales).astype(np.int8), scales
