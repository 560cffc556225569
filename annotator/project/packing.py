"""The two packed columns of the project file. Their layout is part of its format."""

import json
import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from annotator.corpus import Document, Sentence, Target, Token
from annotator.errors import DamagedError
from annotator.lexicon import Lexicon
from annotator.project.inventory import Inventory
from annotator.systems.base import Scores
from annotator.systems.ragged import first_highest, select

_PIECE = 5000  # tokens to a line of JSON: parsing one holds the interpreter's lock


def _inflated(packed: bytes) -> bytes:
    try:
        return zlib.decompress(packed)
    except (zlib.error, TypeError) as error:
        raise DamagedError from error


def pack_analysis(document: Document) -> bytes:
    """Lines of JSON, compressed: the sentences, then the tokens in pieces, each as columns."""
    tokens = document.tokens
    pieces: list[Sequence[Sentence | Token]] = [document.sentences]
    pieces += (tokens[at : at + _PIECE] for at in range(0, len(tokens), _PIECE))
    lines = (json.dumps(list(zip(*piece, strict=True)), separators=(",", ":")) for piece in pieces)
    return zlib.compress("\n".join(lines).encode())


def unpack_analysis(packed: bytes) -> tuple[list[Token], list[Sentence]]:
    sentences, *pieces = _inflated(packed).split(b"\n")
    rows = chain.from_iterable(zip(*json.loads(piece), strict=True) for piece in pieces)
    tokens = list(map(partial(tuple.__new__, Token), rows))  # twice as quick as calling the class
    return tokens, [Sentence(*row) for row in zip(*json.loads(sentences), strict=True)]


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

    @classmethod
    def joined(cls, parts: Sequence["Suggestions"], wanted: Sequence[int]) -> "Suggestions":
        """Of several documents, with only the targets that are wanted."""
        targets = np.concatenate([each.targets for each in parts])
        sizes = np.concatenate([each.starts[1:] - each.starts[:-1] for each in parts])
        offsets = np.cumsum([0, *(len(each.keys) for each in parts)], dtype=np.int32)
        senses = np.concatenate([each.senses + offset for each, offset in zip(parts, offsets, strict=False)])
        rows = np.flatnonzero(np.isin(targets, wanted))
        starts, entries = select(np.append(0, np.cumsum(sizes)), rows)
        probabilities = np.concatenate([each.probabilities for each in parts])[entries]
        keys = list(chain.from_iterable(each.keys for each in parts))
        return cls(targets[rows], starts.astype(np.int32), senses[entries], probabilities, keys)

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
        data = _inflated(packed)
        n, m = np.frombuffer(data, "<i4", 2).tolist()
        numbers = np.frombuffer(data, "<i4", 2 * n + 1 + m, 8)
        end = 8 + numbers.nbytes
        probabilities = np.frombuffer(data, "<f4", m, end)
        keys = data[end + 4 * m :].decode().split()
        return cls(numbers[:n], numbers[n : 2 * n + 1], numbers[2 * n + 1 :], probabilities, keys)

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

    def confidences(self) -> NDArray[np.float32]:
        """Of every target: NaN for none."""
        first, stop = np.array(self._chosen, np.intp).reshape(2, -1)
        return np.where(
            first < stop, np.append(self.probabilities, np.float32("nan"))[first], np.float32("nan")
        )

    @cached_property
    def _chosen(self) -> tuple[list[int], list[int]]:
        """The entries that make up each target's answer."""
        first, stop = self.starts[:-1].copy(), self.starts[1:].copy()
        if len(self.senses) and not np.isnan(self.probabilities[0]):
            answered = first < stop
            first[answered] = first_highest(self.starts, self.probabilities)
            stop[answered] = first[answered] + 1
        return first.tolist(), stop.tolist()
