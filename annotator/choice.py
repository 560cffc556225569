"""A system as the user chose it: with its settings, its seed and the files that it learns from."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from annotator.corpus import Document, Labels
from annotator.errors import AnnotatorError, FileError
from annotator.formats.collection import sources_in
from annotator.formats.files import blamed_on
from annotator.formats.keys import read_keys
from annotator.formats.sources import Reader, document_files, files_in, gold_keys_beside
from annotator.lexicon import Lexicon, open_lexicon
from annotator.progress import Progress, part, silent, tracked
from annotator.systems.base import Corpus, SettingValue, Setup, System
from annotator.systems.catalogue import DEFAULT_SYSTEM, SystemInfo, find_system
from annotator.systems.serving import obstacle, parts_for


@dataclass(frozen=True)
class Choice:
    system: str
    settings: Mapping[str, SettingValue] = field(default_factory=dict)
    seed: int = 0
    corpus: Path | None = None

    @property
    def info(self) -> SystemInfo:
        return find_system(self.system)

    @property
    def label(self) -> str:
        """The system's name, and whatever differs from its defaults."""
        info = self.info
        settings, defaults = info.complete(self.settings), info.complete({})
        changes = [f"{name}={value}".lower() for name, value in settings.items() if value != defaults[name]]
        changes += [f"seed={self.seed}"] if self.seed else []
        changes += [f"corpus={self.corpus.resolve().name}"] if self.corpus else []
        return ",".join([info.name, *changes])

    def parts_for(self, lexicon: Lexicon) -> list["Choice"]:
        """The parts that a mix uses with this lexicon."""
        return [Choice(name, seed=self.seed) for name in parts_for(self.info, lexicon)]

    def setup(self, lexicon: Lexicon, progress: Progress = silent) -> Setup:
        """Check the choice, and gather all that the system's results depend on."""
        info = self.info
        settings = info.complete(self.settings)
        if cause := obstacle(info, lexicon):
            raise AnnotatorError(f"{info.name} cannot be used, as {cause}. Choose {DEFAULT_SYSTEM}")
        if self.corpus and not info.corpus:
            raise AnnotatorError(f"{info.name} learns from no corpus, so it takes none")
        if not self.corpus and info.corpus == "labelled":
            raise AnnotatorError(
                f"{info.name} needs a labelled corpus to learn from: name SemCor, or Raganato XML "
                "with its .gold.key.txt beside it, with --corpus"
            )
        corpus = _corpus(self.corpus, info.corpus == "labelled", lexicon, progress) if self.corpus else None
        return Setup(lexicon, self.seed, settings, corpus)

    def load(self, lexicon: Lexicon, progress: Progress = silent) -> System:
        return self.info.load(self.setup(lexicon, progress), progress)


def is_labelled(corpus: Path) -> bool:
    """Whether it has Raganato XML with gold keys beside it, or starts with a file that holds labels."""
    from annotator.formats.semcor import is_semcor

    if not corpus.exists():
        raise FileError(corpus, "no such file or folder")
    return is_semcor(corpus) or _has_gold_keys(corpus) or _holds_labels(corpus)


def _xml_in(path: Path) -> list[Path]:
    return [file for file in files_in([path]) if file.suffix.lower() == ".xml"]


def _has_gold_keys(path: Path) -> bool:
    return any(gold_keys_beside(file).is_file() for file in _xml_in(path))


def _holds_labels(path: Path) -> bool:
    source, *_ = next(sources_in([path]), [None])
    documents = Reader(open_lexicon()).read(source, silent) if source and source.format.has_labels else ()
    return any(document.labels for document in documents)


def _corpus(path: Path, labelled: bool, lexicon: Lexicon, progress: Progress) -> Corpus:
    from annotator.formats.semcor import is_semcor, read_semcor

    if labelled and is_semcor(path):
        return Corpus(_digest(files_in([path]), progress), lambda progress: read_semcor(path, progress))
    is_raganato = labelled and (_has_gold_keys(path) or not _holds_labels(path))
    files = _xml_in(path) if is_raganato else document_files([path])
    keys = {file: gold_keys_beside(file) for file in files if is_raganato}
    if labelled and not files:
        raise FileError(path, "not a labelled corpus: expected SemCor, or Raganato XML with gold keys")

    def read(progress: Progress) -> Iterator[tuple[Document, Labels]]:
        reader = Reader(lexicon)
        for source, start, end in sources_in(files if is_raganato else [path]):
            step = part(progress, start, end, f"Reading {path.name}")
            beside = read_keys(keys[source.path]) if is_raganato else {}
            for document in reader.read(source, step):
                step("", 0)
                labels = beside or (document.labels if labelled else {})
                yield document, {t.id: labels[t.id] for t in document.targets if labels.get(t.id)}

    return Corpus(_digest([*files, *keys.values()], progress), read)


def _digest(files: list[Path], progress: Progress) -> str:
    digest = hashlib.sha256()
    for file in tracked(files, "Checking the corpus", progress):
        with blamed_on(file), file.open("rb") as content:
            digest.update(hashlib.file_digest(content, "sha256").digest())
    return digest.hexdigest()
