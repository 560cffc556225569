"""Edits of targets: undo, the suggestions that follow them, and the census."""

from collections import deque

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sqlalchemy import delete
from sqlalchemy.exc import IntegrityError

from annotator.choice import Choice
from annotator.corpus import Word
from annotator.errors import AnnotatorError
from annotator.project import own_senses, tables, targets
from annotator.project.annotators import enrol
from annotator.project.census import Census
from annotator.project.decisions import NO_SENSE, WITHDRAWAL, Change, Decision, Method, decisions_in, record
from annotator.project.documents import list_documents, load_document
from annotator.project.importing import import_files
from annotator.project.own_senses import Entry
from annotator.project.runs import suggestions_in
from annotator.project.scope import Scope
from annotator.project.suggesting import suggest
from annotator.project.undoing import redo, undo
from tests.samples import LOANS, MONEY_BANK


@pytest.fixture
def ann(project, write):
    import_files(project, [write("loans.txt", LOANS)])
    return enrol(project, "Ann")


def do(project, who, step):
    return record(project, who, step.changes, step.edits)


def state(project):
    stored = load_document(project, 1)
    assert list_documents(project)[0].target_count == len(stored.target_ids)
    tokens = [token for target in stored.document.targets for token in target.tokens]
    assert len(tokens) == len(set(tokens))
    return stored.document.targets, decisions_in(project, 1, range(1, 1000))


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(
        st.tuples(st.sampled_from("dcrj"), st.sets(st.integers(0, 5), min_size=1, max_size=3)), max_size=6
    )
)
def test_any_edits_are_undone_and_redone_and_the_census_keeps_up(project, ann, operations):
    census, states = Census(project, ann), [state(project)]
    census.follow(list_documents(project), Scope())
    for verb, tokens in operations:
        stored = load_document(project, 1)
        id = stored.target_ids[min(tokens)]
        if verb == "d":
            done = record(project, ann, [Change(1, id, ann.id, Decision((MONEY_BANK,), Method.BLIND))])
        elif verb == "c":
            done = do(project, ann, targets.change_word(project, 1, id, Word("shore", "NOUN")))
        elif verb == "r":
            done = do(project, ann, targets.remove(project, 1, [id]))
        else:
            done = do(project, ann, targets.reshape(project, stored, [(tokens, Word("bank", "NOUN"))]))
        census.finish().take(done)
        states.append(state(project))
        stored = load_document(project, 1)
        assert [census.word(id) for id in stored.target_ids] == [t.word for t in stored.document.targets]
        assert census.frequencies[1:].sum() == len(stored.target_ids)
        assert set(np.flatnonzero(census.mine)) == states[-1][1].keys() <= set(stored.target_ids)
    for replay, expected in [(undo, states[-2::-1]), (redo, states[1:]), (undo, states[-2::-1])]:
        for each in expected:
            replay(project, ann)
            assert state(project) == each


EDITS = {
    "add": lambda project: targets.reshape(project, load_document(project, 1), [([0], Word("bank", "NOUN"))]),
    "join": lambda project: targets.reshape(
        project, load_document(project, 1), [([1, 2], Word("bank", "NOUN"))]
    ),
    "change": lambda project: targets.change_word(project, 1, 1, Word("bank", "VERB")),
}


@pytest.mark.parametrize("kind", EDITS)
def test_an_edit_is_not_undone_under_someone_elses_decision_and_the_step_before_still_is(project, ann, kind):
    record(project, ann, [Change(1, 5, ann.id, Decision((MONEY_BANK,), Method.BLIND))])
    id, bo = do(project, ann, EDITS[kind](project)).edits[-1].row_id, enrol(project, "Bo")
    record(project, bo, [Change(1, id, bo.id, Decision((), Method.BLIND, NO_SENSE))])
    before = state(project)
    with pytest.raises(AnnotatorError, match="someone else has since"):
        undo(project, ann)
    assert state(project) == before
    assert undo(project, ann).changes[0].target_id == 5


def test_undo_neither_crosses_nor_labels_what_someone_else_has_edited(project, ann):
    for decision in (Decision((MONEY_BANK,), Method.BLIND), WITHDRAWAL):
        record(project, ann, [Change(1, 5, ann.id, decision)])
    do(project, ann, targets.remove(project, 1, [1]))
    do(
        project,
        enrol(project, "Bo"),
        EDITS["join"](project) + targets.change_word(project, 1, 5, Word("bank", "VERB")),
    )
    before = state(project)
    with pytest.raises(AnnotatorError):
        undo(project, ann)
    undo(project, ann)
    assert state(project) == before
    with pytest.raises(IntegrityError), project.writing() as db:
        db.execute(delete(tables.edit))


@pytest.mark.parametrize("name", ["encoder", "wsd-tm", "ppr-maxsense", "combined"])
def test_suggestions_follow_an_edit(project, ann, name):
    deque(suggest(project, Choice(name)), 0)
    before, stored = suggestions_in(project, 1)[name], load_document(project, 1)
    do(
        project,
        ann,
        targets.change_word(project, 1, 1, Word("shore", "NOUN")) + targets.split(project, stored, 9),
    )
    deque(suggest(project, Choice(name)), 0)
    after, stored = suggestions_in(project, 1)[name], load_document(project, 1)
    for id, target in zip(stored.target_ids, stored.document.targets, strict=True):
        assert list(after.of(id)) == [
            project.lexicon.keys[s] for s in project.lexicon.candidates(*target.word)
        ]
    assert Choice(name).info.pooled or after.of(2) == before.of(2)
    assert not list(suggest(project, Choice(name)))


def test_a_new_word_with_two_senses_is_suggested_by_its_glosses(project, ann, write):
    for gloss in ("a small bird that sings in trees", "a loan that a bank makes to a company"):
        do(project, ann, own_senses.add(project, "blick", "NOUN", Entry(gloss, [], None)).step)
    import_files(
        project,
        [
            write("a.txt", "The blick flew to its nest and sang."),
            write("b.txt", "The firm repaid its blicks."),
        ],
    )
    deque(suggest(project, Choice("combined")), 0)
    for document, own in zip((2, 3), project.inventory.own.values(), strict=True):
        stored = load_document(project, document)
        assert (own.key,) in suggestions_in(project, document)["combined"].answers(stored.target_ids)
