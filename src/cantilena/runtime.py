"""Where trained networks live, and how they are opened."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from cantilena.errors import CantilenaError

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

WEIGHTS = Path(__file__).parent / "weights"


@cache
def open_network(path: Path) -> "InferenceSession":
    """An ONNX network on one thread: these are small, and results must not vary with cores."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 3
    try:
        return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # onnxruntime's errors share no narrower base
        raise CantilenaError(
            f"{path}: not a trained network; name a folder written by `cantilena train`"
        ) from error
