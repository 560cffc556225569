"""Lines of a concordance: where they come from, their contexts, and how they are filtered and sorted."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from annotator.corpus import Word
from annotator.errors import AnnotatorError
from annotator.progress import Progress, silent, tracked
from annotator.project.advice import Advice
from annotator.project.census import Census
from annotator.project.decisions import Decision, Method
from annotator.project.documents import Texts
from annotator.systems.ragged import Floats, Ints
from annotator.wording import one_line

MOST_MATCHES = 200_000  # of a string
NEAR = 80  # characters on either side, which the text filter searches

_ENCLOSED = 4  # targets that a split multiword may have inside it
_WORD = re.compile(r"\w+")
_PARTS = re.compile(r"[_-]")


class Sort(StrEnum):
    READING = "Reading order"
    LEFT = "Left context"
    RIGHT = "Right context"
    SENSE = "Sense"
    CONFIDENCE = "Confidence"
    LIKENESS = "Likeness to this line"


class State(StrEnum):
    ANY = "Any state"
    UNDECIDED = "Undecided"
    DECIDED = "Decided"
    CORRECTED = "Corrected"
    FLAGGED = "Flagged"
    NOTED = "With a note"
    BULK = "In bulk"

    def holds(self, decision: Decision | None) -> bool:
        if decision is None:
            return self in (State.ANY, State.UNDECIDED)
        return {
            State.UNDECIDED: False,
            State.CORRECTED: decision.method == Method.CORRECTED and not decision.flag,
            State.FLAGGED: bool(decision.flag),
            State.NOTED: bool(decision.note),
            State.BULK: decision.method == Method.BULK,
        }.get(self, True)


@dataclass(frozen=True)
class View:
    sort: Sort = Sort.READING
    like: int = 0  # the target that likeness is to
    grouped: bool = False  # by suggested sense
    documents: Collection[int] | None = None
    state: State = State.ANY
    text: str = ""


class Places(NamedTuple):
    """A line may be on no target, which is then 0."""

    documents: Ints
    spans: Ints
    targets: Ints

    @classmethod
    def of(cls, census: Census, targets: Ints) -> "Places":
        return cls(census.documents[targets], census.spans[targets], targets)


def relatives(census: Census, word: Word) -> list[Word]:
    """The project's other words that it may be hiding in: another part of speech, or a multiword."""
    parts = f"_{_PARTS.sub('_', word.lemma)}_"
    return [
        other
        for other in census.words
        if word.lemma[:2] in other.lemma and other != word and parts in f"_{_PARTS.sub('_', other.lemma)}_"
    ]


def search(texts: dict[int, str], string: str, progress: Progress = silent) -> tuple[Ints, Ints]:
    """The documents and spans of whole words that match, in any case. A star stands for any letters."""
    words = [
        re.escape(word).replace(r"\*", r"\w*").replace("'", "['’]")
        for word in re.sub(r"\*+", "*", string).split()
    ]
    if not string.strip("* \t"):
        raise AnnotatorError("type a word or phrase to look for.")
    before, after = (
        r"(?<!\w)" * bool(re.match(r"[\w*]", string.strip())),
        r"(?!\w)" * bool(re.search(r"[\w*]$", string.strip())),
    )
    pattern = re.compile(before + r"\s+".join(words) + after, re.IGNORECASE)
    letters = max(re.split(r"[\s*']", string.lower()), key=len)
    found: list[tuple[int, int, int]] = []
    for id, text in tracked(list(texts.items()), "Searching", progress):
        if letters in text.lower():
            found += ((id, *match.span()) for match in pattern.finditer(text))
        if len(found) > MOST_MATCHES:
            raise AnnotatorError(f"“{string}” occurs over {MOST_MATCHES:,} times. Look for something longer.")
    table = np.array(found, np.int64).reshape(-1, 3)
    return table[:, 0], table[:, 1:]


def on_targets(census: Census, documents: Ints, spans: Ints, texts: Texts) -> Places:
    """Each span with the target that it starts in, if any. The gap in a split multiword is not part of it."""
    among = np.flatnonzero((census.words_of > 0) & np.isin(census.documents, documents))
    targets = np.append(0, census.in_order(among))
    before = np.searchsorted(_keys(census, targets), _key(documents, spans), "right") - 1
    found = targets[before]
    for line in np.flatnonzero(_keys(census, found) != _key(documents, spans)).tolist():
        id, start = int(documents[line]), int(spans[line, 0])
        word, found[line] = _WORD.match(texts[id], start), 0
        for target in targets[max(0, before[line] - _ENCLOSED) : before[line] + 1].tolist():
            if word and census.documents[target] == id and start < (stop := census.spans[target, 1]):
                is_part = word.end() >= stop or word[0].lower() in _PARTS.split(census.word(target).lemma)
                found[line] = target if is_part else found[line]
    return Places(documents, spans, found)


