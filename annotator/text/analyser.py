"""Raw text to a `Document`."""

from annotator.corpus import Document, Sentence, Target, Token
from annotator.lexicon import Lexicon
from annotator.progress import Progress, part, silent
from annotator.text import english
from annotator.text.lemmas import Lemmatiser
from annotator.text.matching import Match
from annotator.text.models import Models
from annotator.text.multiwords import Multiwords
from annotator.text.names import Kind, Names
from annotator.text.passage import Passage, batches, read_passages
from annotator.text.tagger import Tagger
from annotator.text.terms import Terms, guide_for
from annotator.text.vocabulary import Vocabulary

_WHAT = "Analysing the text"
_NEVER_TARGETS = english.HONORIFICS | english.COMPANY_ENDINGS | english.ARTICLES | english.COORDINATORS


class Analyser:
    """Keep one for many documents: it remembers the words that it has looked up. Threads may share it."""

    def __init__(self, lexicon: Lexicon, models: Models | None = None) -> None:
        self._models = models = models or Models.load()
        self._vocabulary = vocabulary = Vocabulary(guide_for(lexicon))
        self._terms = None if vocabulary.lexicon is lexicon else Terms(lexicon, vocabulary)
        self._tagger = Tagger(vocabulary, models.draft, models.revision)
        self._multiwords = Multiwords(vocabulary, models.multiwords)
        self._lemmatiser = Lemmatiser(vocabulary, models.lemmas)

    def analyse(self, text: str, id: str, progress: Progress = silent) -> Document:
        document = Document(id, text, [], [], [])
        names = Names(self._vocabulary, self._models.names)
        for batch in batches(read_passages(text, self._vocabulary, part(progress, 0, 0.25, _WHAT))):
            progress(_WHAT, 0.25 + 0.75 * batch[0].words[0].start / len(text))
            self._tagger.tag(batch)
            for found in zip(batch, names.find(batch), self._multiwords.find(batch), strict=True):
                self._add_sentence(document, *found)
        return document

    def _add_sentence(
        self, document: Document, passage: Passage, names: dict[int, Kind], multiwords: list[Match]
    ) -> None:
        matches = [match for match in multiwords if self._is_meant(passage, match, names)]
        joined = {at for match in matches for at in match.places}
        first = len(document.tokens)
        for at, (word, tag) in enumerate(zip(passage.words, passage.tags, strict=True)):
            if names.get(at) == "person":
                lemma, pos, tag = passage.lower[at], None, "PROPN" if word.form[0].isalpha() else tag
            else:
                lemma, pos = self._lemmatiser.lemma(passage, at)
            if pos and at not in joined and self._is_word(passage, at, lemma, names):
                matches.append(Match((at,), lemma, pos))
                is_proper = tag == "PROPN" and (at or not self._vocabulary.entry(lemma).usual.islower())
                tag = "PROPN" if is_proper and pos == "NOUN" else pos
            document.tokens.append(Token(word.start, word.end, lemma, tag))
        if self._terms:
            matches = self._terms.instead(passage, matches, names, document.tokens)
        id = f"{document.id}.s{len(document.sentences):03}"
        document.sentences.append(Sentence(id, first, len(document.tokens)))
        for number, (places, lemma, pos) in enumerate(sorted(matches)):
            document.targets.append(
                Target(f"{id}.t{number:03}", tuple([first + p for p in places]), lemma, pos)
            )

    def _is_meant(self, passage: Passage, match: Match, names: dict[int, Kind]) -> bool:
        """A multiword may hold a person's name (Parkinson's disease), but not be one."""
        if all(names.get(at) == "person" or passage.lower[at] == "and" for at in match.places):
            return False
        entry = self._vocabulary.entry(match.lemma)
        return entry.common or entry.proper

    def _is_word(self, passage: Passage, at: int, lemma: str, names: dict[int, Kind]) -> bool:
        """Whether the lexicon's senses can be meant: not in prefixes, <tags>, most acronyms or names."""
        word = passage.lower[at].rstrip(".")
        if len(word) < 2 or word in _NEVER_TARGETS:
            return False
        if word in english.PREFIXES and passage.word_at(at + 1) == "-":
            return False
        if passage.word_at(at - 1) in ("<", "&lt;", "/") and passage.word_at(at + 1) in (">", "&gt;"):
            return False
        entry = self._vocabulary.entry(lemma)
        if not (entry.proper or (entry.common and not passage.forms[at].isupper())):
            return False
        kind = names.get(at, "words")
        if kind == "other":
            is_head = at - 1 in names and at + 1 not in names and any(entry.counts.values())
            return entry.proper or is_head
        return kind == "words"
