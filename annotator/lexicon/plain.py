"""What other people's files say, in the forms that a lexicon holds."""

from annotator.corpus import Word

POS_LETTERS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}


def qualified(word: Word, id: str) -> str:
    """The key of a sense whose id other words use too."""
    return f"{word.lemma}.{POS_LETTERS[word.pos]}.{id}"
