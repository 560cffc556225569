"""Targets for an English lexicon that cannot guide the analysis itself, such as a glossary.

The tagger needs ordinary words too, with their irregular forms and tag counts. So WordNet 3.0 analyses
the text, and the targets are then chosen anew among the lexicon's words.
"""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from annotator.corpus import CONTENT_POS, Token
from annotator.errors import NoLexiconError
from annotator.lexicon import Lexicon, open_lexicon
from annotator.lexicon.morphology import regular_stems
from annotator.text import english
from annotator.text.lemmas import ELSEWHERE
from annotator.text.matching import Match, Matcher
from annotator.text.names import Kind
from annotator.text.passage import Passage
from annotator.text.vocabulary import CACHE_SIZE, Entry, Vocabulary
from annotator.text.words import plain, split_words

_UNUSUAL = re.compile(r"[^a-z0-9_.' A-Z-]|'[_ ]")  # in a lemma


def guide_for(lexicon: Lexicon) -> Lexicon:
    """The lexicon that tells the analysis what words can be."""
    if lexicon.is_general and lexicon.irregular and lexicon.sense_count.any():
        return lexicon
    try:
        return open_lexicon()
    except NoLexiconError as error:
        raise NoLexiconError(
            f"to find the words of {lexicon.title} in raw text takes WordNet. {error}"
        ) from error


class _Inflected(Vocabulary):
    """It has the lexicon's multiwords, and every lemma that a part of one may have."""

    def __init__(self, lexicon: Lexicon, guide: Vocabulary) -> None:
        super().__init__(lexicon)
        self._guide = guide
        words = (word.rsplit(" ", 1) for word in self._sorted if _UNUSUAL.search(word))
        self._unusual = {(self._as_read(lemma), pos): lemma for lemma, pos in words}
        self._sorted = sorted([*self._sorted, *map(" ".join, self._unusual)])

    def _as_read(self, lemma: str) -> str:
        """A text's words have no accents, and its signs are words of their own: café, P/E ratio."""
        words = split_words(lemma.replace("_", " "), self._guide)
        return "_".join(word.form for word in words).replace("_'s", "'s")

    def as_listed(self, lemma: str, pos: str) -> str:
        return lemma if self.lexicon.candidates(lemma, pos) else self._unusual.get((lemma, pos), lemma)

    def _entry(self, form: str) -> Entry:
        entry = self._guide.entry(form)
        lemmas = {}
        for pos in CONTENT_POS:
            stems = regular_stems(form, pos) if pos not in entry.lemmas else []
            stems += [stem[:-1] for stem in stems if pos != "NOUN" and stem[-1:] == stem[-2:-1]]
            lemmas[pos] = [
                *self._lemmas(form, pos),
                *[form] * ((form, pos) in self._unusual),
                *entry.lemmas.get(pos, ()),
                *stems,
            ]
        return entry._replace(lemmas=lemmas)


class Terms:
    def __init__(self, lexicon: Lexicon, guide: Vocabulary) -> None:
        self._lexicon, self._guide, self._vocabulary = lexicon, guide, _Inflected(lexicon, guide)
        self._matcher = Matcher(self._vocabulary)
        self._listed = lru_cache(CACHE_SIZE)(self._find_listed)

    def instead(
        self, passage: Passage, guided: list[Match], names: Mapping[int, Kind], tokens: list[Token]
    ) -> list[Match]:
        """In place of WordNet's targets. The sentence's tokens, last in `tokens`, get their lemmas."""
        found = [m for m in self._matcher.adjacent(passage) if m in guided or self._is_meant(passage, m)]
        found += [*self._matcher.interrupted(passage), *self._matcher.split(passage)]
        matches, taken = [], set[int]()
        for match in sorted(found, key=lambda m: (-len(m.places), m.pos != passage.tags[m.places[0]], m)):
            if taken.isdisjoint(match.places):
                taken.update(match.places)
                matches.append(match._replace(lemma=self._vocabulary.as_listed(match.lemma, match.pos)))
        alone = {match.places[0]: match for match in guided if len(match.places) == 1}
        for at, word in enumerate(passage.lower):
            if at in taken or not self._listed(word):
                continue
            if single := next(self._readings(passage, at, alone.get(at), names.get(at)), None):
                matches.append(single)
                index = at - len(passage.lower)
                pos = "PROPN" if (tokens[index].pos, single.pos) == ("PROPN", "NOUN") else single.pos
                tokens[index] = tokens[index]._replace(lemma=single.lemma, pos=pos)
        return matches

    def _find_listed(self, form: str) -> dict[str, list[str]]:
        as_listed = self._vocabulary.as_listed
        listed = {
            pos: [spelt for lemma in lemmas if self._lexicon.candidates(spelt := as_listed(lemma, pos), pos)]
            for pos, lemmas in self._vocabulary.entry(form).lemmas.items()
        }
        return {pos: lemmas for pos, lemmas in listed.items() if lemmas}

    def _is_meant(self, passage: Passage, match: Match) -> bool:
        """A glossary's nouns are terms wherever they occur. WordNet's verdict on its other phrases stands."""
        if match.pos == "NOUN" and not self._lexicon.is_general:
            return passage.tags[match.places[-1]] != "VERB" or passage.lower[match.places[-1]].endswith("ing")
        is_possible = match.pos != "VERB" or passage.tags[match.places[0]] == "VERB"
        return is_possible and not self._guide.lexicon.candidates(match.lemma, match.pos)

    def _readings(
        self, passage: Passage, at: int, guided: Match | None, name: Kind | None
    ) -> Iterator[Match]:
        """The tag is trusted if WordNet knows the word as such: a glossary's noun “bank” is not the verb."""
        word, tag, entry = passage.lower[at], passage.tags[at], self._guide.entry(passage.lower[at])
        if guided and self._lexicon.is_general and self._lexicon.candidates(guided.lemma, guided.pos):
            yield guided
        is_capital = not passage.words[at].form.islower()
        kinds = ELSEWHERE.get(tag, ("NOUN",) if passage.forms[at].isupper() else ())
        if not entry.lemmas and not entry.common:
            kinds = (*kinds, *CONTENT_POS)
        if guided or (kinds and kinds[0] in entry.lemmas):
            kinds = tuple(dict.fromkeys([*kinds[:1], *([guided.pos] if guided else [])]))
        for pos in kinds:
            for lemma in self._listed(word).get(pos, ()):
                if pos == "VERB" and guided and guided.pos == pos and plain(lemma) != guided.lemma:
                    continue  # “found” is one of find and found
                forms = [self._lexicon.forms[sense] for sense in self._lexicon.candidates(lemma, pos)]
                is_known = entry.common or entry.person
                if is_capital and not all(map(str.islower, forms)) and not self._lexicon.is_general:
                    if word not in english.FUNCTION_WORDS or passage.words[at].form.isupper():
                        yield Match((at,), lemma, pos)
                elif not is_known or (
                    any(map(str.islower, forms))
                    and (guided or (name in (None, "words") and word not in english.FUNCTION_WORDS))
                ):
                    yield Match((at,), lemma, pos)
