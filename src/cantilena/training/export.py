"""A PyTorch network as an int8 ONNX file, checked against the original before it is kept."""

import logging
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic

from cantilena.errors import CantilenaError
from cantilena.files import replacing
from cantilena.runtime import open_network


def export(
    network: torch.nn.Module,
    path: Path,
    inputs: Mapping[str, torch.Tensor],
    outputs: Sequence[str],
    axes: Mapping[str, Mapping[int, str]],
    *,
    tolerance: float = 0.05,
    keep_float: Sequence[str] = (),
) -> float:
    """Write `network` to `path`, and return its worst relative error on `inputs`.

    `inputs` are real examples of `forward`'s arguments, in order; `outputs` names its results.
    `axes` gives the dimensions that may vary, as in `{"tokens": {0: "batch", 1: "time"}}`.
    `keep_float` names submodules, such as a small output layer, that stay in float32.
    An output's error is the root mean square difference from PyTorch, over its standard
    deviation. Past `tolerance` this raises, and any file at `path` is left as it was.
    """
    network.eval()
    with torch.no_grad():
        expected = network(*inputs.values())
    expected = [expected] if isinstance(expected, torch.Tensor) else expected
    with TemporaryDirectory() as folder, replacing(path) as scratch:
        scratch.parent.mkdir(parents=True, exist_ok=True)
        full = Path(folder, "float.onnx")
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            # The tracing exporter keeps an LSTM as one operator, which has a fused int8 kernel.
            torch.onnx.export(
                network,
                tuple(inputs.values()),
                full,
                input_names=list(inputs),
                output_names=list(outputs),
                dynamic_axes={name: dict(varying) for name, varying in axes.items()},
                opset_version=17,
                dynamo=False,
            )
        _quantise(full, scratch, keep_float)
        session = open_network.__wrapped__(scratch)
        feed = {given.name: inputs[given.name].numpy() for given in session.get_inputs()}
        pairs = zip(session.run(list(outputs), feed), expected, strict=True)
        error = float(np.max([_relative_error(found, wanted.numpy()) for found, wanted in pairs]))
        if not error <= tolerance:
            raise CantilenaError(
                f"{path}: the int8 network is {error:.1%} off the trained one, so it was not saved"
            )
    open_network.cache_clear()
    return error


def _quantise(source: Path, target: Path, keep_float: Sequence[str]) -> None:
    import onnx

    model = onnx.load(source)
    scopes = [f"/{name}/" for name in keep_float]
    kept = [node.name for node in model.graph.node if any(s in node.name for s in scopes)]
    kept += [f"{name}_MatMul" for name in kept]  # the quantiser's name for a rewritten Gemm
    # The quantiser's advice goes to the root logger, which would then repeat every later line.
    silence = logging.NullHandler()
    logging.root.addHandler(silence)
    try:
        # Seven-bit weights: with eight, sums overflow on x86 processors that lack VNNI.
        quantize_dynamic(
            model,
            target,
            per_channel=True,
            reduce_range=True,
            weight_type=QuantType.QInt8,
            nodes_to_exclude=kept,
        )
    finally:
        logging.root.removeHandler(silence)


def _relative_error(found: np.ndarray, wanted: np.ndarray) -> float:
    difference = found.astype(np.float64) - wanted
    return float(np.sqrt(np.mean(difference**2)) / max(float(wanted.std()), 1e-6))
