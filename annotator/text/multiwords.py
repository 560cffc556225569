"""Judge whether words that match a multiword are meant as one."""

from annotator.text import english
from annotator.text.linear import Linear, encode
from annotator.text.matching import Match, Matcher
from annotator.text.passage import Passage
from annotator.text.vocabulary import Vocabulary

_FAMILIAR = 20  # a tag count


def match_features(passage: Passage, match: Match) -> list[str]:
    first, last = match.places[0], match.places[-1]
    words = [passage.lower[at] for at in match.places]
    tags = " ".join([match.pos, *(passage.tags[at] for at in match.places)])
    frame = " ".join([match.pos, *(word if word in english.FUNCTION_WORDS else "_" for word in words)])
    before, after = passage.tag_at(first - 1), passage.tag_at(last + 1)
    capitals = "".join("X" if passage.forms[at][0].isupper() and at else "x" for at in match.places[-2:])
    return [
        f"{match.pos} {min(len(words), 4)}",
        f"{match.pos} {passage.tags[first]}",
        f"{match.pos} {passage.tags[last]}",
        f"{match.pos} {capitals} {'-' in match.lemma} {'-' in words}",
        tags,
        f"{tags} {before}",
        f"{tags} {after}",
        frame,
        f"{frame} {after}",
        f"{frame} {passage.word_at(last + 1)}",
        f"{match.pos} {words[0]}",
        f"{match.pos} {words[-1]}",
        f"{match.pos} {match.lemma}",
        f"{match.pos} {' '.join(words)}",
        f"{match.lemma} {tags}",
        f"{match.lemma} {before}",
        f"{match.lemma} {after}",
        f"{match.lemma} {passage.word_at(first - 1)}",
        f"{match.lemma} {passage.word_at(last + 1)}",
    ]


class Multiwords:
    def __init__(self, vocabulary: Vocabulary, model: Linear) -> None:
        self._vocabulary, self._model = vocabulary, model
        self._matcher = Matcher(vocabulary)

    def find(self, passages: list[Passage]) -> list[list[Match]]:
        """For each sentence, its multiwords. Of two that overlap, the longer or else the likelier stays."""
        matches = [
            [m for m in self._matcher.adjacent(p) if not self._is_literal(p, m)]
            + [*self._matcher.interrupted(p)]
            for p in passages
        ]
        rows = [
            match_features(p, match) for p, found in zip(passages, matches, strict=True) for match in found
        ]
        join = self._model.classes.index("join")
        scores = iter(self._model.scores(encode(rows))[:, join].tolist() if rows else ())
        chosen: list[list[Match]] = []
        for passage, found in zip(passages, matches, strict=True):
            scored = [(len(m.places), score, m) for m, score in zip(found, scores, strict=False) if score > 0]
            taken: set[int] = set()
            chosen.append([])
            for match in (*(m for *_, m in sorted(scored, reverse=True)), *self._matcher.split(passage)):
                if taken.isdisjoint(match.places):
                    taken.update(match.places)
                    chosen[-1].append(match)
        return chosen

    def _is_literal(self, passage: Passage, match: Match) -> bool:
        """Look-alikes that SemCor has too few of for the classifier to learn."""
        first, last = match.places[0], match.places[-1]
        words, tags = passage.lower[first : last + 1], passage.tags[first : last + 1]
        if all(tag == "NUM" for tag in tags) or (tags[0] == "ADP" and words[1:] in (["that"], ["it"])):
            return True
        if words[-1] == "to" and match.lemma in ("go_to", "used_to", "up_to"):  # going to rain, up to 40
            return passage.tag_at(last + 1) in ("VERB", "AUX", "ADV", "NUM", "SYM")
        if match.pos == "VERB" and passage.word_at(first - 1) in english.DETERMINERS and tags[0] != "VERB":
            return True
        if [word.form for word in passage.words[first : last + 1]] != words or "-" in words:
            return False
        if not self._vocabulary.entry(match.lemma).common:  # a white house
            return all(self._is_familiar(word) for word in words)
        is_place = match.pos == "NOUN" and words[1:3] in (["in", "the"], ["on", "the"], ["at", "the"])
        return is_place and self._is_familiar(words[0]) and self._is_familiar(words[-1])

    def _is_familiar(self, word: str) -> bool:
        entry = self._vocabulary.entry(word)
        return entry.usual.islower() and (
            word in english.FUNCTION_WORDS or sum(entry.counts.values()) > _FAMILIAR
        )
