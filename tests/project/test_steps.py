"""Random decisions, edits, undo, redo and restarts, against a model that keeps a copy of every state."""

import shutil
from copy import deepcopy

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from annotator.corpus import Word
from annotator.formats.headwords import Headword
from annotator.project import own_senses, shelving, targets
from annotator.project.annotators import enrol
from annotator.project.checking import check
from annotator.project.decisions import NO_SENSE, UNSURE, WITHDRAWAL, Change, Decision, decisions_in, record
from annotator.project.documents import list_documents, load_targets
from annotator.project.file import Project
from annotator.project.scope import load_scope, set_headwords
from annotator.project.standing import Standing
from annotator.project.undoing import can_undo_and_redo, redo, undo
from tests.samples import MONEY_BANK, RIVER_BANK

DOCUMENT_OF = {1: 1, 2: 1, 3: 1, 4: 2, 5: 2}
TARGETS = st.sampled_from(list(DOCUMENT_OF))
DECISIONS = st.sampled_from(
    [
        Decision((MONEY_BANK,), "blind"),
        Decision((MONEY_BANK,), "blind", note="a note"),
        Decision((RIVER_BANK, MONEY_BANK), "corrected", None, "", "ppr", RIVER_BANK, 0.5, True),
        Decision((), "blind", NO_SENSE),
        Decision((), "blind", UNSURE),
        WITHDRAWAL,
    ]
)


def observed(project, who):
    words = {id: each.word for document in (1, 2) for id, each in load_targets(project, document).items()}
    found = decisions_in(project, 1, [1, 2, 3]) | decisions_in(project, 2, [4, 5])
    return {
        "decisions": {id: by[who.id] for id, by in found.items() if who.id in by},
        "words": words,
        "collections": {info.id: info.collection for info in list_documents(project)},
        "own": [sense.gloss for sense in project.inventory.own.values() if not sense.retired],
        "headwords": load_scope(project).entries,
    }


class Work(RuleBasedStateMachine):
    """Ann does anything. Bo only flags target 4, which she never edits, and neither disturbs the other."""

    def __init__(self, start):
        super().__init__()
        self.project = Project(shutil.copy(start.path, start.path.with_name("copy.senses")), start.lexicon)
        self.ann, self.bo = enrol(self.project, "Ann"), enrol(self.project, "Bo")
        self.past = {who: [observed(self.project, who)] for who in (self.ann, self.bo)}
        self.future = {who: [] for who in self.past}
        self.followed, self.log = Standing(), []

    @property
    def now(self):
        return self.past[self.ann][-1]

    def step(self, changes, edits, who=None):
        """Returns the model's next state, to be changed to match."""
        who = who or self.ann
        record(self.project, who, changes, edits)
        self.past[who].append(deepcopy(self.past[who][-1]))
        self.future[who] = []
        return self.past[who][-1]

    @rule(chosen=st.dictionaries(TARGETS, DECISIONS, min_size=1), is_bo=st.booleans())
    def decide(self, chosen, is_bo):
        who = self.bo if is_bo else self.ann
        chosen = {
            id: made for id, made in chosen.items() if id in self.now["words"] and (id == 4 or not is_bo)
        }
        state = self.step([Change(DOCUMENT_OF[id], id, who.id, made) for id, made in chosen.items()], [], who)
        state["decisions"] = {id: d for id, d in (state["decisions"] | chosen).items() if d != WITHDRAWAL}

    @rule(id=TARGETS.filter(lambda id: id != 4), word=st.sampled_from([None, "bank", "money"]))
    def edit_or_remove_target(self, id, word):
        if id not in self.now["words"]:
            return
        if word:
            step = targets.change_word(self.project, DOCUMENT_OF[id], id, Word(word, "NOUN"))
        else:
            step = targets.remove(self.project, DOCUMENT_OF[id], [id])
        state = self.step(step.changes, step.edits)
        state["words"] = {at: w for at, w in (state["words"] | {id: (word, "NOUN")}).items() if w[0]}
        made = state["decisions"].get(id)
        if made and not (word and (made.flag == UNSURE or (word == "bank" and made.senses))):
            del state["decisions"][id]

    @rule(id=st.sampled_from([1, 2]), collection=st.sampled_from([None, "news", "sport"]))
    def refile_or_remove_document(self, id, collection):
        chosen = [info for info in list_documents(self.project) if info.id == id]
        step = shelving.refile(chosen, collection) if collection else shelving.remove(chosen)
        state = self.step([], step.edits)
        if chosen:
            state["collections"] = {at: c for at, c in (state["collections"] | {id: collection}).items() if c}

    @rule(gloss=st.sampled_from(["a store", "a row"]))
    def add_sense(self, gloss):
        added = own_senses.add(self.project, "bank", "NOUN", own_senses.Entry(gloss, [], None))
        self.step([], added.step.edits)["own"].append(gloss)

    @rule(entries=st.lists(st.sampled_from([Headword("bank", None, 2), Headword("lend", "VERB", None)])))
    def list_headwords(self, entries):
        self.step([], set_headwords(entries).edits)["headwords"] = entries

    @rule(is_bo=st.booleans(), back=st.integers(0, 4), forth=st.integers(0, 4))
    def undo_and_redo(self, is_bo, back, forth):
        who = self.bo if is_bo else self.ann
        past, future = self.past[who], self.future[who]
        for _ in range(back):
            assert (undo(self.project, who) is not None) == (len(past) > 1)
            future += [past.pop()] if len(past) > 1 else []
        self.agrees()
        for _ in range(forth):
            assert (redo(self.project, who) is not None) == bool(future)
            past += [future.pop()] if future else []

    @rule()
    def restart(self):
        self.project.close()
        self.project = Project(self.project.path, self.project.lexicon)

    @invariant()
    def agrees(self):
        assert observed(self.project, self.ann) == self.now
        while self.followed.read_on(self.project):
            pass
        for who, past in self.past.items():
            assert can_undo_and_redo(self.project, who) == (len(past) > 1, bool(self.future[who]))
            theirs = {id: by[who.id] for id, by in self.followed.decisions.items() if who.id in by}
            assert theirs == past[-1]["decisions"]
        with self.project.reading() as db:
            log = db.exec_driver_sql("SELECT * FROM decision ORDER BY id").all()
        assert log[: len(self.log)] == self.log
        self.log = log

    def teardown(self):
        self.project.close()
        assert not check(self.project.path).problems


def test_random_work_with_undo_and_redo_matches_the_model(small):
    run_state_machine_as_test(lambda: Work(small), settings=settings(max_examples=12, stateful_step_count=30))
