"""What the formats that bring their own tokens and labels have in common."""

import re
from collections import Counter

from annotator.corpus import CONTENT_POS
from annotator.lexicon import Lexicon

LABELLED_BY = "labelled by"
"""In a document's metadata: whose labels an export holds, so that a system's never come back as gold."""

GOLD, ANNOTATOR, SYSTEM = "gold", "annotator ", "system "  # its values; a name follows the last two

_NOT_IN_KEY_FILES = re.compile(r'[\s,;|"]+')


class Ids:
    """The ids of one kind in a file, each different, and each fit for a key file."""

    def __init__(self) -> None:
        self._uses: Counter[str] = Counter()

    def __bool__(self) -> bool:
        return bool(self._uses)

    def new(self, given: str, default: str = "text") -> str:
        """A repeated one gets a number."""
        id = stem = _NOT_IN_KEY_FILES.sub("_", given.strip() or default)
        while id in self._uses:
            self._uses[stem] += 1
            id = f"{stem}-{self._uses[stem]}"
        self._uses[id] = 1
        return id


def lemma_of(form: str, pos: str, lexicon: Lexicon | None) -> str:
    """For a word that its file gives none: the commonest that it can be a form of."""
    form = form.lower()
    if not lexicon or pos not in CONTENT_POS:
        return form
    known = lexicon.lemmas(form, pos) or [form]
    if len(known) == 1:
        return known[0]
    return max(known, key=lambda lemma: int(lexicon.sense_count[lexicon.candidates(lemma, pos)].sum()))
