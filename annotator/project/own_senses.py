"""Adding, editing, merging and retiring own senses. Each verb gives a step, for the caller to record."""

import re
import secrets
from typing import NamedTuple

from sqlalchemy import insert

from annotator.corpus import OwnSense, Word
from annotator.errors import AnnotatorError
from annotator.progress import Progress, silent, tracked
from annotator.project import targets
from annotator.project.decisions import Step, decisions_in, decisions_naming
from annotator.project.documents import Texts, list_documents, load_document
from annotator.project.edits import Edit
from annotator.project.file import Project
from annotator.project.tables import own_sense
from annotator.text.own_words import anchor, claims

_KINDS = {"NOUN": "1:03", "VERB": "2:42", "ADJ": "3:00", "ADV": "4:02"}  # with the most general file of each
_LEMMA = re.compile(r"(?=.*\w)[\w'./&+-]+( [\w'./&+-]+)*")


class Entry(NamedTuple):
    """What a person writes about a sense."""

    gloss: str
    examples: list[str]
    hypernym: str | None  # a key

    def checked(self, project: Project, key: str = "") -> "Entry":
        inventory, above = project.inventory, self.hypernym
        if not self.gloss.strip():
            raise AnnotatorError("give a gloss: the suggestions for this sense are made from it.")
        while above:
            if above == key:
                raise AnnotatorError("a sense cannot be a kind of itself. Choose another hypernym.")
            if (sense := inventory.find(above)) is None:
                raise AnnotatorError(f"no sense has the key {above}.")
            above = inventory.own[sense].hypernym if sense in inventory.own else None
        examples = [" ".join(example.split()) for example in self.examples if example.strip()]
        return Entry(" ".join(self.gloss.split()), examples, self.hypernym)


class Added(NamedTuple):
    step: Step
    key: str
    targets: int  # made of a new word's occurrences
    passed_over: int  # occurrences left alone, because a word in them is decided


def checked_lemma(lemma: str) -> str:
    lemma = " ".join(lemma.replace("_", " ").replace("’", "'").split())
    if not _LEMMA.fullmatch(lemma):
        raise AnnotatorError("write the word in letters, digits, hyphens and spaces, as a dictionary would.")
    return lemma


def add(project: Project, lemma: str, pos: str, entry: Entry, progress: Progress = silent) -> Added:
    """The key has WordNet's shape. Its 64 random bits stand where only a satellite has a head word."""
    lemma, entry = checked_lemma(lemma), entry.checked(project)
    word = Word.of(lemma, pos)
    key = f"{word.lemma}%{_KINDS[pos]}:99:own{secrets.token_hex(8)}:00"
    with project.writing() as db:
        row = {"key": key, "lemma": lemma, "pos": pos, "retired": True, **entry._asdict()}
        id = db.execute(insert(own_sense), row).lastrowid
    step, made, passed = Step([], [Edit.of(own_sense, id, retired=False)]), 0, 0
    if project.inventory.candidates(*word):
        return Added(step, key, 0, 0)
    letters, ids = (
        anchor(word),
        [info.id for removed in (False, True) for info in list_documents(project, removed=removed)],
    )
    holding = [id for id, text in Texts(project).of(ids).items() if letters in text.lower()]
    for document_id in tracked(holding, f"Finding “{lemma}”", progress):
        stored = load_document(project, document_id)
        found = list(claims(project.lexicon, stored.document, [word]))
        decided = decisions_in(project, document_id, stored.target_ids) if found else {}
        free = [
            (t, word) for t, _, in_way in found if not any(stored.target_ids[p] in decided for p in in_way)
        ]
        if free:
            step.edits.extend(targets.reshape(project, stored, free).edits)
        made, passed = made + len(free), passed + len(found) - len(free)
    return Added(step, key, made, passed)


def change(project: Project, sense: OwnSense, entry: Entry) -> Step:
    return Step([], [Edit.of(own_sense, sense.id, **entry.checked(project, sense.key)._asdict())])


def retire(sense: OwnSense, retired: bool = True, into: str | None = None) -> Step:
    return Step([], [Edit.of(own_sense, sense.id, retired=retired, merged_into=into)])


def merge(project: Project, sense: OwnSense, into: str) -> Step:
    """Everyone's decisions for the sense go to another of the same word, and the sense is retired."""
    inventory = project.inventory
    if into == sense.key or inventory.find(into) not in inventory.candidates(*sense.word):
        raise AnnotatorError(f"choose another sense of “{sense.lemma}” to merge it into.")
    changes = [
        change._replace(decision=change.decision._replace(senses=tuple(senses)))
        for change in decisions_naming(project, sense.key)
        for senses in [dict.fromkeys(into if key == sense.key else key for key in change.decision.senses)]
    ]
    return Step(changes, []) + retire(sense, into=into)
