import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sqlalchemy import select, update

from annotator.corpus import Word
from annotator.errors import AnnotatorError, FileError
from annotator.project import own_senses, tables, targets
from annotator.project.adjudication import rule
from annotator.project.annotators import Exposure, adjudicator, enrol
from annotator.project.checking import check
from annotator.project.conflicts import find_conflicts
from annotator.project.decisions import NO_SENSE, Decision, Step, record
from annotator.project.documents import list_documents, load_document
from annotator.project.edits import Edit
from annotator.project.file import Project
from annotator.project.gold import CONFLICT, SHORT
from annotator.project.handouts import hand_out
from annotator.project.importing import import_files
from annotator.project.judging import Case
from annotator.project.ledger import Ledger
from annotator.project.merging import merge, preview
from annotator.project.standing import Standing
from annotator.project.tasks import dropped_items, items_of, list_tasks
from annotator.project.undoing import undo
from tests.samples import MONEY_BANK, STORY
from tests.team import MONEY, RIVER, banks, copy_of, decide, spots

FIRST = "money.d000.s0.t0"
VERB = Word("bank", "VERB")


def perform(project, name, step):
    record(project, enrol(project, name), step.changes, step.edits)


def state(project):
    """All that stands, named as every copy names it."""
    ledger, ids = Ledger(project), {id: name for name, (_, id) in spots(project, None).items()}
    standing = Standing()
    while standing.read_on(project):
        pass
    assert {e.id: e.decisions for e in ledger.entries if e.decisions} == {
        id: made for id, made in standing.decisions.items() if made
    }

    def named(decisions):
        return {ledger.names[who]: made for who, made in decisions.items()}

    return {
        "targets": [
            (d.target_count, load_document(project, d.id).document.targets) for d in list_documents(project)
        ],
        "labels": {ids[e.id]: (named(e.decisions), named(e.unswayed), e.verdict) for e in ledger.entries},
        "senses": sorted(sense[1:] for sense in project.inventory.own.values()),
        "items": [sorted(map(ids.get, items_of(project, task))) for task in list_tasks(project)],
        "conflicts": sorted(
            (ids[id] if subject == "target" else subject, each.causes)
            for (subject, id), each in find_conflicts(project).items()
        ),
        "events": events(project),
    }


def events(project):
    with project.reading() as db:
        logs = tables.decision, tables.edit
        return {uuid for log in logs for uuid in db.scalars(select(log.c.uuid))}


def act(project, name, verb, at):
    stored = load_document(project, 1)
    id, target = stored.target_ids[at], stored.document.targets[at]
    senses = [project.inventory.key(s) for s in project.inventory.candidates(*target.word)]
    labels = {
        "first": Decision(tuple(senses[:1]), "blind"),
        "last": Decision(tuple(senses[-1:]), "blind", note="?"),
    }
    if verb in ("first", "last", "flag", "withdraw"):
        labels |= {"flag": Decision((), "blind", NO_SENSE), "withdraw": None}
        decide(project, name, {target.id: labels[verb]})
    elif verb == "undo":
        with suppress(AnnotatorError):
            undo(project, enrol(project, name))
    elif verb == "see":
        Exposure(project, enrol(project, name)).record_targets("labels", [id])
    elif verb == "gloss":
        sense = next(iter(project.inventory.own.values()))
        perform(project, name, own_senses.change(project, sense, own_senses.Entry(f"{name} {at}", [], None)))
    elif verb == "sense":
        perform(project, name, own_senses.add(project, "bank", "NOUN", own_senses.Entry(name, [], None)).step)
    elif verb == "join":
        perform(
            project,
            name,
            targets.reshape(project, stored, [((at + 1, at + 2), Word("interest_rate", "NOUN"))]),
        )
    elif verb == "remove":
        perform(project, name, targets.remove(project, 1, [id]))
    else:
        perform(project, name, targets.change_word(project, 1, id, Word("bank" if at else "rate", verb)))


VERBS = [
    "first",
    "last",
    "first",
    "last",
    "flag",
    "withdraw",
    "undo",
    "see",
    "gloss",
    "sense",
    "join",
    "remove",
]
WORK = st.lists(
    st.tuples(st.sampled_from([*VERBS, "NOUN", "VERB"]), st.integers(0, 1)), min_size=1, max_size=5
)


