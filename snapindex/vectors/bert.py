"""A BERT encoder in NumPy, for models that come without an ONNX file. The weights are mapped, not loaded."""

import mmap
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
import orjson
from numpy.typing import NDArray

Floats = NDArray[np.float32]

_TYPES = {"F32": "<f4", "F16": "<f2"}


class Bert:
    def __init__(self, weights: Path, config: Path) -> None:
        settings = orjson.loads(config.read_bytes())
        if settings.get("model_type") != "bert" or settings.get("hidden_act") != "gelu":
            raise ValueError("only BERT models run from safetensors; others need an ONNX file")
        self._layers = settings["num_hidden_layers"]
        self._heads = settings["num_attention_heads"]
        self._epsilon = settings["layer_norm_eps"]
        self._weights = _map_tensors(weights)

    def __call__(self, texts: Sequence[Sequence[int]]) -> Floats:
        """The mean of each text's token vectors. The texts are laid end to end, so nothing is padded."""
        spans = list(pairwise(np.cumsum([0, *map(len, texts)])))
        positions = np.concatenate([np.arange(len(ids)) for ids in texts])
        state = self._weights["embeddings.word_embeddings.weight"][np.concatenate(texts)].astype(np.float32)
        state += self._weights["embeddings.position_embeddings.weight"][positions]
        state += self._weights["embeddings.token_type_embeddings.weight"][0]
        state = self._normalize("embeddings", state)
        for number in range(self._layers):
            state = self._layer(f"encoder.layer.{number}", state, spans)
        return np.stack([state[start:end].mean(axis=0) for start, end in spans])

    def _layer(self, name: str, state: Floats, spans: Sequence[tuple[int, int]]) -> Floats:
        query, key, value = (self._dense(f"{name}.attention.self.{part}", state) for part in ("query", "key", "value"))
        seen = np.concatenate(
            [self._attend(query[start:end], key[start:end], value[start:end]) for start, end in spans]
        )
        state = self._normalize(f"{name}.attention.output", state + self._dense(f"{name}.attention.output.dense", seen))
        inner = _gelu(self._dense(f"{name}.intermediate.dense", state))
        return self._normalize(f"{name}.output", state + self._dense(f"{name}.output.dense", inner))

    def _attend(self, *parts: Floats) -> Floats:
        length = len(parts[0])
        query, key, value = (part.reshape(length, self._heads, -1).transpose(1, 0, 2) for part in parts)
        scores = query @ key.transpose(0, 2, 1) * query.shape[-1] ** -0.5
        shares = np.exp(scores - scores.max(axis=-1, keepdims=True))
        seen: Floats = shares / shares.sum(axis=-1, keepdims=True) @ value
        return seen.transpose(1, 0, 2).reshape(length, -1)

    def _dense(self, name: str, state: Floats) -> Floats:
        result = state @ self._weights[f"{name}.weight"].T
        result += self._weights[f"{name}.bias"]
        return result

    def _normalize(self, name: str, state: Floats) -> Floats:
        state -= state.mean(axis=-1, keepdims=True)
        state /= np.sqrt((state * state).mean(axis=-1, keepdims=True) + self._epsilon)
        state *= self._weights[f"{name}.LayerNorm.weight"]
        state += self._weights[f"{name}.LayerNorm.bias"]
        return state


def _gelu(values: Floats) -> Floats:
    """The usual approximation by tanh, as NumPy has no error function. In place, as the arrays are large."""
    gate = values * values
    gate *= 0.0356774
    gate += 0.7978846
    gate *= values
    np.tanh(gate, out=gate)
    gate += 1
    gate *= 0.5
    gate *= values
    return gate


def _map_tensors(path: Path) -> dict[str, Floats]:
    """The safetensors library would copy each tensor; a query touches a few rows of the largest."""
    with path.open("rb") as file:
        data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    start = 8 + int.from_bytes(data[:8], "little")
    tensors = {}
    for name, entry in orjson.loads(data[8:start]).items():
        if entry.get("dtype") in _TYPES:
            tensor = np.ndarray(entry["shape"], _TYPES[entry["dtype"]], data, start + entry["data_offsets"][0])
            tensors[name.removeprefix("bert.")] = tensor
    return tensors
