"""Writes an ONNX graph one operation at a time, with its large arrays streamed to a second file."""

from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper

Value = str | NDArray[Any]
"""The name of an input or of an operation's result, or a constant."""

_PAGE = 65536  # an array that starts on such a boundary can be mapped into memory on any system
_VERSIONS = {"": 20, "com.microsoft": 1}


class GraphWriter:
    def __init__(self, arrays: BinaryIO) -> None:
        self._arrays = arrays
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []

    def __call__(self, operation: str, *inputs: Value, **attributes: Any) -> str:
        """Adds an operation, and gives the name of its result."""
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        result = f"{operation}_{len(self._nodes)}"
        self._nodes.append(helper.make_node(operation, names, [result], **attributes))
        return result

    def save(self, file: Path, inputs: dict[str, int], output: str) -> None:
        """`inputs` gives each input's type. The output is of floats."""
        graph = helper.make_graph(
            self._nodes,
            file.stem,
            [helper.make_tensor_value_info(name, kind, None) for name, kind in inputs.items()],
            [helper.make_tensor_value_info(output, TensorProto.FLOAT, None)],
            self._constants,
        )
        versions = [helper.make_opsetid(*version) for version in _VERSIONS.items()]
        model = helper.make_model(graph, opset_imports=versions, ir_version=9)
        file.write_bytes(model.SerializeToString())

    def _constant(self, array: NDArray[Any]) -> str:
        name = f"constant_{len(self._constants)}"
        if array.nbytes < _PAGE:
            self._constants.append(numpy_helper.from_array(array, name))
            return name
        self._arrays.write(bytes(-self._arrays.tell() % _PAGE))
        tensor = TensorProto(
            name=name,
            dims=array.shape,
            data_type=helper.np_dtype_to_tensor_dtype(array.dtype),
            data_location=TensorProto.EXTERNAL,
        )
        file = Path(self._arrays.name).name
        place = {"location": file, "offset": self._arrays.tell(), "length": array.nbytes}
        for key, value in place.items():
            tensor.external_data.add(key=key, value=str(value))
        self._arrays.write(np.ascontiguousarray(array).data)
        self._constants.append(tensor)
        return name
