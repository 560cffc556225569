"""The files that each format of export is made of."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

from annotator.corpus import Document
from annotator.formats.conll_writing import conllu_lines
from annotator.formats.exports import ExportFormat
from annotator.formats.ids import free_id
from annotator.formats.jsonl import jsonl_lines
from annotator.formats.keys import key_line
from annotator.formats.labelled import LABELLED_BY
from annotator.formats.raganato import raganato_lines
from annotator.formats.senseval import senseval_lines
from annotator.formats.tsv import csv_lines, tsv_line
from annotator.formats.xmi import type_system_lines, xmi_lines
from annotator.project.documents import DocumentInfo
from annotator.project.file import Project

DIVISIBLE = ExportFormat.RAGANATO, ExportFormat.CONLLU, ExportFormat.JSONL, ExportFormat.CSV
"""The formats whose files hold one document after another."""

_CONTEXT = 200  # characters at most on either side of a word, in a spreadsheet
_COLUMNS = (
    "id",
    "document",
    "collection",
    "left",
    "word",
    "right",
    "lemma",
    "pos",
    "senses",
    "gloss",
    "left out",
)


class Sheet(NamedTuple):
    """A document as it goes out, with its labels."""

    info: DocumentInfo
    document: Document
    reasons: dict[str, str]  # why each target without a label has none


class Outgoing(NamedTuple):
    """What an export holds. `sheets` can be gone through once."""

    project: Project
    whose: str  # as a part of a file name
    labelled_by: str
    names: Sequence[str]  # the documents' ids
    metadata: Sequence[dict[str, str]]
    sheets: Iterator[Sheet]


def files(format: ExportFormat, outgoing: Outgoing) -> dict[str, Iterable[str]]:
    """The lines of each file, by the end of its name. They must be written in this order."""
    project, whose, labelled_by, names, metadata, sheets = outgoing
    documents, language = (sheet.document for sheet in sheets), project.lexicon.language
    columns = list(dict.fromkeys(name for each in metadata for name in each if name != LABELLED_BY))
    found: dict[str, Iterable[str]]
    match format:
        case ExportFormat.CONLLU:
            return {f"{whose}.conllu": conllu_lines(_signed(sheets, labelled_by))}
        case ExportFormat.JSONL:
            return {f"{whose}.jsonl": jsonl_lines(_signed(sheets, labelled_by))}
        case ExportFormat.CSV:
            return {f"{whose}.csv": csv_lines(_rows(project, sheets, columns))}
        case ExportFormat.RAGANATO:
            keys: list[str] = []
            xml = raganato_lines(_keyed(documents, keys), project.name, language)
            found = {"data.xml": xml, f"{whose}.key.txt": keys}
        case ExportFormat.SENSEVAL:
            found = {f"{whose}.senseval.xml": senseval_lines(documents, language, labelled_by)}
        case ExportFormat.INCEPTION:
            found = {f"{whose}.inception/TypeSystem.xml": type_system_lines()}
            found |= {
                f"{whose}.inception/documents/{name}.xmi": _next_xmi(documents) for name in _safe(names)
            }
    if columns:  # these formats have no place for it
        rows = (
            [name, *(each.get(c, "") for c in columns)] for name, each in zip(names, metadata, strict=True)
        )
        found["documents.tsv"] = map(tsv_line, [_headings(["document"], columns), *rows])
    return found


def bodies(format: ExportFormat, outgoing: Outgoing) -> dict[str, str]:
    """What these documents add to each file, in a format that is `DIVISIBLE`."""
    frames = _frames(format, outgoing)
    texts = {end: "".join(lines) for end, lines in files(format, outgoing).items()}
    return {end: texts[end][len(head) : len(texts[end]) - len(tail)] for end, (head, tail) in frames.items()}


def joined_files(
    format: ExportFormat, outgoing: Outgoing, parts: Iterable[dict[str, str]]
) -> dict[str, Iterable[str]]:
    """As `files`, from the `bodies` of one run of documents after another."""
    frames = _frames(format, outgoing)
    first, *others = frames
    held: dict[str, list[str]] = {end: [] for end in others}

    def passing() -> Iterator[str]:
        for part in parts:
            for end in others:
                held[end].append(part[end])
            yield part[first]

    middles: dict[str, Iterable[str]] = {first: passing(), **held}
    return {end: chain([head], middles[end], [tail]) for end, (head, tail) in frames.items()}


def _frames(format: ExportFormat, outgoing: Outgoing) -> dict[str, tuple[str, str]]:
    """What comes before the documents in each file, and after them."""
    empty = {end: list(lines) for end, lines in files(format, outgoing._replace(sheets=iter(()))).items()}
    return {
        end: ("".join(lines[:-1]), lines[-1]) if end.endswith(".xml") else ("".join(lines), "")
        for end, lines in empty.items()
    }


def _signed(sheets: Iterable[Sheet], labelled_by: str) -> Iterator[Document]:
    for sheet in sheets:
        sheet.document.metadata[LABELLED_BY] = labelled_by
        yield sheet.document


def _keyed(documents: Iterable[Document], keys: list[str]) -> Iterator[Document]:
    for document in documents:
        keys += (key_line(id, senses) for id, senses in document.labels.items())
        yield document


def _next_xmi(documents: Iterator[Document]) -> Iterator[str]:
    yield from xmi_lines(next(documents))


def _safe(names: Iterable[str]) -> Iterator[str]:
    """File names that differ even where letter case does not count."""
    taken: set[str] = set()
    for name in names:
        stem = free_id(name, ())[:60]
        unique = free_id(stem.casefold(), taken)
        taken.add(unique)
        yield stem if unique == stem.casefold() else unique


def _headings(own: Sequence[str], metadata: Iterable[str]) -> list[str]:
    return [*own, *(f"document {name}" if name.lower() in own else name for name in metadata)]


def _rows(project: Project, sheets: Iterable[Sheet], columns: list[str]) -> Iterator[list[str]]:
    gloss = cache(project.inventory.gloss)
    yield _headings(_COLUMNS, columns)
    for info, document, reasons in sheets:
        text, tokens = document.text, document.tokens
        metadata = [document.metadata.get(name, "") for name in columns]
        for target in document.targets:
            sentence, keys = document.sentence_of(target), document.labels.get(target.id, ())
            start, end = tokens[target.tokens[0]].start, tokens[target.tokens[-1]].end
            left = text[max(tokens[sentence.first].start, start - _CONTEXT) : start]
            right = text[end : min(tokens[sentence.stop - 1].end, end + _CONTEXT)]
            where = target.id, info.title, info.collection, left, text[start:end], right
            label = " ".join(keys), " | ".join(map(gloss, keys)), reasons.get(target.id, "")
            yield [*where, target.lemma, target.pos, *label, *metadata]
