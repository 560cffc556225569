"""The two packed columns of the project file. Their layout is part of its format."""

import json
import struct
import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain, pairwise

import numpy as np
from isal import isal_zlib
from numpy.typing import NDArray

from annotator.corpus import Document, Sentence, Target, Token
from annotator.errors import DamagedError
from annotator.lexicon import Lexicon
from annotator.project.inventory import Inventory
from annotator.systems.base import Scores
from annotator.systems.ragged import Floats, Ints, first_highest, select

PIECE = 5000  # tokens to a line of JSON: parsing one holds the interpreter's lock


def _inflated(packed: bytes) -> bytes:
    try:
        return isal_zlib.decompress(packed)  # the same format, twice as fast
    except (isal_zlib.error, TypeError) as error:  # type: ignore[misc]
        raise DamagedError from error


def pack_analysis(document: Document) -> bytes:
    """Lines of JSON, compressed: the sentences, then the tokens in pieces, each as columns."""
    tokens = document.tokens
    pieces: list[Sequence[Sentence | Token]] = [document.sentences]
    pieces += (tokens[at : at + PIECE] for at in range(0, len(tokens), PIECE))
    lines = (json.dumps(list(zip(*piece, strict=True)), separators=(",", ":")) for piece in pieces)
    return zlib.compress("\n".join(lines).encode())


def unpack_analysis(packed: bytes) -> tuple[list[Token], list[Sentence]]:
    sentences, pieces = analysis_pieces(packed)
    return list(chain.from_iterable(map(tokens_in, pieces))), sentences


def analysis_pieces(packed: bytes) -> tuple[list[Sentence], list[bytes]]:
    sentences, *pieces = _inflated(packed).split(b"\n")
    return list(map(Sentence._make, zip(*json.loads(sentences), strict=True))), pieces


def tokens_in(piece: bytes) -> list[Token]:
    rows = zip(*json.loads(piece), strict=True)
    return list(map(partial(tuple.__new__, Token), rows))  # twice as quick as calling the class


def offsets_in(pieces: Sequence[bytes]) -> Ints:
    """A row of the tokens' starts and one of their ends, read without the rest."""
    columns = (
        [np.fromstring(each, np.int64, sep=",") for each in p[2:].split(b"],[", 2)[:2]] for p in pieces
    )
    return np.hstack([np.zeros((2, 0), np.int64), *map(np.array, columns)])


def unpack_document(name: str, text: str, analysis: bytes, targets: list[str]) -> Document:
    """`targets` are lists of them, in JSON."""
    rows = (row for piece in targets for row in json.loads(piece))
    listed = [Target(id, tuple(tokens), lemma, pos) for id, tokens, lemma, pos in rows]
    return Document(name, text, *unpack_analysis(analysis), listed)


