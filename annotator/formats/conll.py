"""CoNLL-U. Targets and their senses are in the MISC column, and so are spaces, as UDPipe writes them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from annotator.corpus import CONTENT_POS, Document, Labels, Sentence, Target, Token
from annotator.errors import FileError
from annotator.formats.files import decode
from annotator.formats.labelled import Ids, lemma_of
from annotator.lexicon import Lexicon
from annotator.text.tags import universal_tag

LIMIT_MB = 200
MARK = rb"(?m)^1\t(?:[^\t\n]+\t){8}[^\t\n]+$"

_SENSE = re.compile(r"(\w+:)?((word_?)?senses?|sense_?(key|id)|wsd)", re.IGNORECASE)
ESCAPES = {"s": " ", "t": "\t", "r": "\r", "n": "\n", "p": "|", "\\": "\\"}
_ESCAPE = re.compile(r"\\(u(?![dD][89a-fA-F])[\da-fA-F]{4}|[strnp\\])")


class _Word(NamedTuple):
    number: int
    form: str
    lemma: str
    pos: str
    head: str
    relation: str
    misc: dict[str, str]


class _Surface(NamedTuple):
    """A token as written. A multiword token, such as Spanish “del”, has several words."""

    form: str
    misc: dict[str, str]
    words: list[_Word]


class _Block(NamedTuple):
    comments: dict[str, str]
    surfaces: list[_Surface]


def read_conllu(data: bytes, path: Path, lexicon: Lexicon) -> Iterator[Document]:
    """Unless the file marks its targets, they are the labelled words and those that the lexicon has."""
    text = decode(data, path)
    reader, blocks = _Reader(lexicon, is_marked="TargetId=" in text), list[_Block]()
    for block in _blocks(text, path, lexicon):
        if blocks and block.comments.keys() & {"newdoc", "newdoc id", "newdoc_id"}:
            yield reader.document(blocks, path)
            blocks = []
        blocks.append(block)
    if not blocks:
        raise FileError(path, "holds no sentences")
    yield reader.document(blocks, path)


def _blocks(text: str, path: Path, lexicon: Lexicon) -> Iterator[_Block]:
    from conllu.exceptions import ParseException
    from conllu.parser import DEFAULT_FIELDS, parse_dict_value, parse_id_value, parse_pair_value

    fields, comments = list(DEFAULT_FIELDS), dict[str, str]()
    lines = enumerate(re.split(r"\r\n?|\n", text), 1)
    for _, run in groupby(lines, lambda line: not line[1].strip()):
        surfaces, last, count = list[_Surface](), 0, 0
        for number, line in run:
            if line.startswith("#"):
                name, value = parse_pair_value(line[1:])
                comments[name] = value or ""
                fields = (value or "").lower().split() if name == "global.columns" else fields
            elif line.strip():
                cells = line.rstrip().split("\t") if "\t" in line else line.split()
                if len(cells) != len(fields):
                    cause = f"not CoNLL-U: expected {len(fields)} columns with tabs between, not {len(cells)}"
                    raise FileError(path, cause, number)
                row = dict(zip(fields, cells, strict=True))
                try:
                    id = parse_id_value(row.get("id", str(count + 1)))
                except ParseException:
                    id = None
                misc = {k: v or "" for k, v in (parse_dict_value(row.get("misc", "_")) or {}).items()}
                if isinstance(id, tuple):
                    if id[1] == "-":  # else an empty node, which has no text
                        surfaces.append(_Surface(row.get("form", "_"), misc, []))
                        last = id[2]
                    continue
                if id != (count := count + 1):
                    cause = f"expected word {count} of a sentence, or an empty line before a new one"
                    raise FileError(path, cause, number)
                word = _word(count, row, misc, lexicon)
                if count > last:
                    surfaces.append(_Surface(word.form, misc, []))
                surfaces[-1].words.append(word)
        if count:
            yield _Block(comments, [surface for surface in surfaces if surface.words])
            comments = {}


def _word(number: int, row: dict[str, str], misc: dict[str, str], lexicon: Lexicon) -> _Word:
    form, lemma, pos, penn = (row.get(name, "_") for name in ("form", "lemma", "upos", "xpos"))
    pos = universal_tag(form, penn) if pos == "_" else pos.upper()
    lemma = lemma_of(form, pos, lexicon) if lemma == "_" else lemma
    for name in filter(_SENSE.fullmatch, [*misc, *row] if "Sense" not in misc else ()):
        if (value := misc.get(name) or row.get(name, "")).strip("_*-"):
            misc["Sense"] = value
    return _Word(number, form, lemma, pos, row.get("head", "_"), row.get("deprel", "_"), misc)


class _Reader:
    def __init__(self, lexicon: Lexicon, is_marked: bool) -> None:
        self.lexicon, self.is_marked = lexicon, is_marked
        self.document_ids, self.sentence_ids, self.target_ids = Ids(), Ids(), Ids()

    def document(self, blocks: list[_Block], path: Path) -> Document:
        about = {name: _plain(value) for name, value in blocks[0].comments.items()}
        id = self.document_ids.new(about.get("newdoc id", about.get("newdoc_id", "")), path.stem)
        pieces, tokens, sentences, targets = list[str](), list[Token](), list[Sentence](), list[Target]()
        labels: Labels = {}
        length, gap, is_exact = 0, "", True
        for comments, surfaces in blocks:
            if not is_exact and comments.keys() & {"newpar", "newpar id"}:
                gap = "\n\n"
            first, spaces = len(tokens), _spaces(comments.get("text", ""), surfaces)
            for at, (form, misc, words) in enumerate(surfaces):
                gap += _plain(misc.get("SpacesBefore", ""))
                form = _plain(misc["SpacesInToken"]) if "SpacesInToken" in misc else form
                pieces += gap, form
                tokens += _tokens(length + len(gap), len(form), words)
                length += len(gap) + len(form)
                usual = spaces[at] if at < len(spaces) else " " * (misc.get("SpaceAfter") != "No")
                is_exact = "SpacesAfter" in misc
                gap = _plain(misc["SpacesAfter"]) if is_exact else usual
            name = self.sentence_ids.new(_plain(comments.get("sent_id", "")), f"{id}.s{len(sentences):03}")
            sentences.append(Sentence(name, first, len(tokens)))
            found = self._targets([word for surface in surfaces for word in surface.words])
            for number, (words, lemma, pos) in enumerate(found):
                target_id = self.target_ids.new(
                    _plain(words[0].misc.get("TargetId", "")), f"{name}.t{number:03}"
                )
                targets.append(
                    Target(target_id, tuple(first + word.number - 1 for word in words), lemma, pos)
                )
                keys = (key for word in words for key in word.misc.get("Sense", "").split(",") if key)
                if senses := tuple(dict.fromkeys(map(_plain, keys))):
                    labels[target_id] = senses
        metadata = {_plain(name[6:]): value for name, value in about.items() if name.startswith("meta::")}
        return Document(id, "".join(pieces) + gap * is_exact, tokens, sentences, targets, metadata, labels)

    def _targets(self, words: list[_Word]) -> list[tuple[list[_Word], str, str]]:
        """Each target's words, lemma and part of speech. A compound that the lexicon has is one target."""
        marked, parts = defaultdict(list), defaultdict(list)
        for word in words:
            if word.misc.get("TargetId") or word.misc.get("Sense"):
                marked[word.misc.get("TargetId") or word.number].append(word)
            elif word.relation.startswith(("compound", "fixed")):
                parts[word.head].append(word)
        found = [(group, *self._named(group)) for group in marked.values()]
        taken = {word.number for group in marked.values() for word in group}
        free = [] if self.is_marked else [word for word in words if word.pos in CONTENT_POS]
        for word in sorted(free, key=lambda word: str(word.number) not in parts):
            near = [part for part in parts.get(str(word.number), ()) if part.number not in taken]
            for group, lemma in () if word.number in taken else _spellings(word, near):
                if self.lexicon.candidates(lemma, word.pos):
                    found.append((group, lemma, word.pos))
                    taken.update(part.number for part in group)
                    break
        return sorted(found, key=lambda target: target[0][0].number)

    def _named(self, group: list[_Word]) -> tuple[str, str]:
        first = group[0]
        lemma, pos = _plain(first.misc.get("TargetLemma", "")), _plain(first.misc.get("TargetPos", ""))
        usual = {"PROPN": "NOUN", "AUX": "VERB"}.get(first.pos, first.pos)
        return lemma or "_".join(word.lemma for word in group).lower().replace(" ", "_"), pos or usual


