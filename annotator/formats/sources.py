"""The formats that documents come in: telling a file's format, and reading it."""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import IO, Any, NamedTuple

from annotator.corpus import Document
from annotator.errors import FileError
from annotator.formats import conll, jsonl, markdown, pdf, raganato, rows, semcor, senseval, webpage, word
from annotator.formats.files import blamed_on, check_size, decode
from annotator.formats.ids import free_id
from annotator.formats.verdicts import names_annotators
from annotator.lexicon import Lexicon
from annotator.progress import Progress, part
from annotator.text import Analyser

TEXT_LIMIT_MB = 10
OPENING = 4096  # bytes by which a format is told

_KEY_FILE = re.compile(r".*\.key(\.txt)?", re.IGNORECASE)
_ENDINGS = re.compile(
    r"(?<=.)(\.data\.xml|(\.gold)?\.key(\.txt)?"
    r"|\.(xml|te?xt|md|markdown|pdf|docx|x?html?|[ct]sv|jsonl|ndjson|conllu?|pos|zip))$",
    re.IGNORECASE,
)
_SAVE_AS = {
    ".doc .odt .rtf .epub .pages .ppt .pptx": "Save it as DOCX or plain text",
    ".xls .xlsx .ods": "Save it as CSV",
    ".json": "Save it as JSON Lines (.jsonl), with one record on each line",
    ".zip .gz .tgz .bz2 .xz .tar .7z .rar": "Unpack it first",
    ".senses": "Open it as a project",
}


class Format(NamedTuple):
    """A file has the first format with its ending whose `mark`, if any, is found in its opening.

    A file with none of the endings has the first whose mark is found, or else is plain text.
    """

    name: str
    endings: str
    limit_mb: int
    read: Callable[["Source", "Reader", Progress], Iterable[Document] | str]  # documents, or raw text
    mark: bytes | None = None
    has_tokens: bool = False  # and ids of its own
    has_labels: bool = False


def _text(source: "Source", reader: "Reader", progress: Progress) -> str:
    return decode(source.data, source.path)


def _markdown(source: "Source", reader: "Reader", progress: Progress) -> list[Document]:
    return [markdown.prose_only(reader.analysed(_text(source, reader, progress), source, progress))]


def _pdf(source: "Source", reader: "Reader", progress: Progress) -> list[Document]:
    text, scanned = pdf.read_pdf(source.data, source.path, reader.lexicon, part(progress, 0, 0.3))
    metadata = {pdf.UNREAD: ", ".join(map(str, scanned))} if scanned else {}
    return [reader.analysed(text, replace(source, metadata=metadata), part(progress, 0.3, 1))]


def _labelled(
    name: str, endings: str, module: Any, read: Callable[["Source", Lexicon], Iterable[Document]]
) -> Format:
    return Format(name, endings, module.LIMIT_MB, lambda s, r, _: read(s, r.lexicon), module.MARK, True, True)


_XML = rb"\A\W*<(\?xml|corpus)\b"
FORMATS = {
    format.name: format
    for format in [
        Format("PDF", ".pdf", pdf.LIMIT_MB, _pdf, pdf.MARK),
        Format("Word", ".docx", word.LIMIT_MB, lambda s, *_: word.read_docx(s.data, s.path)),
        Format(
            "HTML",
            ".html .htm .xhtml",
            webpage.LIMIT_MB,
            lambda s, *_: webpage.read_html(s.data, s.path),
            webpage.MARK,
        ),
        Format("Markdown", ".md .markdown", TEXT_LIMIT_MB, _markdown),
        _labelled("CoNLL-U", ".conllu .conll", conll, lambda s, lex: conll.read_conllu(s.data, s.path, lex)),
        _labelled(
            "Senseval", ".xml .pos", senseval, lambda s, lex: senseval.read_senseval(s.data, s.path, lex)
        ),
        _labelled("SemCor", ".xml", semcor, lambda s, _: semcor.read_semcor_file(s.data, s.path)),
        _labelled("Export", ".jsonl .ndjson", jsonl, lambda s, _: jsonl.read_jsonl(s.data, s.path)),
        Format(
            "Raganato XML",
            ".xml",
            raganato.LIMIT_MB,
            lambda s, *_: raganato.read_raganato(s.data, s.path),
            _XML,
            True,
        ),
        Format("Table", ".csv .tsv", rows.LIMIT_MB, _text),
        Format("JSON Lines", ".jsonl .ndjson", rows.LIMIT_MB, _text),
        Format("Text", "", TEXT_LIMIT_MB, _text),
    ]
}
_ROWS = {"Table": rows.read_table, "JSON Lines": rows.read_json_lines}


