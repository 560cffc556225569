"""Joining the lines of typeset paragraphs: “annota-tion” loses its hyphen, and “well-known” keeps it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from annotator.corpus import CONTENT_POS
from annotator.lexicon import Lexicon
from annotator.text import english

_WORD = re.compile(r"[^\W_]+(?:-[^\W_]+)*")
_BROKEN = re.compile(r"(?<![^\W_])([^\W_]+)-$")
_START = re.compile(r"[^\W_]+")
_ADDRESS = re.compile(r"(https?:|www\.)\S*$")
_ENDING = re.compile(
    r"abl[ey]|ally|ance|[ae]nt|at(ed?|ion)|ers?|est|ful|ings?|ions?|is[ehmt]|less|ment|ness|ship"
)


def unwrap(paragraphs: list[list[str]], lexicon: Lexicon) -> Iterator[str]:
    """Each paragraph's lines as one."""
    spelling = Spelling(paragraphs, lexicon)
    for lines in paragraphs:
        pieces = [lines[0]]
        for line in lines[1:]:
            above = "".join(pieces[-3:])[-200:]
            if _ADDRESS.search(above) and (above[-1] in "/-:_" or "/" in line.partition(" ")[0]):
                pass
            elif (head := _BROKEN.search(above)) and (tail := _START.match(line)):
                pieces[-1] = pieces[-1][:-1] + spelling.joint(head[1], tail[0])
            elif not re.search(r"\S[–—/]$", above[-2:]):
                pieces.append(" ")
            pieces.append(line)
        yield unicodedata.normalize("NFC", "".join(pieces))


class Spelling:
    """Goes first by how the document itself writes a word within its lines, then by the lexicon."""

    def __init__(self, paragraphs: list[list[str]], lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._seen: Counter[str] = Counter()
        for lines in paragraphs:
            for above, line in zip(["", *lines], lines, strict=False):
                words = _WORD.findall(" ".join(word for word in line.lower().split() if "/" not in word))
                for word in words[above.endswith("-") : len(words) - line.endswith("-")]:
                    parts = word.split("-")
                    self._seen.update([*parts, *map("-".join, pairwise(parts))])

    def joint(self, head: str, tail: str) -> str:
        """What stands between them: nothing, a hyphen, or a hyphen and a space (“pre- and post-”)."""
        first, second = head.lower(), tail.lower()
        closed, hyphenated = first + second, f"{first}-{second}"
        if not closed.isalpha():
            return "-"
        if self._seen[closed] != self._seen[hyphenated]:
            return "" if self._seen[closed] > self._seen[hyphenated] else "-"
        if head == "Mc":
            return ""
        if tail[0].isupper() != head[-1].isupper() or len(first) < 2:
            return "-"
        if self._is_listed(closed):
            return ""
        if second in ("and", "or") and (self._is_word(first) or first in english.PREFIXES):
            return "- "
        if self._is_listed(hyphenated) or any(self._seen[each] for each in _kin(hyphenated)):
            return "-"
        if _ENDING.fullmatch(second) or any(
            self._seen[each] or self._is_listed(each) for each in _kin(closed)
        ):
            return ""
        return "-" if (self._is_word(first) or first in english.PREFIXES) and self._is_word(second) else ""

    def _is_listed(self, word: str) -> bool:
        return word in english.FUNCTION_WORDS or any(self._lexicon.lemmas(word, pos) for pos in CONTENT_POS)

    def _is_word(self, word: str) -> bool:
        """Most syllables are some rare word or abbreviation, so a short one must be in common use."""
        if word in english.FUNCTION_WORDS or (self._seen[word] and len(word) > 2):
            return True
        if len(word) > 5 and any(map(self._is_listed, _kin(word))):
            return True
        lexicon = self._lexicon
        senses = [
            s
            for pos in CONTENT_POS
            for lemma in lexicon.lemmas(word, pos)
            for s in lexicon.candidates(lemma, pos)
        ]
        return len(word) > 2 and any(len(word) > 4 or lexicon.sense_count[sense] for sense in senses)


def _kin(word: str) -> list[str]:
    """Its plural, and the words that it may be derived from."""
    stem = re.sub(r"(?<=.{4})(ing|ed|ers?|ly|s)$", "", word)
    return [f"{word}s", stem, f"{stem}e"] if stem != word else [f"{word}s"]
