"""Senseval's lexical samples: instances of a word, each a passage with the word as its <head>."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from lxml import etree

from annotator.corpus import CONTENT_POS, Document, Sentence, Target, Token, Word
from annotator.errors import FileError
from annotator.formats.labelled import LABELLED_BY, Ids, lemma_of
from annotator.formats.safe_xml import elements, escaped
from annotator.formats.senseval_repair import well_formed
from annotator.lexicon import Lexicon
from annotator.lexicon.plain import POS_LETTERS
from annotator.text.spacing import Prose
from annotator.text.tags import universal_tag

if TYPE_CHECKING:
    from annotator.text import Analyser

LIMIT_MB = 200
MARK = rb"<lexelt\s"

_POS = {letter: pos for pos, letter in POS_LETTERS.items()} | {"j": "ADJ"}
_ITEM = re.compile(r"(.+)[.-]([nvajr])", re.IGNORECASE)
_LETTER = r"[^\s!-/:-@\[-`{-~¡-¿\u2010-\u205e\u3000-\u303f]"  # \w lacks combining marks
_WORD = re.compile(rf"{_LETTER}+(?:['’-]{_LETTER}+)*|\S")
_QUOTES = {"``": "“", "''": "”"}


class _Piece(NamedTuple):
    text: str
    tag: str | None  # of a word; None for untagged text
    is_target: bool


def read_senseval(data: bytes, path: Path, lexicon: Lexicon | None = None) -> Iterator[Document]:
    """Each instance is a document with one target, and both have its id.

    With a lexicon, the words around the head get lemmas, and tags if they have none.
    """
    reader = _Reader(path, lexicon)
    for instance in elements(well_formed(data, path), path, "instance"):
        yield reader.document(instance)
    if not reader.ids:
        raise FileError(path, "not a Senseval lexical sample: expected <instance> elements inside <lexelt>")


class _Reader:
    def __init__(self, path: Path, lexicon: Lexicon | None) -> None:
        self.path, self.lexicon, self.ids = path, lexicon, Ids()

    @cached_property
    def _analyser(self) -> "Analyser | None":
        from annotator.text import Analyser  # tagged samples do without its start-up time

        return Analyser(self.lexicon) if self.lexicon and self.lexicon.is_english else None

    def document(self, instance: etree._Element) -> Document:
        lexelt, context = instance.getparent(), instance.find("context")
        item = lexelt.get("item", "").strip()
        if not item:
            raise FileError(self.path, "expected <instance> inside <lexelt item=…>", instance.sourceline)
        pieces = [] if context is None else list(_pieces(context, context.find(".//head")))
        if not any(piece.is_target and piece.text.strip() for piece in pieces):
            raise FileError(self.path, "an instance has no <head> in its <context>", instance.sourceline)
        id = self.ids.new(instance.get("id", ""), item)
        is_tagged = any(piece.tag is not None for piece in pieces)
        text, tokens, firsts, places = self._tagged(pieces) if is_tagged else self._raw(pieces)

        named, head = _ITEM.fullmatch(item), tokens[places[0]]
        pos = _POS.get((named[2] if named else lexelt.get("pos", "")[:1]).lower())
        word = Word.of(named[1] if named else item, pos or (head.pos if head.pos in CONTENT_POS else "NOUN"))
        tokens[places[0]] = head._replace(lemma=word.lemma, pos=word.pos)
        firsts = sorted({0, *(at for at in firsts if at < len(tokens) and not places[0] < at <= places[-1])})
        bounds = enumerate(zip(firsts, [*firsts[1:], len(tokens)], strict=True))
        sentences = [Sentence(f"{id}.s{number:03}", *bound) for number, bound in bounds]
        keys = [key for answer in instance.iter("answer") for key in answer.get("senseid", "").split()]
        metadata = {"docsrc": instance.get("docsrc"), LABELLED_BY: lexelt.getparent().get("labelled-by")}
        return Document(
            id,
            text,
            tokens,
            sentences,
            [Target(id, tuple(places), *word)],
            {name: value for name, value in metadata.items() if value},
            {id: tuple(dict.fromkeys(keys))} if keys else {},
        )

    def _tagged(self, pieces: list[_Piece]) -> tuple[str, list[Token], list[int], list[int]]:
        """The text, its tokens, the first token of each sentence, and the target's tokens."""
        prose, tokens, firsts, places = Prose(), list[Token](), [], []
        for text, tag, is_target in pieces:
            if tag == "s":
                firsts.append(len(tokens))
            for word in text.split():
                places += [len(tokens)] * is_target
                word = _QUOTES.get(word, word)
                pos = universal_tag(word, (tag or "").partition("|")[0])
                tokens.append(Token(*prose.add(word), lemma_of(word, pos, self.lexicon), pos))
        return str(prose), tokens, firsts, places

    def _raw(self, pieces: list[_Piece]) -> tuple[str, list[Token], list[int], list[int]]:
        """As `_tagged`. A token that runs into the head, as in “hard-won”, is cut there."""
        whole = "".join(piece.text for piece in pieces)
        text = whole.strip()
        if self._analyser:
            analysed = self._analyser.analyse(text, "context")
            found = analysed.tokens
            openings = {found[sentence.first].start for sentence in analysed.sentences}
        else:
            found, openings = [Token(*w.span(), w[0].lower(), "X") for w in _WORD.finditer(text)], set()
        tokens, places, end, at = list[Token](), list[int](), len(whole.lstrip()) - len(whole), 0
        for piece in pieces:
            start, end, before = end, end + len(piece.text), len(tokens)
            while at < len(found) and found[at].start < end:
                first, last = max(found[at].start, start), min(found[at].end, end)
                if first < last:
                    tokens.append(found[at]._replace(start=first, end=last))
                if found[at].end > end:
                    break
                at += 1
            if piece.is_target and len(tokens) == before and piece.text.strip():  # the analyser saw no word
                tokens.append(Token(max(start, 0), min(end, len(text)), piece.text.lower(), "X"))
            places += range(before, len(tokens)) if piece.is_target else ()
        return text, tokens, [at for at, token in enumerate(tokens) if token.start in openings], places


