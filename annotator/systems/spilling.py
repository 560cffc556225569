"""Mixing more evidence than memory should hold, by way of a temporary file that has no name."""

import pickle
import tempfile
from collections.abc import Iterable, Iterator
from typing import IO, Any

import numpy as np

from annotator.errors import FileError
from annotator.progress import Progress, tracked
from annotator.systems.evidence import Evidence
from annotator.systems.mixing import ADAPTING, SHARD, Mix, mixed, shards
from annotator.systems.ragged import Floats, starts_of

_MOST_SHARDS = 500
_IN_MEMORY = 20_000_000  # bytes


def mixed_in_turn(
    batches: Iterable[Evidence], rows: int, mix: Mix, progress: Progress
) -> Iterator[tuple[Evidence, Floats]]:
    """Each batch without its opinions and vectors, and its part of what `mixed` gives for them all.

    Only a batch or a shard is held at a time. `rows` is about how many the batches have in all.
    """
    count = min(rows // SHARD + 1, _MOST_SHARDS)
    try:
        with tempfile.SpooledTemporaryFile(_IN_MEMORY) as file:
            outlines, pieces = [], []  # by batch: where they are in the file
            for batch in batches:
                dealt = list(shards(batch, np.flatnonzero(np.diff(batch.starts)), count))
                pieces.append(np.array([_put(file, _columns(shard)) for shard, _ in dealt]))
                outline = batch._replace(opinions=batch.opinions[:0], store=batch.store[:0])
                outlines.append(_put(file, (outline, np.concatenate([entries for _, entries in dealt]))))
            for shard in tracked(range(count if pieces else 0), ADAPTING, progress):
                found = _mixed_shard([_get(file, places[shard]) for places in pieces], mix)
                for places, probabilities in zip(pieces, found, strict=True):
                    places[shard] = _put(file, probabilities)
            for place, places in zip(outlines, pieces, strict=True):
                outline, entries = _get(file, place)
                probabilities = np.empty(len(entries), np.float32)
                probabilities[entries] = np.concatenate([_get(file, each) for each in places])
                yield outline, probabilities
    except OSError as error:
        raise FileError(tempfile.gettempdir(), error) from error


def _columns(shard: Evidence) -> tuple[Any, ...]:
    return np.diff(shard.starts), shard.senses, shard.opinions.T, shard.store[shard.places]


def _mixed_shard(pieces: list[tuple[Any, ...]], mix: Mix) -> list[Floats]:
    sizes, senses, opinions, store = map(np.concatenate, zip(*pieces, strict=True))
    rows = np.arange(len(sizes))
    probabilities = mixed(Evidence(starts_of(sizes), senses, opinions.T, rows, rows, rows, store), mix)
    return np.split(
        probabilities.astype(np.float32), np.cumsum([len(piece[1]) for piece in pieces[:-1]], dtype=int)
    )


def _put(file: IO[bytes], value: object) -> int:
    place = file.seek(0, 2)
    pickle.dump(value, file, pickle.HIGHEST_PROTOCOL)
    return place


def _get(file: IO[bytes], place: int) -> Any:
    file.seek(place)
    return pickle.load(file)
