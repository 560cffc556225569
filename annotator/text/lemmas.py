"""A word's lemma, and the lexicon's entry under which to look for its senses."""

from collections.abc import Mapping

from annotator.text import english
from annotator.text.passage import Passage
from annotator.text.vocabulary import Vocabulary

# Where the lexicon may file a word that it lacks under the tagged part of speech: a noun that modifies
# another, a participle, an -ing noun.
ELSEWHERE = {
    "NOUN": ("NOUN", "ADJ", "VERB"),
    "PROPN": ("NOUN", "ADJ"),
    "VERB": ("VERB", "ADJ", "NOUN"),
    "ADJ": ("ADJ", "NOUN", "VERB", "ADV"),
    "ADV": ("ADV", "ADJ", "NOUN"),
}
_BEFORE_INFINITIVE = english.MODALS | english.DO | {"to", "n't"}


class Lemmatiser:
    """`preferred` has the lemma for "form POS" where that is not simply the commonest one that fits."""

    def __init__(self, vocabulary: Vocabulary, preferred: Mapping[str, str]) -> None:
        self._vocabulary, self._preferred = vocabulary, preferred

    def lemma(self, passage: Passage, at: int) -> tuple[str, str | None]:
        """The lemma, and the part of speech under which it has senses if it is a content word."""
        word, tag = passage.lower[at], passage.tags[at]
        if word in english.CONTRACTIONS and (tag in ("AUX", "VERB") or word == "n't"):
            lemma = english.CONTRACTIONS[word]
            return lemma, "VERB" if tag == "VERB" and lemma in ("be", "have") else None
        if tag not in ELSEWHERE and (tag != "AUX" or word in english.MODALS):
            return word, None
        lemmas = self._vocabulary.entry(word).lemmas
        if tag == "AUX":
            return lemmas.get("VERB", [word])[0], None
        if word in english.FUNCTION_WORDS and not _has_own_senses(passage, at):
            return word, None
        for pos in ELSEWHERE[tag]:
            if pos in lemmas:
                return self._choose(passage, at, lemmas[pos], pos), pos
        return word, None

    def _choose(self, passage: Passage, at: int, lemmas: list[str], pos: str) -> str:
        word = passage.lower[at]
        if len(lemmas) > 1:
            if pos == "VERB" and word in lemmas and passage.word_at(at - 1) in _BEFORE_INFINITIVE:
                return word
            if (preferred := self._preferred.get(f"{word} {pos}")) in lemmas:
                return str(preferred)
        return lemmas[0]


def _has_own_senses(passage: Passage, at: int) -> bool:
    """Whether a function word is the lexicon's word of that spelling: a can, but not indium or astatine."""
    word, tag = passage.lower[at], passage.tags[at]
    if tag in ("NOUN", "PROPN"):
        return passage.forms[at].isupper() or word in english.MODALS or word in ("being", "beings", "while")
    if tag == "VERB":
        return word not in english.PREPOSITIONS or word == "near"
    return word not in ("at", "as", "of", "to", "for", "with", "that", "this", "why", "who", "it")
