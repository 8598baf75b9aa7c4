"""Text to vectors. A process keeps each model that it has loaded."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from threading import Lock

import numpy as np
from numpy.typing import NDArray

from snapindex.model.errors import SnapindexError
from snapindex.vectors.bert import Bert, Floats
from snapindex.vectors.models import Model
from snapindex.vectors.tokens import Tokens

_BATCH = 16


class Encoder:
    def __init__(self, model: Model) -> None:
        assert model.weights
        self.model = model
        self._tokenizing = Lock()
        self._network: Callable[[Sequence[Sequence[int]]], Floats]
        with self._blaming_the_model():
            self._tokens = Tokens(model.folder / "tokenizer.json")
            is_onnx = model.weights.suffix == ".onnx"
            self._network = _Onnx(model.weights) if is_onnx else Bert(model.weights, model.folder / "config.json")

    def encode(self, texts: Sequence[str], jobs: int = 1) -> Floats:
        """A vector of length one for each text."""
        with self._blaming_the_model():
            with self._tokenizing:
                ids = self._tokens.encode([text.encode(errors="replace").decode() for text in texts])
            batches = [ids[at : at + _BATCH] for at in range(0, len(ids), _BATCH)]
            with ThreadPoolExecutor(jobs) as pool:
                vectors = np.concatenate(list(pool.map(self._network, batches)))
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return vectors

    @contextmanager
    def _blaming_the_model(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # The runtime and the tokenizer raise plain exceptions.
            model = self.model
            cure = "Delete the folder and run `snapindex embed --download`."
            if model.is_local:
                cure = f"Correct or unset SNAPINDEX_{model.role.upper()}_MODEL."
            raise SnapindexError("bad_model", f"The model in {model.folder} does not run: {error}. {cure}") from error


class _Onnx:
    def __init__(self, path: Path) -> None:
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        self._session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
        self._inputs = [entry.name for entry in self._session.get_inputs()]

    def __call__(self, texts: Sequence[Sequence[int]]) -> Floats:
        # One by one: a quantized model scales by its whole batch, so a vector would depend on its neighbours.
        return np.stack([self._mean(np.array([ids], np.int64)) for ids in texts])

    def _mean(self, ids: NDArray[np.int64]) -> Floats:
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        tokens = self._session.run(None, {name: inputs[name] for name in self._inputs})[0][0]
        return np.asarray(np.atleast_2d(tokens).mean(axis=0), np.float32)


@cache
def encoder_for(model: Model) -> Encoder:
    return Encoder(model)