def _key(documents: Ints, spans: Ints) -> Ints:
    """It rises in reading order."""
    return documents.astype(np.int64) << 32 | spans[:, 0]


def _keys(census: Census, targets: Ints) -> Ints:
    return _key(census.documents[targets], census.spans[targets])


class Lines:
    """A text is read when one of its lines is first looked at."""

    def __init__(self, places: Places, texts: Texts) -> None:
        self.places, self._texts = places, texts

    def follow_edits(self, census: Census, word: Word | None) -> None:
        """Each line stays, on whatever target is there now: one of `word`, if a multiword was split."""
        documents, spans, _ = self.places
        targets = on_targets(census, documents, spans, self._texts).targets
        if word and len(own := census.targets([word])):
            following = own[np.searchsorted(_keys(census, own), _key(documents, spans)) % len(own)]
            is_inside = (
                (census.documents[following] == documents)
                & (spans[:, 0] <= census.spans[following, 0])
                & (census.spans[following, 0] < spans[:, 1])
            )
            targets = np.where(is_inside, following, targets)
            spans = np.where(targets[:, None] > 0, census.spans[targets], spans)
        self.places = Places(documents, spans, targets)

    def __len__(self) -> int:
        return len(self.places.targets)

    def context(self, line: int, reach: int) -> tuple[str, str, str]:
        """What stands before the line's words, those, and what follows, with white space as single spaces."""
        text, (start, stop) = self._texts[int(self.places.documents[line])], self.places.spans[line].tolist()
        before, words, after = (
            text[max(0, start - reach) : start],
            text[start:stop],
            text[stop : stop + reach],
        )
        return one_line(before), one_line(words), one_line(after)

    def arrange(self, view: View, census: Census, advice: Advice | None) -> Ints:
        """The lines to show, in order. Without `advice`, nothing that a system says has any effect."""
        lines, targets = np.arange(len(self)), self.places.targets
        if view.documents is not None:
            lines = lines[np.isin(self.places.documents, list(view.documents))]
        if view.state != State.ANY:
            lines = lines[
                np.array([view.state.holds(mine) for mine in _mine(census, targets[lines])], np.bool_)
            ]
        if view.text or view.sort in (Sort.LEFT, Sort.RIGHT):
            self._texts.of(np.unique(self.places.documents[lines]).tolist())
        if wanted := " ".join(view.text.casefold().split()):
            near = ("".join(self.context(line, NEAR)).casefold() for line in lines.tolist())
            lines = lines[np.array([wanted in text for text in near], np.bool_)]
        lines = lines[np.argsort(self._ranks(view, lines, census, advice), kind="stable")]
        if view.grouped and advice:
            _, groups, sizes = np.unique(
                advice.suggested(targets[lines])[0], return_inverse=True, return_counts=True
            )
            lines = lines[np.lexsort((groups, -sizes[groups]))]
        return lines

    def _ranks(self, view: View, lines: Ints, census: Census, advice: Advice | None) -> Ints | Floats:
        targets = self.places.targets[lines]
        if view.sort in (Sort.LEFT, Sort.RIGHT):
            spans = zip(
                self.places.documents[lines].tolist(), *self.places.spans[lines].T.tolist(), strict=True
            )
            if view.sort == Sort.LEFT:
                keys = [
                    _WORD.findall(self._texts[id][max(0, at - 50) : at].lower())[::-1] for id, at, _ in spans
                ]
            else:
                keys = [_WORD.findall(self._texts[id][at : at + 50].lower()) for id, _, at in spans]
            return np.argsort(sorted(range(len(keys)), key=keys.__getitem__))
        if view.sort == Sort.SENSE:
            last, find = np.iinfo(np.int32).max, census.project.inventory.find
            senses = advice.suggested(targets)[0] if advice else np.full(len(lines), -1)
            for at, mine in enumerate(_mine(census, targets)):
                if mine:
                    senses[at] = last - 1 if mine.flag or (sense := find(mine.senses[0])) is None else sense
            return np.where(senses < 0, last, senses)
        if view.sort == Sort.CONFIDENCE and advice:
            return advice.suggested(targets)[1]
        if view.sort == Sort.LIKENESS and advice:
            return np.where(targets == view.like, -2, -advice.likeness(view.like, targets))
        return lines


def _mine(census: Census, targets: Ints) -> Iterable[Decision | None]:
    return (census.standing.of(target).get(census.who.id) for target in targets.tolist())
