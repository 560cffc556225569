"""A project's senses: the lexicon's, and the own senses that its annotators have added."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from annotator.corpus import CONTENT_POS, OwnSense, Word
from annotator.lexicon import Lexicon, Sense


class Inventory:
    """It numbers senses as the lexicon does, with the own ones after those. It never changes."""

    def __init__(self, lexicon: Lexicon, own: Iterable[OwnSense] = ()) -> None:
        self.lexicon = lexicon
        self.own = {len(lexicon.sense_word) + sense.id: sense for sense in own}
        self._found = {sense.key: number for number, sense in self.own.items()}
        added = defaultdict(list)
        for number, sense in self.own.items():
            if not sense.retired:
                added[sense.word].append(number)
        self.added: dict[Word, list[int]] = dict(added)

    def candidates(self, lemma: str, pos: str) -> Sequence[int]:
        given = self.lexicon.candidates(lemma, pos)
        added = self.added.get(Word.of(lemma, pos)) if self.added else None
        return [*given, *added] if added else given

    def has(self, lemma: str) -> bool:
        return any(self.candidates(lemma, pos) for pos in CONTENT_POS)

    def find(self, key: str) -> int | None:
        return self._found[key] if key in self._found else self.lexicon.find(key)

    def key(self, sense: int) -> str:
        return self.own[sense].key if sense in self.own else self.lexicon.keys.all[sense]

    def word(self, sense: int) -> Word:
        if sense in self.own:
            return self.own[sense].word
        return Word(*self.lexicon.words[self.lexicon.sense_word[sense]].rsplit(" ", 1))

    def sense(self, sense: int) -> Sense:
        """An own sense has the number 0."""
        if own := self.own.get(sense):
            return Sense(
                own.key, 0, 0, own.gloss, own.examples, [], "retired" if own.retired else "own sense"
            )
        return self.lexicon.sense(sense)

    def gloss(self, key: str) -> str:
        sense = self.find(key)
        return key if sense is None else self.sense(sense).gloss

    def is_own(self, key: str) -> bool:
        return key in self._found
