"""What keeps `combined` cheap in a large project changes none of its results."""

import os
import weakref
from collections import deque

import numpy as np
import pytest

from annotator.choice import Choice
from annotator.corpus import Word
from annotator.project import targets, vector_cache
from annotator.project.annotators import enrol
from annotator.project.decisions import Change, Decision, Method, record
from annotator.project.documents import list_documents
from annotator.project.importing import import_files
from annotator.project.loaded import Systems
from annotator.project.pool import Pool
from annotator.project.runs import suggestions_in
from annotator.project.suggesting import suggest
from annotator.systems import learning, mixing
from tests.samples import BANKS, GAMBLING_BANK, stored

COMBINED = Choice("combined")
TEXTS = [BANKS, "The dog barked at the bank.", "A dog ran home.", "Prices rose sharply."]


@pytest.fixture(scope="module")
def systems(lexicon):
    return Systems(lexicon)


@pytest.fixture
def pool(project, write, systems):
    import_files(project, [write(f"{at}.txt", text) for at, text in enumerate(TEXTS)])
    pool = Pool(project, COMBINED)
    deque(suggest(project, COMBINED, systems=systems, pool=pool), 0)
    return pool


def test_an_edit_mixes_and_stores_little_and_a_later_run_is_exact(project, pool, systems, monkeypatch):
    step = targets.change_word(project, 2, stored(project)[1].target_ids[0], Word("cat", "NOUN"))
    record(project, enrol(project, "Ann"), step.changes, step.edits)
    rows, adaptations = [], mixing.adaptations
    monkeypatch.setattr(mixing, "adaptations", lambda e, *f: rows.extend(e.documents) or adaptations(e, *f))
    saved = {id for ids in suggest(project, COMBINED, systems=systems, pool=pool) for id in ids}
    assert sorted(rows) == [2, 3]  # the cat, and the other dog
    assert {2} <= saved <= {2, 3}
    _, evidence, probabilities = pool.unlearned()
    assert {id for ids in suggest(project, COMBINED, systems=systems) for id in ids} == {1, 2, 3, 4}
    for id in range(1, 5):
        exact = suggestions_in(project, id)["combined"].probabilities
        assert np.array_equal(exact, evidence.scores(id, probabilities)[1].probabilities)


def test_a_common_word_is_learned_as_it_is_asked_for(project, pool, monkeypatch):
    monkeypatch.setattr(learning, "_BLOCK", 3)
    first, ann, advice = stored(project)[0], enrol(project, "Ann"), pool.advice()
    banks = [id for id, t in zip(first.target_ids, first.document.targets, strict=True) if t.lemma == "bank"]
    before = advice.of(banks[4])
    record(
        project, ann, [Change(1, id, ann.id, Decision((GAMBLING_BANK,), Method.BLIND)) for id in banks[:2]]
    )
    advice.catch_up()
    whole = pool.advice()
    assert advice.of(banks[4]) == whole.of(banks[4]) != before
    assert advice.confidence(banks[6]) == whole.confidence(banks[6])
    assert np.array_equal(advice.suggested(np.array(banks[9:])), whole.suggested(np.array(banks[9:])))
    while advice.settle_some():
        pass
    assert np.array_equal(advice.suggested(np.array(banks), roughly=True), whole.suggested(np.array(banks)))
    for order in learning.Order.DOUBT, learning.Order.USEFULNESS:
        assert advice.next_in(order, ann.id, [], np.array(banks)) == whole.next_in(
            order, ann.id, [], np.array(banks)
        )


def test_the_vectors_used_longest_ago_go_first(small, tmp_path, monkeypatch):
    monkeypatch.setattr(vector_cache, "home", lambda: tmp_path)
    monkeypatch.setattr(vector_cache, "MOST_BYTES", 2600)
    for used, name in enumerate(["oldest", "older", "recent"]):
        (folder := tmp_path / "vectors" / name).mkdir(parents=True)
        (folder / "file").write_bytes(bytes(1000))
        os.utime(folder, (used, used))
    vector_cache.store(small, list_documents(small)[0], np.zeros((3, 256), np.int8))
    assert {folder.name for folder in (tmp_path / "vectors").iterdir()} == {"recent", str(small.uuid)}


def test_advice_takes_in_what_is_decided_while_it_is_made(project, pool):
    ann, ids = enrol(project, "Ann"), stored(project)[0].target_ids
    changes = [Change(1, id, ann.id, Decision((GAMBLING_BANK,), Method.BLIND)) for id in ids]
    record(project, ann, changes[:1])

    def decide(what, share):
        if what == "Learning from the decisions":
            record(project, ann, changes[1:])

    assert pool.advice(decide).standing.decisions.keys() == set(ids)


def test_old_advice_is_freed_without_the_collector(pool):
    advice = weakref.ref(pool.advice())
    assert advice() is None
