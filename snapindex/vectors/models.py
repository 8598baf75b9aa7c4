"""Which models are used, where they lie, and how they get there."""

import os
import sys
import zlib
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from snapindex.model.errors import SnapindexError

CODE = "code"
PROSE = "prose"
DEFAULTS = {CODE: "Xenova/all-MiniLM-L6-v2", PROSE: "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"}

_LIBRARIES = ("huggingface_hub", "numpy", "onnxruntime", "tokenizers")
_SETTINGS = ("config.json", "tokenizer.json")
# The fastest first.
_WEIGHTS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx", "model.safetensors")
_SAMPLE = 1 << 16
_INSTALL = "Run `pip install '.[vectors]'` in snapindex's checkout, then `snapindex embed --download`."


class Model(NamedTuple):
    role: str
    source: str  # A name on the model hub, or the folder that the user named.
    folder: Path

    @property
    def weights(self) -> Path | None:
        """None until every file of the model is there."""
        if not all((self.folder / name).is_file() for name in _SETTINGS):
            return None
        return next((self.folder / name for name in _WEIGHTS if (self.folder / name).is_file()), None)

    @property
    def is_local(self) -> bool:
        return self.folder == Path(self.source)

    def fingerprint(self) -> str:
        """Tells models apart by their content, so that it is the same on every machine."""
        assert self.weights
        size, checksum = self.weights.stat().st_size, 0
        with self.weights.open("rb") as file:
            for eighth in range(1, 9):
                file.seek(max(0, size * eighth // 8 - _SAMPLE))
                checksum = zlib.crc32(file.read(_SAMPLE), checksum)
        return f"{size:x}-{checksum:08x}"


def chosen_models() -> list[Model]:
    """Only the environment chooses: a repo's settings may name no place to fetch from."""
    models = []
    for role, default in DEFAULTS.items():
        source = os.path.expanduser(os.environ.get(f"SNAPINDEX_{role.upper()}_MODEL") or default)
        is_folder = os.path.isabs(source) or source.startswith(".") or (source != default and os.path.isdir(source))
        models.append(Model(role, source, Path(source) if is_folder else _downloads() / source.replace("/", "--")))
    return models


def why_unavailable() -> str | None:
    """What keeps vectors from being used, and the way out."""
    if not all(map(find_spec, _LIBRARIES)):
        return f"Search by meaning is not installed. {_INSTALL}"
    for model in chosen_models():
        if not model.weights and model.is_local:
            return _incomplete(model)
        if not model.weights:
            return f"The {model.role} model for vectors is not downloaded. Run `snapindex embed --download`."
    return None


def download_models() -> list[str]:
    """Fetch the models that are missing, with progress on a terminal, and return their names."""
    if not all(map(find_spec, _LIBRARIES)):
        raise SnapindexError("vectors_unavailable", f"Search by meaning is not installed. {_INSTALL}")
    fetched = []
    for model in chosen_models():
        if not model.weights and not model.is_local:
            _download(model)
            fetched.append(model.source)
    return fetched


def _download(model: Model) -> None:
    from huggingface_hub import hf_hub_download, list_repo_files

    try:
        offered = list_repo_files(model.source)
        weights = [name for name in _WEIGHTS if name in offered][:1]
        for name in (*_SETTINGS, *weights):
            hf_hub_download(model.source, name, local_dir=model.folder)
    except Exception as error:  # The client's errors, and those of its HTTP library, share no base class.
        cause = str(error).strip().partition("\n")[0]
        message = (
            f"Could not download {model.source}: {cause} Check the name and the network, "
            f"or set SNAPINDEX_{model.role.upper()}_MODEL to a folder that holds a model."
        )
        raise SnapindexError("download_failed", message) from error
    if not model.weights:
        raise SnapindexError("download_failed", _incomplete(model))


def _incomplete(model: Model) -> str:
    return (
        f"{model.source} is no model for vectors: it needs {' and '.join(_SETTINGS)}, and model.onnx or "
        f"model.safetensors. Correct or unset SNAPINDEX_{model.role.upper()}_MODEL."
    )


def _downloads() -> Path:
    if folder := os.environ.get("SNAPINDEX_MODELS"):
        return Path(folder).expanduser()
    cache = os.environ.get("LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME")
    return Path(cache or os.path.expanduser("~/.cache"), "snapindex", "models")