def format_of(path: Path, opening: bytes) -> Format:
    """Where the ending is known and no mark is found, the last format with that ending says what is wrong."""
    suffix = path.suffix.lower()
    if is_key_file(path):
        raise FileError(path, "a key file, not a document. Load it with: annotator import --keys")
    for suffixes, remedy in _SAVE_AS.items():
        if suffix in suffixes.split():
            raise FileError(path, f"{suffix} files cannot be read as documents. {remedy}")
    named = [format for format in FORMATS.values() if suffix in format.endings.split()]
    opening = opening.replace(b"\0", b"").replace(b"\r", b"\n")  # as in UTF-16, and with any line ends
    for format in named or (each for each in FORMATS.values() if each.has_tokens or suffix != ".txt"):
        if re.search(format.mark, opening) if format.mark else named:
            return format
    return named[-1] if named else FORMATS["Text"]


def is_key_file(path: Path) -> bool:
    """Or a table of annotators' labels."""
    return bool(_KEY_FILE.fullmatch(path.name)) or names_annotators(path)


def plain_name(path: Path) -> str:
    """The file's name without the usual endings."""
    return _ENDINGS.sub("", path.name).encode(errors="replace").decode()


def gold_keys_beside(path: Path) -> Path:
    return path.with_name(f"{plain_name(path)}.gold.key.txt")


@dataclass(frozen=True)
class Source:
    """The content of a file, or of one row of a table, not yet parsed. It can be sent to another process."""

    path: Path  # for a member of an archive, as if that were a folder
    data: bytes
    kind: str = "Text"  # the name of its format
    id: str = ""  # for a document that brings none
    collection: str = ""  # that its folder, archive or table makes
    metadata: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, path: Path, file: IO[bytes], size: int) -> "Source":
        opening = file.read(OPENING)
        format = format_of(path, opening)
        check_size(path, size, format.limit_mb)
        data = opening + file.read(format.limit_mb * 1_000_000)  # a pipe has no size
        check_size(path, len(data), format.limit_mb)
        return cls(path, data, format.name)

    @property
    def format(self) -> Format:
        return FORMATS[self.kind]

    @property
    def name(self) -> str:
        return plain_name(self.path)

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.data).hexdigest()

    def parts(self, taken: set[str]) -> list["Source"]:
        """Itself, or each row of a table, with an id that it adds to those `taken`."""
        if self.format.has_tokens:
            return [self]
        if self.kind not in _ROWS:
            taken.add(id := free_id(self.name, taken))
            return [replace(self, id=id)]
        parts = []
        for row in list(_ROWS[self.kind](decode(self.data, self.path), self.path)):
            taken.add(id := free_id(row.id or f"{self.name}-{row.number}", taken))
            parts.append(Source(self.path, row.text.encode(), "Text", id, self.name, row.metadata))
        return parts


class Reader:
    """Turns sources into documents. Raw text is analysed; a format with tokens keeps its own, and its ids."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon: Lexicon = lexicon

    @cached_property
    def _analyser(self) -> Analyser:
        return Analyser(self.lexicon)

    def read(self, source: Source, progress: Progress) -> Iterator[Document]:
        """`source` is one of a file's `parts`."""
        content = source.format.read(source, self, progress)
        yield from [self.analysed(content, source, progress)] if isinstance(content, str) else content

    def analysed(self, text: str, source: Source, progress: Progress) -> Document:
        if not self.lexicon.is_english:
            cause = f"only English raw text can be tagged, and the inventory is in “{self.lexicon.language}”"
            raise FileError(source.path, f"{cause}. Tag it with another tool, and add it as CoNLL-U")
        if not text.strip():
            raise FileError(source.path, "holds no text")
        check_size(source.path, len(text), TEXT_LIMIT_MB)
        return replace(self._analyser.analyse(text, source.id, progress), metadata=source.metadata)


def files_in(paths: Iterable[Path]) -> list[Path]:
    """The files named, each folder giving way to the files in it, hidden ones apart."""
    files = []
    for path in paths:
        if not path.is_dir():
            files.append(path)
            continue
        with blamed_on(path):
            inside = sorted(file for file in path.rglob("*") if file.is_file())
        inside = [f for f in inside if not any(part.startswith(".") for part in f.relative_to(path).parts)]
        if not inside:
            raise FileError(path, "the folder holds no files")
        files += inside
    return files


def document_files(paths: list[Path]) -> list[Path]:
    """As `files_in`, less the key files that lie in the folders."""
    return [file for file in files_in(paths) if file in paths or not is_key_file(file)]