def _pieces(element: etree._Element, head: etree._Element | None, inside: bool = False) -> Iterator[_Piece]:
    """A <sat> is a far part of the head. Heads after the first are ordinary words."""
    is_satellite = (
        element.tag == "sat" and head is not None and element.get("id") in head.get("sats", "").split()
    )
    inside = inside or element is head or is_satellite
    if element.tag == "s" and element.getparent().find("wf") is not None:
        yield _Piece("", "s", False)
    if element.text:
        yield _Piece(element.text, element.get("pos", "") if element.tag == "wf" else None, inside)
    for child in element:
        yield from _pieces(child, head, inside)
        if child.tail:
            yield _Piece(child.tail, None, inside)


def senseval_lines(documents: Iterable[Document], language: str, labelled_by: str) -> Iterator[str]:
    """A context is the target's sentence and its neighbours. A split target's head is its first part."""
    instances = defaultdict(list)
    for document in documents:
        sentences = [sentence for sentence in document.sentences if sentence.first < sentence.stop]
        at = 0
        for target in document.targets:
            while sentences[at].stop <= target.tokens[0]:
                at += 1
            first, stop = sentences[max(at - 1, 0)].first, sentences[min(at + 1, len(sentences) - 1)].stop
            cuts = document.tokens[first].start, *document.spans(target)[0], document.tokens[stop - 1].end
            item = target.lemma + (f".{POS_LETTERS[target.pos]}" if target.pos in POS_LETTERS else "")
            keys = document.labels.get(target.id, ())
            instances[item].append((target.id, document.id, keys, document.text, cuts))
    yield '<?xml version="1.0" encoding="UTF-8" ?>\n'
    yield f'<corpus lang="{escaped(language)}" labelled-by="{escaped(labelled_by)}">\n'
    for item in sorted(instances):
        yield f'<lexelt item="{escaped(item)}">\n'
        for id, source, keys, text, (first, start, end, last) in instances[item]:
            left, head, right = map(_written, (text[first:start], text[start:end], text[end:last]))
            yield f'<instance id="{escaped(id)}" docsrc="{escaped(source)}">\n'
            yield from (f'<answer instance="{escaped(id)}" senseid="{escaped(key)}"/>\n' for key in keys)
            yield f"<context>\n{left}<head>{head}</head>{right}\n</context>\n</instance>\n"
        yield "</lexelt>\n"
    yield "</corpus>\n"


def _written(text: str) -> str:
    return escaped(" ".join(f".{text}.".split())[1:-1])
