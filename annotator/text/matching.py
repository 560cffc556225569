"""Find the words of a sentence that could be one of the lexicon's multiwords, adjacent or not."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from annotator.text import english
from annotator.text.passage import Passage
from annotator.text.vocabulary import CACHE_SIZE, Vocabulary

_JOINTS = re.compile(r"[_-]+|(?<=.)(?='s(?:_|$))")
_OBJECT = re.compile(r"(PRON|DET) |((DET|PRON) )?(NUM )?(ADJ )?((NOUN|PROPN) (PART )?){0,2}(NOUN|PROPN) ")
_LONGEST_OBJECT = 4
_ASIDE = re.compile(r"(ADV ){1,2}(ADP|ADV|ADJ|PART) |(DET )?((ADV )?ADJ ){0,2}NOUN ")  # and the word after it
_LONGEST_ASIDE = 3
_TIME = re.compile(
    r"(yesterday|today|tomorrow|last|next|every) .*|(this|that|the (next|same|following|other)) "
    r"(morning|afternoon|evening|night|day|week|month|year) .*"
)
_IDIOM_OPENERS = frozenset(["into", "for", "to"])
_AFTER_OBJECT = english.PARTICLES | english.WEAK_PARTICLES | _IDIOM_OPENERS
_PHRASE_OPENERS = ("DET", "PRON", "NUM", "ADJ", "NOUN", "PROPN", "SYM")


class Match(NamedTuple):
    places: tuple[int, ...]  # in the sentence
    lemma: str
    pos: str


@dataclass(slots=True)
class _Node:
    """In a tree of the multiwords that share a first word."""

    following: dict[str, "_Node"] = field(default_factory=dict)
    lemmas: dict[str, str] = field(default_factory=dict)  # those that end here, by part of speech


class _Reading(NamedTuple):
    parts: list[str]
    pos: str  # what the multiword must be for the word to be inflected like this; empty if it is not


class Matcher:
    """Finds every run of words that could be a multiword."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._tree = lru_cache(CACHE_SIZE)(self._grow)
        self._readings = lru_cache(CACHE_SIZE)(self._read)
        self._roots = lru_cache(CACHE_SIZE)(self._find_roots)

    def _grow(self, first: str) -> _Node:
        root = _Node()
        for joint in "_-'":
            for lemma, pos in self._vocabulary.starting(first + joint):
                node = root
                for part in _JOINTS.split(lemma)[1:]:
                    node = node.following.setdefault(part, _Node())
                node.lemmas[pos] = lemma
        return root

    def _read(self, word: str) -> list[_Reading]:
        lemmas = self._vocabulary.entry(word).lemmas
        readings = [_Reading(word.split("-"), "")]
        for pos in ("NOUN", "VERB"):
            readings += (_Reading([lemma], pos) for lemma in lemmas.get(pos, ()) if lemma != word)
        if not lemmas and word.endswith("s"):
            readings.append(_Reading([word[:-1]], "NOUN"))
        if word.endswith(".") and len(word) > 1:
            readings.append(_Reading([word[:-1]], ""))
        if word in english.POSSESSIVES:
            readings.append(_Reading(["one", "'s"], ""))
        if word in english.REFLEXIVES:
            readings.append(_Reading(["oneself"], ""))
        return readings

    def _find_roots(self, word: str) -> list[tuple[_Node, str]]:
        nodes = ((_descend(self._tree(parts[0]), parts[1:]), pos) for parts, pos in self._readings(word))
        return [(node, pos) for node, pos in nodes if node and node.following and word[0].isalnum()]

    def adjacent(self, passage: Passage) -> Iterator[Match]:
        lower = passage.lower
        for first, word in enumerate(lower):
            paths, at = self._roots(word), first + 1
            while paths and at < len(lower):
                if lower[at] != "-" or passage.words[at].start != passage.words[at - 1].end:
                    paths = [
                        (child, needed or pos)
                        for parts, pos in self._readings(lower[at])
                        for node, needed in paths
                        if parts[0] in node.following and pos != "VERB" and not (needed and pos)
                        if (child := _descend(node, parts))
                    ]
                    for node, needed in paths:
                        for pos, lemma in node.lemmas.items():
                            if needed in ("", pos):
                                yield Match(tuple(range(first, at + 1)), lemma, pos)
                at += 1

    def split(self, passage: Passage) -> Iterator[Match]:
        """Verbs with a short object inside them: looked the word up, took it into account."""
        lower, tags = passage.lower, passage.tags
        for verb, tag in enumerate(tags):
            if tag != "VERB" or lower[verb] in english.BE:
                continue
            for at in range(verb + 2, min(verb + 2 + _LONGEST_OBJECT, len(lower))):
                if lower[at] not in _AFTER_OBJECT or not _OBJECT.fullmatch(
                    " ".join(tags[verb + 1 : at]) + " "
                ):
                    continue
                length = 1 if _stands_alone(passage, at) else 2
                if length == 2 and (
                    lower[at] not in _IDIOM_OPENERS or passage.tag_at(at + 1) in ("", "PRON")
                ):
                    continue
                for root, _ in self._roots(lower[verb]):
                    node = _descend(root, lower[at : at + length])
                    if node and "VERB" in node.lemmas:
                        yield Match((verb, *range(at, at + length)), node.lemmas["VERB"], "VERB")

    def interrupted(self, passage: Passage) -> Iterator[Match]:
        """Verbs with an adverb or a noun's modifiers inside them: went badly wrong, took a deep breath."""
        lower, tags = passage.lower, passage.tags
        for verb, tag in enumerate(tags):
            if tag != "VERB" or lower[verb] in english.BE | english.HAVE:
                continue
            for root, _ in self._roots(lower[verb]):
                start, node = verb + 1, root
                if passage.word_at(start) in english.ARTICLES and "a" in root.following:
                    start, node = start + 1, root.following["a"]
                for at in range(start + 1, min(start + 1 + _LONGEST_ASIDE, len(lower))):
                    if lower[at] in node.following and _is_aside(passage, start, at):
                        for stop in range(at + 1, min(at + 3, len(lower)) + 1):
                            if (end := _descend(node, lower[at:stop])) and "VERB" in end.lemmas:
                                yield Match(
                                    (*range(verb, start), *range(at, stop)), end.lemmas["VERB"], "VERB"
                                )


def _is_aside(passage: Passage, first: int, stop: int) -> bool:
    """Not a particle or “the”: “came back to” is not “come to”, nor “took the place” “take place”."""
    words = passage.lower[first:stop]
    if not _AFTER_OBJECT.isdisjoint(words) or (words[0] in english.DETERMINERS - {"any", "some"}):
        return False
    return bool(_ASIDE.fullmatch(" ".join(passage.tags[first : stop + 1]) + " "))


def _descend(node: _Node, parts: list[str]) -> _Node | None:
    for part in parts:
        if part not in node.following:
            return None
        node = node.following[part]
    return node


def _stands_alone(passage: Passage, at: int) -> bool:
    """Whether a particle is one, and not a preposition with an object of its own."""
    word, following, tag = passage.lower[at], passage.word_at(at + 1), passage.tag_at(at + 1)
    if word in english.WEAK_PARTICLES:
        return tag in ("", "CCONJ", "SCONJ", "ADP") or following in (".", ",", ";", "!", "?")
    if following == "-" or (word, following) == ("out", "of"):
        return False
    if word in ("up", "down", "off", "out") and tag in _PHRASE_OPENERS:
        return bool(_TIME.fullmatch(" ".join(passage.lower[at + 1 : at + 4]) + " "))
    return word in english.PARTICLES
