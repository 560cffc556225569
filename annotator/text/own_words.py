"""Find words that the lexicon lacks in a document that is already analysed."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from annotator.corpus import Document, Word
from annotator.lexicon import Lexicon
from annotator.lexicon.morphology import regular_stems

_JOINT = re.compile(r"[\s_\-\u2010\u2011]+")
_LONGEST = 9  # tokens


def spellings(lexicon: Lexicon, document: Document, tokens: Sequence[int], pos: str) -> list[str]:
    """The lemmas of which these tokens may be a form, likeliest first. A verb inflects first, others last."""
    words = [document.text[slice(*document.tokens[at][:2])].lower().replace("’", "'") for at in tokens]
    head = 0 if pos == "VERB" else len(words) - 1
    form = words[head]
    stems = [document.tokens[tokens[head]].lemma, form, *lexicon.irregular.get((form, pos), ())]
    stems += regular_stems(form, pos)
    stems += (stem[:-1] for stem in regular_stems(form, pos) if pos != "NOUN" and stem[-1:] == stem[-2:-1])
    joined = ("_".join([*words[:head], stem, *words[head + 1 :]]) for stem in stems)
    return list(dict.fromkeys("_".join(j.replace("_-_", "-").replace("_'", "'").split()) for j in joined))


def anchor(word: Word) -> str:
    """Letters that any text with a regular form of the word holds."""
    parts = _JOINT.split(word.lemma)
    fixed = parts[1:] if word.pos == "VERB" else parts[:-1]
    return max(fixed, key=len) if fixed else parts[0][: max(2, len(parts[0]) - 2)]


def occurrences(
    lexicon: Lexicon, document: Document, words: Collection[Word]
) -> Iterator[tuple[tuple[int, ...], Word]]:
    """The longest match at each place, with or without hyphens. No two overlap."""
    text = document.text.lower()
    by_spelling = defaultdict(list)
    for word in words:
        if anchor(word) in text:
            by_spelling[_JOINT.sub("_", word.lemma)].append(word)
    initials = {spelling[0] for spelling in by_spelling}
    kinds = sorted({word.pos for found in by_spelling.values() for word in found})
    longest = min(2 * max((s.count("_") + s.count("'") for s in by_spelling), default=0) + 1, _LONGEST)
    for _, free, stop in document.sentences if by_spelling else ():
        for first in range(free, stop):
            token = document.tokens[first]
            if first < free or initials.isdisjoint((document.text[token.start].lower(), token.lemma[:1])):
                continue
            runs = (tuple(range(first, end)) for end in range(min(first + longest, stop), first, -1))
            matches = (
                (run, word)
                for run in runs
                for pos in sorted(kinds, key=lambda pos: pos != token.pos)
                for spelling in spellings(lexicon, document, run, pos)
                for word in by_spelling.get(_JOINT.sub("_", spelling), ())
                if word.pos == pos
            )
            if match := next(matches, None):
                free = match[0][-1] + 1
                yield match


def claims(
    lexicon: Lexicon, document: Document, words: Collection[Word]
) -> Iterator[tuple[tuple[int, ...], Word, set[int]]]:
    """The occurrences that should be targets and are not, each with the places of the targets in its way.

    It replaces only shorter targets that lie within it: a new verb “to table” leaves the nouns alone.
    """
    places = {token: place for place, target in enumerate(document.targets) for token in target.tokens}
    for tokens, word in occurrences(lexicon, document, words):
        in_way = {places[token] for token in tokens if token in places}
        if all(set(document.targets[place].tokens) < set(tokens) for place in in_way):
            yield tokens, word, in_way