@settings(max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.tuples(WORK, WORK, WORK, WORK), st.permutations(range(3)))
def test_merging_is_idempotent_ignores_order_and_loses_nothing(handed, work, order):
    """Ann works in two files, Bob in one, and the lead in the project itself."""
    with tempfile.TemporaryDirectory() as name, ExitStack() as stack:
        folder, sources = Path(name), [handed[0], handed[0], handed[1], handed[2]]
        *files, one = (stack.enter_context(copy_of(p, folder / f"{n}.senses")) for n, p in enumerate(sources))
        for file, who, steps in zip([*files, one], ["Ann", "Ann", "Bob", "Lead"], work, strict=True):
            for verb, at in steps:
                act(file, who, verb, at)
        everything = set.union(*map(events, [*files, one]))
        other, paths = stack.enter_context(copy_of(one, folder / "other.senses")), [f.path for f in files]
        merge(one, paths)
        for at in order:
            merge(other, [paths[at]])
        merged = state(one)
        assert merged == state(other) and merged["events"] == everything
        assert merge(one, [*paths, other.path]).is_empty and state(one) == merged
        assert check(one.path).problems == []


@pytest.fixture
def handed(texts, tmp_path):
    """Ann's file, Bob's, and the project."""
    perform(texts, "Lead", own_senses.add(texts, "rate", "NOUN", own_senses.Entry("a tariff", [], None)).step)
    files = hand_out(texts, banks(texts, documents=["money.d000"]), ["Ann", "Bob"], tmp_path / "out")
    with Project(files[0].path, texts.lexicon) as ann, Project(files[1].path, texts.lexicon) as bob:
        yield ann, bob, texts


def test_a_summary_comes_first_and_own_senses_notes_and_targets_come_along(handed):
    ann, bob, project = handed
    added = own_senses.add(ann, "bank", "NOUN", own_senses.Entry("a store of data", [], None))
    perform(ann, "Ann", added.step)
    decide(ann, "Ann", {FIRST: Decision((added.key,), "blind", note="new")})
    for file, name in [(ann, "Ann"), (bob, "Bob")]:
        perform(
            file, name, targets.reshape(file, load_document(file, 1), [((5, 6), Word("bank_rate", "NOUN"))])
        )
    before, files = state(project), [path.read_bytes() for path in (ann.path, bob.path)]
    expected = preview(project, [ann.path, bob.path])
    assert state(project) == before and "1 decision by Ann, 1 own sense" in expected.summary[0]
    assert merge(project, [ann.path, bob.path]) == expected and not expected.conflicts
    after = state(project)
    assert after["labels"][FIRST][0]["Ann"].note == "new" and project.inventory.is_own(added.key)
    assert set(after["items"][0]) == {FIRST, "money.d000.s2.t0", *spots(project, "bank_rate")}
    assert [path.read_bytes() for path in (ann.path, bob.path)] == files


@pytest.mark.parametrize("clash", ["changed", "removed", "overlapped", "forked"])
def test_a_conflict_stays_out_of_gold_until_a_ruling_settles_it(handed, clash):
    ann, bob, project = handed
    id, stored = spots(ann)[FIRST][1], load_document(ann, 1)
    decide(bob, "Bob", {FIRST: MONEY})
    if clash == "forked":
        decide(ann, "Ann", {FIRST: RIVER})
        decide(project, "Ann", {FIRST: MONEY})
    else:
        steps = {
            "changed": lambda: targets.change_word(ann, 1, id, VERB),
            "removed": lambda: targets.remove(ann, 1, [id]),
            "overlapped": lambda: targets.reshape(ann, stored, [((1, 2), Word("bank_rate", "NOUN"))]),
        }
        perform(ann, "Ann", steps[clash]())
    assert merge(project, [ann.path, bob.path]).conflicts
    ledger = Ledger(project)
    entry, judge = ledger.entries[0], adjudicator(project, "Lead")
    assert entry.verdict.reason == CONFLICT
    case, conflict = (
        Case(entry.spot, entry.word, entry.decisions, None, True),
        ledger.judge.conflicts["target", entry.id],
    )
    perform(project, "Lead", rule(project, judge, case, MONEY._replace(method="adjudicated"), conflict))
    assert not merge(project, [ann.path, bob.path]).conflicts
    entry = Ledger(project).entries[0]
    assert entry.verdict.senses == (MONEY_BANK,) and entry.word.pos == "NOUN"


