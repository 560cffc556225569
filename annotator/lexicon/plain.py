"""What other people's files say, in the forms that a lexicon holds."""

import re
import unicodedata

from annotator.corpus import Word
from annotator.errors import AnnotatorError
from annotator.wording import one_line

POS_LETTERS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}

_LANGUAGE = re.compile(r"[a-z]{2,3}(-[a-z0-9]{1,8})*")


def as_text(text: str) -> str:
    return unicodedata.normalize("NFC", one_line(text)).strip()


def as_key(id: str) -> str:
    return as_text(id).replace(" ", "_")


def as_form(lemma: str) -> str:
    return as_key(lemma.translate({0x2019: "'", 0x2010: "-", 0x2011: "-", 0xAD: None, 0x200B: None}))


def as_language(tag: str) -> str:
    first, joint, rest = tag.strip().replace("_", "-").partition("-")
    plain = {"eng": "en", "english": "en"}.get(first.lower(), first.lower()) + joint + rest
    if not _LANGUAGE.fullmatch(plain.lower()):
        raise AnnotatorError(f"“{tag}” is not a language code, such as en, de or pt-BR")
    return plain


def qualified(word: Word, id: str) -> str:
    """The key of a sense whose id other words use too."""
    return f"{word.lemma}.{POS_LETTERS[word.pos]}.{id}"
