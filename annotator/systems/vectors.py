"""The encoder's vectors, of which only the direction matters."""

import numpy as np

from annotator.systems.base import Vectors
from annotator.systems.ragged import Floats

SIZE = 256


def unit(vectors: Floats | Vectors) -> Floats:
    rows = vectors.astype(np.float32)
    rows /= np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-9)
    return rows


def as_bytes(vectors: Floats) -> Vectors:
    """Their directions, in a quarter of the space."""
    largest = np.maximum(np.abs(vectors).max(axis=-1, keepdims=True), 1e-9)
    rounded: Vectors = np.rint(vectors * (127 / largest)).astype(np.int8)
    return rounded
