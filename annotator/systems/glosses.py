"""The words of the lexicon's own glosses and examples, which bags and the graph are both made from."""

import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from annotator.corpus import CONTENT_POS
from annotator.lexicon import Lexicon
from annotator.progress import Progress, tracked

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_LONGEST = 3  # words in a multiword

# Many of these are also rare nouns: "in" is an inch, "or" is Oregon, "who" is an agency.
_FUNCTION_WORDS = (
    "a about after all also am an and another any are as at be because been before being between but by "
    "can could did do does e each eg especially etc for from g had has have having he her him his how i "
    "if in into is it its may me might more most much must my no not of off often on one or other our "
    "out over s shall she should so some someone something such t than that the their them then there "
    "these they this those through to too up us used usually very was we were what when where which "
    "while who whom whose why will with would you your"
)
_IGNORED = frozenset(_FUNCTION_WORDS.split())


class Mentions(NamedTuple):
    """One entry for each word written in a gloss or example, then one entry for each distinct form."""

    synsets: NDArray[np.int32]
    forms: NDArray[np.int32]
    in_example: NDArray[np.bool_]
    in_multiword: NDArray[np.bool_]  # the multiword has an entry of its own

    form_words: list[list[int]]  # the lexicon's words that the form may be, in any part of speech


def read_mentions(lexicon: Lexicon, progress: Progress) -> Mentions:
    forms = _Forms(lexicon)
    heads = {word.partition("_")[0] for word in lexicon.words.all if "_" in word} - forms.keys()
    rows: list[int] = []
    for synset in tracked(range(lexicon.synset_total), "Reading glosses", progress):
        gloss = "" if lexicon.foreign[synset] else lexicon.glosses.all[synset]
        for in_example, text in enumerate((gloss, lexicon.examples.all[synset])):
            written = _WORD.findall(text.lower())
            joined_to = 0
            for at, word in enumerate(written):
                if word in heads and at >= joined_to:
                    for stop in range(min(at + _LONGEST, len(written)), at + 1, -1):
                        if (form := forms["_".join(written[at:stop])]) >= 0:
                            rows += synset, form, in_example, False
                            joined_to = stop
                            break
                if (form := forms[word]) >= 0:
                    rows += synset, form, in_example, at < joined_to
    table = np.array(rows, np.int32).reshape(-1, 4)
    return Mentions(table[:, 0], table[:, 1], table[:, 2] > 0, table[:, 3] > 0, forms.words)


class _Forms(dict[str, int]):
    """Numbers the forms as they are met. A form that is no content word of the lexicon gets -1."""

    def __init__(self, lexicon: Lexicon) -> None:
        super().__init__(dict.fromkeys(_IGNORED if lexicon.is_english else (), -1))
        self.lexicon = lexicon
        self.words: list[list[int]] = []

    def __missing__(self, form: str) -> int:
        index = self.lexicon.words.index
        words = [index[f"{lemma} {pos}"] for pos in CONTENT_POS for lemma in self.lexicon.lemmas(form, pos)]
        self[form] = len(self.words) if words else -1
        if words:
            self.words.append(words)
        return self[form]
