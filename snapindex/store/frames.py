"""The unit of storage: JSON in a checksummed zstd frame."""

import threading
from typing import Any

import orjson
import zstandard

from snapindex.store.errors import Damaged

LARGEST_FRAME = 128 * 1024 * 1024  # Decompressed. A frame that claims more is damaged.


class _Codecs(threading.local):
    """Neither object may serve two threads at once."""

    def __init__(self) -> None:
        self.compressor = zstandard.ZstdCompressor(level=3, write_checksum=True)
        self.decompressor = zstandard.ZstdDecompressor()


_codecs = _Codecs()


def encode(value: object) -> bytes:
    """Named tuples become lists."""
    return _codecs.compressor.compress(orjson.dumps(value, default=tuple, option=orjson.OPT_NON_STR_KEYS))


def decode(frame: bytes, limit: int = LARGEST_FRAME) -> Any:
    try:
        return orjson.loads(decompress(frame, limit))
    except orjson.JSONDecodeError as error:
        raise Damaged("a frame holds no JSON") from error


def decompress(frame: bytes, limit: int = LARGEST_FRAME) -> bytes:
    try:
        header = zstandard.get_frame_parameters(frame)
        if not header.has_checksum or header.content_size > limit:
            raise Damaged("a frame has a false header")
        return _codecs.decompressor.decompress(frame)
    except zstandard.ZstdError as error:
        raise Damaged("a frame fails its checksum") from error


def digest(content: bytes) -> str:
    """The name that content is stored under."""
    import hashlib

    return hashlib.sha256(content).hexdigest()[:32]