def _spellings(head: _Word, parts: list[_Word]) -> Iterator[tuple[list[_Word], str]]:
    """The longest first. A particle may stand before its verb, and be written with it: German “fängt an”."""
    for at in range(max(len(parts) - 3, 0), len(parts) + 1):
        group = sorted([head, *parts[at:]], key=lambda word: word.number)
        yield group, "_".join(w.lemma if w is head else w.form for w in group).lower().replace(" ", "_")
        if at == len(parts) - 1 and parts[at].relation == "compound:prt":
            yield group, (parts[at].form + head.lemma).lower()


def _spaces(text: str, surfaces: list[_Surface]) -> list[str]:
    """What lies between the tokens in the sentence's own text. None, if that does not match them."""
    spaces, end = [], 0
    for surface in surfaces:
        start = text.find(surface.form, end)
        if start < 0 or text[end:start].strip():
            return []
        spaces.append(text[end:start])
        end = start + len(surface.form)
    return spaces[1:]


def _tokens(start: int, length: int, words: list[_Word]) -> Iterator[Token]:
    """The words of a multiword token share out its letters in order."""
    stop = start + length
    for left, word in zip(range(len(words) - 1, -1, -1), words, strict=True):
        end = min(max(min(start + len(word.form), stop - left), start + 1), stop) if left else stop
        yield Token(start, end, word.lemma, word.pos)
        start = end


def _plain(value: str) -> str:
    return _ESCAPE.sub(lambda found: ESCAPES.get(found[1]) or chr(int(found[1][1:], 16)), value)
