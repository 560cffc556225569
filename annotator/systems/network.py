"""The trained transformer, on ONNX Runtime: vectors for the targets of a document, and for senses."""

import hashlib
import os
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from functools import cache
from itertools import tee
from operator import length_hint
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from annotator.corpus import Document
from annotator.errors import FileError
from annotator.lexicon import Lexicon
from annotator.paths import RESOURCES
from annotator.progress import Progress
from annotator.systems.base import Vectors
from annotator.systems.ragged import Ints
from annotator.systems.vectors import SIZE, as_bytes
from annotator.systems.windows import Cutter, Window, definition

FOLDER = RESOURCES / "models" / "encoder"
THREADS = min(os.cpu_count() or 1, 8)


def key_hashes(keys: Iterable[str]) -> NDArray[np.uint64]:
    """What the shipped vectors are filed under."""
    return np.frombuffer(b"".join(hashlib.sha256(key.encode()).digest()[:8] for key in keys), "<u8")


class Network:
    """Each window is read alone, by one thread, so its vectors depend on nothing else."""

    def __init__(self, folder: Path = FOLDER) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read once, as the library loads
        import onnxruntime

        for name in ("transformer.onnx", "tokenizer.json", "vectors.npz"):
            if not (folder / name).is_file():
                raise FileError(folder / name, "missing from this installation. Install the app again")
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(
            str(folder / "transformer.onnx"), options, ["CPUExecutionProvider"]
        )
        self.cutter = Cutter(Tokenizer.from_file(str(folder / "tokenizer.json")))
        with np.load(folder / "vectors.npz") as arrays:
            self._hashes, self._rows, self._senses = arrays["hashes"], arrays["rows"], arrays["senses"]
        self._defined: dict[str, Vectors] = {}

    def _read(self, window: Window, output: str) -> Vectors:
        [states] = self._session.run([output], {"pieces": window.pieces[None]})
        return as_bytes(np.add.reduceat(states[0, window.places], window.starts[:-1]))

    def read(self, windows: Iterable[Window], output: str = "targets") -> Generator[Vectors, None, None]:
        """The vectors of each window's targets in turn."""
        with ThreadPoolExecutor(THREADS) as threads:
            ahead: deque[Future[Vectors]] = deque()
            for window in windows:
                ahead.append(threads.submit(self._read, window, output))
                if len(ahead) > 3 * THREADS:
                    yield ahead.popleft().result()
            yield from (future.result() for future in ahead)

    def targets(
        self, documents: Iterable[Document], progress: Progress
    ) -> Iterator[tuple[Document, Vectors]]:
        """Each document with the vectors of its targets."""
        total = length_hint(documents)
        cut, ahead = tee((document, list(self.cutter.windows(document))) for document in documents)
        with closing(self.read(window for _, windows in ahead for window in windows)) as read:
            for done, (document, windows) in enumerate(cut):
                vectors = np.zeros((len(document.targets), SIZE), np.int8)
                for at, window in enumerate(windows):
                    progress("Reading in context", (done + at / len(windows)) / max(total, done + 1))
                    vectors[window.targets] = next(read)
                yield document, vectors

    def senses(self, lexicon: Lexicon, senses: Ints) -> Vectors:
        """The shipped vector of each, or else one read from its definition.

        Only in the editions of WordNet does a key stand for the sense that was trained under it.
        """
        hashes = key_hashes(lexicon.keys[sense] for sense in senses.tolist())
        places = np.searchsorted(self._hashes, hashes) % len(self._hashes)
        vectors: Vectors = self._senses[self._rows[places]]
        if len(others := np.flatnonzero((self._hashes[places] != hashes) | (not lexicon.is_general))):
            vectors[others] = self.definitions(
                [definition(lexicon, s) for s in lexicon.sense_synset[senses[others]]]
            )
        return vectors

    def definitions(self, texts: list[str]) -> Vectors:
        new = list(dict.fromkeys(text for text in texts if text not in self._defined))
        read = self.read(map(self.cutter.whole, new), "definition")
        self._defined |= {text: vectors[0] for text, vectors in zip(new, read, strict=True)}
        return np.array([self._defined[text] for text in texts])


@cache
def shipped_network() -> Network:
    return Network()
