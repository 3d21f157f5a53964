"""Opening a network with onnxruntime."""

from pathlib import Path
from typing import Any

import onnxruntime


def session(path: Path, threads: int = 1) -> Any:
    """Only a large step is worth more than one thread."""
    onnxruntime.disable_telemetry_events()  # Those that go through Windows.
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.log_severity_level = 4
    options.enable_cpu_mem_arena = False  # It would keep whatever the longest utterance needed.
    # Unpack Moonshine's output layer once, and not at every step: that halves a step's cost.
    options.add_session_config_entry("session.disable_quant_qdq", "1")
    return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
