"""SemCor in NLTK's layout: XML files in `tagfiles` folders, loose or in a zip file."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from lxml import etree

from annotator.corpus import Document, Labels, Sentence, Target, Token
from annotator.errors import FileError
from annotator.formats.files import blamed_on, read_bytes
from annotator.formats.safe_xml import elements
from annotator.progress import Progress, silent, tracked
from annotator.text import english
from annotator.text.spacing import Prose
from annotator.text.tags import universal_tag

LIMIT_MB = 20  # for each document; SemCor's own are under 0.2 MB
MARK = rb"<contextfile\b"

_POS = {"1": "NOUN", "2": "VERB", "3": "ADJ", "4": "ADV", "5": "ADJ"}
_QUOTES = {"``": "“", "''": "”"}
_AUXILIARIES = english.BE | english.HAVE | english.DO


def is_semcor(path: Path) -> bool:
    try:
        with _opened(path) as archive:
            return bool(_names(path, archive))
    except FileError:
        return False


def read_semcor(path: Path, progress: Progress = silent) -> Iterator[tuple[Document, Labels]]:
    """A multiword is one token. A name has SemCor's own label: the first sense of person, group or location.

    A word whose sense did not survive into WordNet 3.0 is a target without a label.
    """
    with _opened(path) as archive:
        names = _names(path, archive)
        if not names:
            raise FileError(path, "not SemCor: expected XML files in folders such as brown1/tagfiles")
        for name in tracked(names, "Reading SemCor", progress):
            file = path / name
            data = _unzip(archive, name, file) if archive else read_bytes(file, LIMIT_MB)
            yield from ((document, document.labels) for document in read_semcor_file(data, file))


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile | None]:
    """The zip file at `path`, or None for a folder."""
    if path.is_dir():
        yield None
        return
    try:
        with blamed_on(path):
            archive = zipfile.ZipFile(path)
    except zipfile.BadZipFile as error:
        raise FileError(path, "not SemCor: expected a folder or a zip file") from error
    with archive:
        yield archive


def _names(path: Path, archive: zipfile.ZipFile | None) -> list[str]:
    if archive:
        return sorted(name for name in archive.namelist() if PurePosixPath(name).match("tagfiles/[!.]*.xml"))
    files = (file for depth in range(3) for file in path.glob("*/" * depth + "tagfiles/[!.]*.xml"))
    return sorted(file.relative_to(path).as_posix() for file in files)


def _unzip(archive: zipfile.ZipFile, name: str, file: Path) -> bytes:
    if archive.getinfo(name).file_size > LIMIT_MB * 1_000_000:
        raise FileError(file, f"larger than the limit of {LIMIT_MB} MB for a SemCor document")
    try:
        return archive.read(name)
    except (zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError) as error:
        raise FileError(file, f"cannot be unpacked: {error}") from error


def read_semcor_file(data: bytes, path: Path) -> Iterator[Document]:
    """One of its XML files, which is one document."""
    documents = [_document(root, path) for root in elements(data, path, "contextfile")]
    if not documents:
        raise FileError(path, "not SemCor: expected <contextfile>")
    yield from documents


def _document(root: etree._Element, file: Path) -> Document:
    id = "_".join(file.stem.split())
    prose = Prose()
    tokens: list[Token] = []
    sentences: list[Sentence] = []
    targets: list[Target] = []
    labels: Labels = {}
    for sentence in root.iter("s"):
        words = [element for element in sentence.iter("wf", "punc") if (element.text or "").strip("_ \n")]
        if not words:
            continue
        prose.separate("\n\n" if sentence.getprevious() is None else " ")
        sentence_id, first, first_target = f"{id}.s{len(sentences):03}", len(tokens), len(targets)
        detached = _detached(words)
        for at, element in enumerate(words):
            word = _QUOTES.get(element.text) or element.text.replace("_", " ").strip()
            lemma, senses = element.get("lemma", "").lower(), element.get("lexsn")
            if lemma and senses:
                if senses[0] not in _POS:
                    raise FileError(file, f"“{senses}” is not the end of a sense key", element.sourceline)
                places = tuple(first + place for place in sorted([at, *detached.get(at, ())]))
                target_id = f"{sentence_id}.t{len(targets) - first_target:03}"
                targets.append(Target(target_id, places, lemma, _POS[senses[0]]))
                if keys := _keys(lemma, senses, element.get("wnsn", "")):
                    labels[target_id] = keys
            lemma = lemma if lemma and not element.get("pn") else word.lower().replace(" ", "_")
            tokens.append(Token(*prose.add(word), lemma, _tag(element, word)))
        sentences.append(Sentence(sentence_id, first, len(tokens)))
    targets.sort(key=lambda target: target.tokens)
    return Document(id, str(prose), tokens, sentences, targets, labels=labels)


def _detached(words: list[etree._Element]) -> dict[int, list[int]]:
    """The far parts of multiwords, by the place of the labelled part. `dc` is the distance to that."""
    parts: dict[int, list[int]] = {}
    for at, element in enumerate(words):
        distance = element.get("dc", "")
        if distance.removeprefix("-").isdecimal() and int(distance) and not element.get("lexsn"):
            parts.setdefault(at + int(distance), []).append(at)
    return parts


def _keys(lemma: str, senses: str, numbers: str) -> tuple[str, ...]:
    """Sense number 0 marks a sense that WordNet has dropped."""
    dropped = {at for at, number in enumerate(numbers.split(";")) if number == "0"}
    return tuple(f"{lemma}%{sense}" for at, sense in enumerate(senses.split(";")) if at not in dropped)


def _tag(element: etree._Element, word: str) -> str:
    if element.get("pn"):
        return "PROPN"
    tag = universal_tag(word, element.get("pos", ""))
    return "AUX" if tag == "VERB" and not element.get("lexsn") and word.lower() in _AUXILIARIES else tag
