"""Cut a text into words and punctuation marks."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from annotator.text import english
from annotator.text.vocabulary import CACHE_SIZE, Vocabulary


class Word(NamedTuple):
    """`form` is the text from `start` to `end` in plain spelling: no accents, ligatures or curly quotes."""

    start: int
    end: int
    form: str


_MARKS = "\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe00-\ufe0f\ufe20-\ufe2f"
_INVISIBLE = "\u00ad\u200c\u200d\u2060"
_BLANK = rf"\s\x00-\x1f\x7f-\x9f\u200b-\u200f\u202a-\u202e\ufeff{_INVISIBLE}"
_HYPHEN = "[-\u2010\u2011]"
_APOSTROPHE = "['’ʼ]"
_NEXT_LINE = r"[ \t]{0,9}(?:\r\n?|\n)[ \t]{0,40}(?=[a-z])(?!(?:and|or|to)\b)"
_PIECE = rf"[^\W_](?:[^\W_]++|\u00ad{_NEXT_LINE}|[{_MARKS}{_INVISIBLE}])*+"
_TOKEN = re.compile(
    rf"""
      (?P<whole>
        (?:https?://|www\.)[^{_BLANK}<>"“”]*[\w/]                  # a web address
      | \w[\w.+-]{{0,63}}+@[\w-]{{1,63}}+(?:\.[\w-]++)++           # an e-mail address
      | &(?:[a-z]{{2,6}}|\#\d{{2,6}});                             # a leftover of HTML
      | (?:[A-Za-z]\.){{2,}}+(?!\w) | (?:[A-Z]\.)++[A-Z]\b | Ph\.D\.  # U.S., e.g.
      | [^\W_]++\.(?:com|org|net|gov|edu|html?|pdf|txt)\b | [A-Z]{{2,}}+\.[A-Z]{{1,2}}\b
      | [A-Z]{{1,3}}&[A-Z]{{1,3}}\b                                # R&D
      | \d++-\d/\d++                                             # 7-3/4
      | \d*+(?:(?:(?<=\d)[,:/]|(?<![\w.])\.|(?<=\d)\.)\d++)++[^\W_]*+  # 1,200.50, 10:30, .125
      | {_APOSTROPHE}(?i:s|re|ve|ll|d|m)\b(?!{_APOSTROPHE})        # a clitic on its own
      )
    | (?P<word>{_PIECE}(?:(?:{_APOSTROPHE}|{_HYPHEN}(?!\d++[.,]\d)(?:{_NEXT_LINE})?){_PIECE}){{0,20}})
    | [.!?]{{2,}} | `` | '' | (?P<rule>[-=*_~#])(?P=rule)++
    | [\U0001f1e6-\U0001f1ff]{{2}}                                 # a flag
    | [^{_BLANK}](?:[{_MARKS}\U0001f3fb-\U0001f3ff]|\u200d[^\w{_BLANK}])*+
    """,
    re.VERBOSE,
)
_CLITICS = re.compile(
    rf"(?<=[\w{_MARKS}])(?:n{_APOSTROPHE}t|{_APOSTROPHE}(?:s|re|ve|ll|d|m))$|(?<=^can)not$", re.I
)
_PARTS = re.compile(rf"{_PIECE}(?:{_APOSTROPHE}{_PIECE})*|{_HYPHEN}")
_NUMBER_NEXT = re.compile(r"\. ?\d")
_DROPPED = re.compile(rf"[{_MARKS}{_INVISIBLE}\s]")
_PLAIN = str.maketrans(
    dict.fromkeys("‘’ʼ`", "'")
    | dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("\u2010\u2011", "-")
    | dict.fromkeys("–—", "--")
    | {"æ": "ae", "œ": "oe"}
)


@lru_cache(CACHE_SIZE)
def plain(written: str) -> str:
    if written in ("``", "''"):
        return '"'
    return _DROPPED.sub("", unicodedata.normalize("NFKD", written)).translate(_PLAIN) or written


def split_words(text: str, vocabulary: Vocabulary) -> Iterator[Word]:
    """Everything but spaces and control characters is in exactly one word."""
    at = 0
    while match := _TOKEN.search(text, at):
        start, at = match.span()
        written = match[0]
        if match.lastgroup != "word":
            yield Word(start, at, plain(written))
        elif not written.isalnum() or written.lower() == "cannot":
            yield from _split_compound(written, start, vocabulary)
        else:
            if text.startswith(".", at) and _is_abbreviation(written, text, at):
                at += 1
            yield Word(start, at, plain(text[start:at]))


def _is_abbreviation(word: str, text: str, stop: int) -> bool:
    if text.startswith("..", stop):
        return False
    if word.lower() in english.ABBREVIATIONS_BEFORE_NUMBERS and _NUMBER_NEXT.match(text, stop):
        return True
    if word.lower() in english.HONORIFICS:
        return word.lower() != "sir" and (not word.islower() or word in ("mr", "mrs", "dr"))
    is_initial = len(word) == 1 and word.isupper() and word != "I"
    return is_initial or word == "v" or word.lower() in english.ABBREVIATIONS


def _split_compound(written: str, start: int, vocabulary: Vocabulary) -> Iterator[Word]:
    """Clitics come off. A hyphenated word stays whole if the lexicon has it, and is split if not."""
    clitics: list[Word] = []
    while clitic := _CLITICS.search(written):
        clitics.insert(0, Word(start + clitic.start(), start + clitic.end(), plain(clitic[0])))
        written = written[: clitic.start()]
    form = plain(written)
    if "-" not in form or vocabulary.entry(form.lower()).lemmas:
        yield Word(start, start + len(written), form)
    else:
        for part in _PARTS.finditer(written):
            yield Word(start + part.start(), start + part.end(), plain(part[0]))
    yield from clitics
