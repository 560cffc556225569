"""Look-ups in a compiled lexicon. Safe to share between threads."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from annotator.lexicon.morphology import regular_stems
from annotator.lexicon.store import Arrays, Strings, cached_arrays, pack_strings, read_arrays

DEFAULT = "wordnet-3.0"
SUFFIX = "-format-1"  # of a lexicon's folder: the format of the compiled arrays


class Sense(NamedTuple):
    key: str
    number: int
    tag_count: int
    gloss: str
    examples: list[str]
    synonyms: list[str]
    supersense: str


class Lexicon:
    """Words, senses and synsets, each numbered from 0.

    A word is a lemma with a part of speech. Its senses have consecutive numbers, first sense first.
    These numbers serve computation only: whatever is stored or exported names a sense by its key.
    It is pickled as the name of its folder.
    """

    def __init__(self, folder: Path, build: Callable[[], Arrays] | None = None) -> None:
        self.folder = folder
        self.id = folder.name.removesuffix(SUFFIX)  # what it is called on this machine
        arrays = cached_arrays(folder, build) if build else read_arrays(folder)
        self.name, self.edition = Strings(arrays["identity"]).all

        def optional(name: str, default: str = "") -> Strings:
            return Strings(arrays.get(name, pack_strings([default])))

        self.language = optional("language", "en")[0]  # BCP 47
        self.digest = optional("digest")[0]  # of its content, on any machine; the default one has none
        self.version = f"{self.edition} #{self.digest}".lstrip() if self.digest else self.edition
        self.copy = arrays.get("copy")  # of a small one, for projects to carry
        self.ilis = optional("ilis")  # each synset's place in the interlingual index

        self.words = Strings(arrays["words"])  # "interest_rate NOUN"
        self.word_start = arrays["word_start"]  # word w has the senses word_start[w]:word_start[w + 1]

        self.keys = Strings(arrays["keys"])
        self.forms = Strings(arrays["forms"])  # each sense's lemma with its capitals
        self.sense_word = arrays["sense_word"]
        self.sense_synset = arrays["sense_synset"]
        self.sense_count = arrays["sense_count"]  # times tagged in the inventory's own corpus

        self.synset_start = arrays["synset_start"]  # into synset_senses, as word_start
        self.synset_senses = arrays["synset_senses"]
        self.glosses = Strings(arrays["glosses"])
        self.foreign = arrays.get("foreign", np.zeros(self.synset_total, bool))  # glossed in another language
        self.examples = Strings(arrays["examples"])  # separated by tabs
        self.supersenses = Strings(arrays["supersenses"])
        self.relations = arrays["relations"]  # rows of synset, other synset, index into relation_kinds
        self.relation_kinds = Strings(arrays["relation_kinds"]).all

        self._irregular = Strings(arrays["irregular"])

    def __reduce__(self) -> tuple[type["Lexicon"], tuple[Path]]:
        return Lexicon, (self.folder,)

    @property
    def title(self) -> str:
        """For people. Projects record `name` and `version`, which ends in the digest."""
        return f"{self.name} {self.edition}".strip()

    @property
    def is_default(self) -> bool:
        """Whether it is Princeton's WordNet 3.0."""
        return self.id == DEFAULT

    @cached_property
    def is_english(self) -> bool:
        return self.language.partition("-")[0] == "en"

    @property
    def is_general(self) -> bool:
        """Whether it covers English at large, as the editions of WordNet do."""
        return self.is_english and len(self.sense_word) > 100_000 and len(self.relations) > 0

    @cached_property
    def has_glosses(self) -> bool:
        return self.glosses.size > self.synset_total

    @property
    def synset_total(self) -> int:
        return len(self.synset_start) - 1

    def word(self, lemma: str, pos: str) -> int | None:
        return self.words.index.get(f"{lemma.lower().replace(' ', '_')} {pos}")

    def candidates(self, lemma: str, pos: str) -> range:
        """The word's senses; none if the lexicon lacks it."""
        word = self.word(lemma, pos)
        return range(0) if word is None else range(self.word_start[word], self.word_start[word + 1])

    def find(self, key: str) -> int | None:
        """The sense that has this key."""
        return self.keys.index.get(key)

    def members(self, synset: int) -> NDArray[np.int32]:
        """Its senses."""
        return self.synset_senses[self.synset_start[synset] : self.synset_start[synset + 1]]

    def sense(self, index: int) -> Sense:
        synset = self.sense_synset[index]
        examples = self.examples[synset]
        return Sense(
            key=self.keys[index],
            number=int(index - self.word_start[self.sense_word[index]]) + 1,
            tag_count=int(self.sense_count[index]),
            gloss=self.glosses[synset] or self.keys[index],
            examples=examples.split("\t") if examples else [],
            synonyms=[
                self.forms[other].replace("_", " ") for other in self.members(synset) if other != index
            ],
            supersense=self.supersenses[synset],
        )

    @cached_property
    def irregular(self) -> dict[tuple[str, str], list[str]]:
        """The lemmas of each irregular form and part of speech."""
        return {(form, pos): lemmas for form, pos, *lemmas in map(str.split, self._irregular.all)}

    def lemmas(self, form: str, pos: str) -> list[str]:
        """The lexicon's lemmas of which `form`, in lower case, may be a form; itself first."""
        stems = self.irregular.get((form, pos)) or (regular_stems(form, pos) if self.is_english else [])
        return [lemma for lemma in dict.fromkeys([form, *stems]) if f"{lemma} {pos}" in self.words.index]

    def derived(self, name: str, build: Callable[[], Arrays]) -> Arrays:
        """Arrays computed from this lexicon once and kept beside it. Change `name` when `build` changes."""
        return cached_arrays(self.folder / name, build)
