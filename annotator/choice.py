"""A system as the user chose it: with its settings, its seed and the files that it learns from."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from annotator.corpus import Document, Labels
from annotator.errors import AnnotatorError, FileError
from annotator.formats.files import blamed_on
from annotator.formats.keys import read_keys
from annotator.formats.sources import Reader, Source, document_files, files_in, gold_keys_beside
from annotator.lexicon import Lexicon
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
    """Whether it is SemCor, or has Raganato XML with gold keys beside it."""
    from annotator.formats.semcor import is_semcor

    if not corpus.exists():
        raise FileError(corpus, "no such file or folder")
    return is_semcor(corpus) or any(gold_keys_beside(file).is_file() for file in _xml_in(corpus))


def _xml_in(path: Path) -> list[Path]:
    return [file for file in files_in([path]) if file.suffix.lower() == ".xml"]


def _corpus(path: Path, labelled: bool, lexicon: Lexicon, progress: Progress) -> Corpus:
    from annotator.formats.semcor import is_semcor, read_semcor

    if labelled and is_semcor(path):
        return Corpus(_digest(files_in([path]), progress), lambda progress: read_semcor(path, progress))
    files = _xml_in(path) if labelled else document_files([path])
    keys = {file: gold_keys_beside(file) for file in files if labelled}
    if labelled and not files:
        raise FileError(path, "not a labelled corpus: expected SemCor, or Raganato XML with gold keys")

    def read(progress: Progress) -> Iterator[tuple[Document, Labels]]:
        reader = Reader(lexicon)
        for done, file in enumerate(files):
            step = part(progress, done / len(files), (done + 1) / len(files), f"Reading {path.name}")
            labels = read_keys(keys[file]) if labelled else {}
            for document in reader.documents(Source.read(file), f"d{done}", step):
                step("", 0)
                yield document, {t.id: labels[t.id] for t in document.targets if t.id in labels}

    return Corpus(_digest([*files, *keys.values()], progress), read)


def _digest(files: list[Path], progress: Progress) -> str:
    digest = hashlib.sha256()
    for file in tracked(files, "Checking the corpus", progress):
        with blamed_on(file), file.open("rb") as content:
            digest.update(hashlib.file_digest(content, "sha256").digest())
    return digest.hexdigest()