def test_a_gloss_edited_in_two_files_keeps_both_versions_until_one_is_chosen(handed):
    ann, bob, project = handed
    for file, name in [(ann, "Ann"), (bob, "Bob")]:
        act(file, name, "gloss", 0)
    merge(project, [ann.path, bob.path])
    [(key, conflict)] = find_conflicts(project).items()
    assert {values["gloss"] for _, values in conflict.versions} == {"Ann 0", "Bob 0"}
    [sense] = project.inventory.own.values()
    perform(project, "Lead", Step([], [Edit(*key, {"gloss": sense.gloss})]))
    assert not find_conflicts(project)


def test_a_copy_brings_the_documents_that_it_gained(texts, tmp_path, write):
    with copy_of(texts, tmp_path / "laptop.senses") as laptop:
        import_files(laptop, [write("story.txt", STORY)])
        decide(laptop, "Ann", {list(spots(laptop))[-1]: MONEY})
        merge(texts, [laptop.path])
        assert state(texts) == state(laptop)


def test_files_of_other_projects_and_inventories_are_refused_with_the_reason(texts, tmp_path, lexicon):
    with (
        Project.create(tmp_path / "other.senses", lexicon) as other,
        pytest.raises(FileError, match="another project"),
    ):
        preview(texts, [other.path])
    with copy_of(texts, tmp_path / "newer.senses") as newer, newer.writing() as db:
        db.execute(update(tables.project).values(inventory_version="3.1"))
    with pytest.raises(FileError, match=r"newer.senses: .* WordNet 3.1"):
        preview(texts, [newer.path])
    with pytest.raises(FileError, match="the project itself"):
        preview(texts, [texts.path])


def test_a_label_copied_after_seeing_it_in_the_project_is_not_blind(handed):
    ann, bob, project = handed
    decide(ann, "Ann", {FIRST: RIVER})
    decide(bob, "Bob", {FIRST: MONEY})
    merge(project, [bob.path])
    Exposure(project, enrol(project, "Ann")).record_targets("labels", [spots(project)[FIRST][1]])
    decide(ann, "Ann", {FIRST: MONEY})
    merge(project, [ann.path])
    [entry], who = Ledger(project).entries, enrol(project, "Ann").id
    assert (entry.decisions[who].method, entry.unswayed[who], entry.verdict.mode) == (
        "chosen",
        RIVER,
        "assisted",
    )


def test_an_update_hides_a_fellows_edits_and_a_new_target_needs_every_annotator(handed, tmp_path):
    ann, bob, project = handed
    before = load_document(bob, 1).document.targets
    perform(ann, "Ann", targets.reshape(ann, load_document(ann, 1), [((1, 2), Word("bank_rate", "NOUN"))]))
    perform(ann, "Ann", targets.change_word(ann, *spots(ann)["money.d000.s1.t0"], VERB))
    decide(ann, "Ann", dict.fromkeys(spots(ann, "bank_rate"), Decision(("bank_rate%1:21:00::",), "blind")))
    merge(project, [ann.path])
    assert Ledger(project).entries[0].verdict.reason == SHORT
    hand_out(project, list_tasks(project)[0], ["Bob"], bob.path.parent)
    [fresh] = hand_out(project, list_tasks(project)[0], ["Bob"], tmp_path / "fresh")
    with Project(fresh.path, project.lexicon) as other:
        assert load_document(bob, 1).document.targets == load_document(other, 1).document.targets == before
    assert check(fresh.path).problems == []
    assert [each.name for each in dropped_items(project, list_tasks(project)[0])] == [FIRST]


def test_a_late_label_with_a_sense_that_was_merged_away_is_a_conflict(handed):
    ann, _, project = handed
    [sense] = project.inventory.own.values()
    perform(project, "Lead", own_senses.merge(project, sense, "rate%1:21:00::"))
    decide(ann, "Ann", {"money.d000.s0.t2": Decision((sense.key,), "blind")})
    assert merge(project, [ann.path]).conflicts == 1 and Ledger(project).entries[0].verdict.reason == CONFLICT
