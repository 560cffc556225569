"""Our own JSON Lines: a document on each line, with its exact text, and offsets in code points."""

import io
import json
import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

from annotator.corpus import Document, Sentence, Target, Token
from annotator.errors import FileError
from annotator.formats.files import decode
from annotator.formats.labelled import Ids

LIMIT_MB = 500
MARK = rb'"format":\s*"sense-annotator'

_FORMAT = "sense-annotator 1"
_LINE_BREAK = re.compile("[\x85\u2028\u2029]")  # JSON allows these, but some readers end a line there
SURROGATE = re.compile("[\ud800-\udfff]")


def jsonl_lines(documents: Iterable[Document]) -> Iterator[str]:
    for document in documents:
        targets = [
            {
                "id": target.id,
                "text": document.words(target),
                "spans": document.spans(target),
                "tokens": target.tokens,
                "lemma": target.lemma,
                "pos": target.pos,
                "senses": document.labels.get(target.id, ()),
            }
            for target in document.targets
        ]
        record = {
            "format": _FORMAT,
            "id": document.id,
            "metadata": document.metadata,
            "text": document.text,
            "targets": targets,
            "sentences": document.sentences,
            "tokens": document.tokens,
        }
        line = json.dumps(record, ensure_ascii=False, separators=(",", ":"))
        yield _LINE_BREAK.sub(lambda found: f"\\u{ord(found[0]):04x}", line) + "\n"


def json_values(text: str, path: Path) -> Iterator[tuple[int, Any]]:
    """The value on each line that is not empty, with the line's number."""
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if not line.strip():
            continue
        try:
            value = json.loads(line, strict=False)
        except (ValueError, RecursionError) as error:
            cause = error.msg if isinstance(error, json.JSONDecodeError) else "it is too large or too deep"
            raise FileError(path, f"expected a whole JSON object on each line ({cause})", number) from error
        yield number, value


def read_jsonl(data: bytes, path: Path) -> Iterator[Document]:
    ids = Ids(), Ids(), Ids()
    for number, value in json_values(decode(data, path), path):
        try:
            document = _document(value, *ids)
        except KeyError as error:
            raise FileError(path, f"not a document as exported: it has no {error}", number) from error
        except (ValueError, TypeError, AttributeError, RecursionError) as error:
            cause = error if type(error) is ValueError else "a field is of the wrong kind"
            raise FileError(path, f"not a document as exported: {cause}", number) from error
        yield document
    if not ids[0]:
        raise FileError(path, "holds no documents")


def _document(record: Any, document_ids: Ids, sentence_ids: Ids, target_ids: Ids) -> Document:
    if record["format"] != _FORMAT:
        raise ValueError(f"its format is not “{_FORMAT}”. A newer Sense Annotator may read it")
    text = _text(record["text"])
    tokens = [Token(_whole(a), _whole(b), _text(lemma), _text(pos)) for a, b, lemma, pos in record["tokens"]]
    if not _ascends([0, *(offset for token in tokens for offset in token[:2]), len(text)]):
        raise ValueError("its tokens do not fit its text")
    sentences = [
        Sentence(sentence_ids.new(_text(id)), _whole(a), _whole(b)) for id, a, b in record["sentences"]
    ]
    bounds = [0, *(bound for sentence in sentences for bound in sentence[1:]), len(tokens)]
    if bounds[::2] != bounds[1::2] or not _ascends(bounds):
        raise ValueError("its sentences do not cover its tokens")
    metadata = {_text(name): _text(value) for name, value in record.get("metadata", {}).items()}
    document = Document(document_ids.new(_text(record["id"])), text, tokens, sentences, [], metadata)
    for each in record["targets"]:
        places = tuple(sorted(set(map(_whole, each["tokens"]))))
        lemma, pos = _text(each["lemma"]), _text(each["pos"]).strip().upper()
        target = Target(target_ids.new(_text(each["id"])), places, lemma, pos)
        if not places or places[0] < 0 or places[-1] >= len(tokens):
            raise ValueError(f"the target {target.id} is not among its tokens")
        if each.get("text", words := document.words(target)) != words:
            raise ValueError(f"the target {target.id} is not at its offsets. Was the text edited?")
        document.targets.append(target)
        if senses := each.get("senses"):
            document.labels[target.id] = tuple(
                map(_text, senses.split() if isinstance(senses, str) else senses)
            )
    document.targets.sort(key=lambda target: target.tokens)
    return document


def _ascends(numbers: list[int]) -> bool:
    return all(a <= b for a, b in pairwise(numbers))


def _whole(value: object) -> int:
    if type(value) is not int:
        raise TypeError
    return value


def _text(value: str) -> str:
    return SURROGATE.sub("\ufffd", value)