@dataclass(frozen=True)
class Suggestions:
    """One run's results for one document: target `targets[t]` has the entries starts[t]:starts[t + 1].

    An outside system gives answers rather than probabilities: its entries all have the probability NaN.
    """

    targets: NDArray[np.int32]
    starts: NDArray[np.int32]
    senses: NDArray[np.int32]  # into keys
    probabilities: NDArray[np.float32]
    keys: list[str]

    @classmethod
    def from_scores(cls, targets: Sequence[int], scores: Scores, inventory: Inventory) -> "Suggestions":
        used, senses = np.unique(scores.senses, return_inverse=True)
        return cls(
            np.array(targets, np.int32),
            scores.starts,
            senses.astype(np.int32),
            scores.probabilities,
            list(map(inventory.key, used.tolist())),
        )

    @classmethod
    def from_answers(cls, answers: Mapping[int, Sequence[str]]) -> "Suggestions":
        keys = [key for answer in answers.values() for key in answer]
        return cls(
            np.array(list(answers), np.int32),
            np.cumsum([0, *map(len, answers.values())], dtype=np.int32),
            np.arange(len(keys), dtype=np.int32),
            np.full(len(keys), np.nan, np.float32),
            keys,
        )

    def as_scores(self, lexicon: Lexicon) -> Scores:
        """Of a system that knows only the lexicon's senses."""
        numbers = np.array([lexicon.keys.index[key] for key in self.keys], np.int32)
        return Scores(self.starts, numbers[self.senses], self.probabilities)

    def pack(self) -> bytes:
        """Two lengths, then the arrays in order, little-endian, then the keys; all compressed."""
        lengths = np.array([len(self.targets), len(self.senses)])
        numbers = np.concatenate([lengths, self.targets, self.starts, self.senses]).astype("<i4")
        parts = numbers.tobytes(), self.probabilities.astype("<f4").tobytes(), " ".join(self.keys).encode()
        return zlib.compress(b"".join(parts), 3)

    @classmethod
    def unpack(cls, packed: bytes) -> "Suggestions":
        *numbers, probabilities, keys = _sections(packed)
        targets, starts, senses = (np.frombuffer(each, "<i4") for each in numbers)
        return cls(targets, starts, senses, np.frombuffer(probabilities, "<f4"), str(keys, "utf-8").split())

    @cached_property
    def _places(self) -> dict[int, int]:
        return {target: place for place, target in enumerate(self.targets.tolist())}

    def of(self, target: int) -> dict[str, float]:
        """The probability of each of the target's candidates, by key."""
        place = self._places.get(target)
        if place is None:
            return {}
        entries = slice(self.starts[place], self.starts[place + 1])
        keys = [self.keys[sense] for sense in self.senses[entries].tolist()]
        return dict(zip(keys, self.probabilities[entries].tolist(), strict=True))

    def answer(self, target: int) -> tuple[str, ...]:
        """The first of the likeliest senses, or all that an outside system gave."""
        return self.answers([target])[0]

    def answers(self, targets: Iterable[int]) -> list[tuple[str, ...]]:
        first, stop = self._chosen
        keys, senses, places = self.keys, self.senses, self._places
        spans = ((first[places[t]], stop[places[t]]) if t in places else (0, 0) for t in targets)
        return [(keys[senses[a]],) if b == a + 1 else tuple(keys[s] for s in senses[a:b]) for a, b in spans]

    def confidence(self, target: int) -> float | None:
        """The probability of the answer, if there is one."""
        place = self._places.get(target)
        first, stop = self._chosen
        if place is None or first[place] == stop[place] or np.isnan(self.probabilities[first[place]]):
            return None
        return float(self.probabilities[first[place]])

    @cached_property
    def _chosen(self) -> tuple[list[int], list[int]]:
        """The entries that make up each target's answer."""
        first, stop = self.starts[:-1].copy(), self.starts[1:].copy()
        if len(self.senses) and not np.isnan(self.probabilities[0]):
            answered = first < stop
            first[answered] = first_highest(self.starts, self.probabilities)
            stop[answered] = first[answered] + 1
        return first.tolist(), stop.tolist()


def _sections(packed: bytes) -> list[memoryview]:
    """Of packed `Suggestions`, one for each field."""
    data = memoryview(_inflated(packed))
    n, m = struct.unpack_from("<ii", data)
    ends = 8, 8 + 4 * n, 12 + 8 * n, 12 + 8 * n + 4 * m, 12 + 8 * n + 8 * m, len(data)
    return [data[start:end] for start, end in pairwise(ends)]


def best_answers(packed: Sequence[bytes], wanted: Sequence[int]) -> tuple[Ints, list[bytes], Floats]:
    """From many documents' `Suggestions` of one run: the wanted targets that have an answer, its keys with
    spaces between, and its confidence. It makes no object for the rest, which is most of the work."""
    *columns, texts = zip(*map(_sections, packed), strict=True)
    targets, starts, senses = (np.frombuffer(b"".join(column), "<i4") for column in columns[:3])
    probabilities, text = np.frombuffer(b"".join(columns[3]), "<f4"), b" ".join([b"", *texts, b""])
    counts = [len(each) // 4 for each in columns[0]]
    sizes = np.delete(np.diff(starts), np.cumsum(np.add(counts, 1))[:-1] - 1)
    spaces = np.flatnonzero(np.frombuffer(text, np.uint8) == ord(" "))
    first_keys = np.searchsorted(spaces, np.cumsum([0, *(len(each) + 1 for each in texts[:-1])]))
    rows = np.flatnonzero(np.isin(targets, wanted) & (sizes > 0))
    bounds, entries = select(np.append(0, np.cumsum(sizes)), rows)
    places = senses[entries] + np.repeat(np.repeat(first_keys, counts)[rows], sizes[rows])
    is_outside = bool(np.isnan(probabilities[:1]).any())
    best = (
        np.arange(len(entries))
        if is_outside or not len(rows)
        else first_highest(bounds, probabilities[entries])
    )
    ends = zip((spaces[places[best]] + 1).tolist(), spaces[places[best] + 1].tolist(), strict=True)
    keys = [text[start:end] for start, end in ends]
    if is_outside:
        return targets[rows], [b" ".join(keys[a:b]) for a, b in pairwise(bounds)], np.full(len(rows), np.nan)
    return targets[rows], keys, probabilities[entries[best]]
