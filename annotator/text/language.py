"""Whether a text is in the inventory's language."""

import re
from functools import cache
from typing import Any

from annotator.corpus import CONTENT_POS
from annotator.lexicon import Lexicon
from annotator.text import english

_WORD = re.compile(r"[^\W\d_]+")
_SAMPLE = 600  # characters, from each of three places
_SHORTEST = 20  # letters
_NO_VERDICT = ("zxx", "pcm")  # what the model calls tables of figures and abbreviations


def other_language(text: str, lexicon: Lexicon) -> str | None:
    """The code of the text's language, where that is clearly not the lexicon's."""
    if len(text) > 3 * _SAMPLE:
        text = " ".join(text[len(text) * sixth // 6 :][:_SAMPLE] for sixth in (1, 3, 5))
    words = _WORD.findall(text.lower())
    if sum(map(len, words)) < _SHORTEST or (lexicon.is_english and _is_familiar(words, lexicon)):
        return None
    return clearly_not(lexicon.language, words)


def clearly_not(language: str, words: list[str]) -> str | None:
    """The code of these words' language, where that is clearly another."""
    chances = dict(_identifier().rank(" ".join(words)))
    best: str = next(iter(chances))
    is_clear = chances[best] > 0.5 and chances.get(language.lower().partition("-")[0], 1) < 0.02
    return best if is_clear and best not in _NO_VERDICT else None


def _is_familiar(words: list[str], lexicon: Lexicon) -> bool:
    """Most English texts are told by their words, and do without the model, which is slow to load."""
    words = [word for word in words if len(word) > 2]
    known = sum(
        word in english.FUNCTION_WORDS or any(lexicon.lemmas(word, pos) for pos in CONTENT_POS)
        for word in words
    )
    return known > 0.6 * len(words)


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
