from collections import Counter
from itertools import combinations

import pytest

from annotator.choice import Choice
from annotator.corpus import Word
from annotator.errors import AnnotatorError, FileError
from annotator.formats.headwords import Headword
from annotator.project import targets
from annotator.project.adjudication import vote
from annotator.project.annotators import Exposure, adjudicator, enrol
from annotator.project.checking import check
from annotator.project.decisions import DEFECTIVE, NO_SENSE, UNSURE, Decision, record
from annotator.project.documents import list_documents, load_document
from annotator.project.exporting import export
from annotator.project.file import Project
from annotator.project.gold import DISPUTED, SHORT, verdict
from annotator.project.handouts import hand_out
from annotator.project.ledger import Ledger
from annotator.project.merging import merge
from annotator.project.own_senses import Entry, add
from annotator.project.prospects import best_run, prospects
from annotator.project.runs import list_runs
from annotator.project.sampling import Draw, sample, whole_census
from annotator.project.suggesting import suggest
from annotator.project.tasks import (
    Terms,
    assignments,
    delete_task,
    handout_of,
    items_of,
    list_tasks,
    save_task,
)
from tests.samples import MONEY_BANK, RIVER_BANK
from tests.team import BANK, GAMBLING, MONEY, RIVER, banks, decide, spots

FIRST, SECOND = "money.d000.s0.t0", "money.d000.s1.t0"


def names(project, task):
    items = items_of(project, task)
    return {name for name, (_, id) in spots(project, None).items() if id in items}


def test_each_word_is_drawn_in_each_collection_and_the_seed_decides_which(texts):
    words = [*BANK, Headword("rate", "NOUN", 1)]
    first, again, other = (
        names(texts, sample(texts, name, Terms(), Draw(words, per_word=4, seed=seed)).task)
        for name, seed in [("a", 1), ("b", 1), ("c", 2)]
    )
    assert Counter((name[:5], name[-1]) for name in first) == {
        (collection, word): count for collection in ("money", "water") for word, count in [("0", 4), ("2", 1)]
    }
    assert first == again != other


def test_a_top_up_goes_on_where_the_draw_stopped_and_can_be_repeated(texts):
    banks(texts, per_word=2)
    topped = banks(texts, terms=list_tasks(texts)[0].terms, per_word=5)
    assert names(texts, topped) == names(texts, banks(texts, "at once", per_word=5))
    assert banks(texts, terms=topped.terms, per_word=5) == topped and len(topped.terms.draws) == 2


def test_limits(texts):
    assert Counter(name[:5] for name in names(texts, banks(texts, "total", total=6))) == {
        "money": 3,
        "water": 3,
    }
    assert set(Counter(items_of(texts, banks(texts, "capped", per_document=2)).values()).values()) == {2}
    distinct = names(texts, banks(texts, "distinct", skip_repeats=True))
    assert len(distinct) == 13 and sum(".s0." in name for name in distinct) == 1


def test_earlier_tasks_can_be_left_out_and_a_shortfall_is_named(texts):
    first = banks(texts, "first", per_word=6)
    second = sample(texts, "second", Terms(), Draw(BANK, per_word=6, skip_earlier=True))
    assert len(names(texts, first) | names(texts, second.task)) == 18
    assert "has 12 of these" in sample(texts, "again", Terms(), Draw(BANK)).notes[0]
    delete_task(texts, list_tasks(texts)[-1])
    assert second.notes == ["bank: only 3 in money.", "bank: only 3 in water."]
    with pytest.raises(AnnotatorError, match="no target fits"):
        banks(texts, "third", skip_earlier=True)
    with pytest.raises(AnnotatorError, match="no collection “sport”"):
        banks(texts, "third", collections=["sport"])
    delete_task(texts, first)
    assert [task.name for task in list_tasks(texts)] == ["second"]


def test_a_task_of_whole_documents_follows_edits_of_their_targets(texts):
    task = sample(texts, "all", Terms(), Draw(documents=["MONEY.d000"])).task
    assert len(items_of(texts, task)) == 9
    for tokens, word in [((2, 3), "interest_rate"), ((0,), "the")]:
        step = targets.reshape(texts, load_document(texts, 1), [(tokens, Word(word, "NOUN"))])
        record(texts, enrol(texts, "Ann"), step.changes, step.edits)
    assert list(items_of(texts, task)) == load_document(texts, 1).target_ids


def test_words_are_listed_with_how_far_their_suggestions_stray(texts):
    list(suggest(texts, Choice("ppr")))
    bank = prospects(whole_census(texts), best_run(texts))[0]
    assert bank[:3] == (("bank", "NOUN"), 18, 10) and bank.stray > 0.5


def test_in_a_task_gold_needs_the_planned_annotators_and_bulk_labels_do_not_count(texts, tmp_path):
    banks(texts, terms=Terms(annotators=2))
    decide(texts, "Ann", {FIRST: MONEY, SECOND: MONEY})
    decide(texts, "Bob", {FIRST: MONEY, SECOND: MONEY._replace(method="bulk")})
    exported = export(texts, tmp_path / "out")
    assert exported.keys == 1 and exported.left_out[SHORT] == 1


def test_a_vote_counts_flags_leaves_ties_open_and_lapses_when_the_votes_change(texts, tmp_path):
    none, defective, unsure = (Decision((), "blind", flag) for flag in (NO_SENSE, DEFECTIVE, UNSURE))
    ballots = [
        (MONEY, MONEY, RIVER),
        (none, defective, MONEY),
        (MONEY, RIVER, GAMBLING),
        (MONEY, unsure, None),
    ]
    for name, labels in zip("ABC", zip(*ballots, strict=True), strict=True):
        decide(texts, name, dict(zip(spots(texts), labels, strict=False)))
    judge = adjudicator(texts, "A")
    result = vote(Ledger(texts), judge)
    assert (result.kept, result.dropped) == (1, {"given no sense": 1, "with no majority": 2})
    record(texts, judge, result.step.changes)
    assert export(texts, tmp_path / "out").files[1].read_text() == f"{FIRST} {MONEY_BANK}\n"
    assert not vote(Ledger(texts), judge).step
    decide(texts, "B", {FIRST: RIVER})
    assert Ledger(texts).entries[0].verdict.reason == DISPUTED


def test_a_ruling_outweighs_every_label():
    ruling = RIVER._replace(method="adjudicated")
    assert verdict([MONEY, MONEY, ruling], planned=3) == ((RIVER_BANK,), "", "blind", ruling)
    assert verdict([MONEY, ruling._replace(shown=True)]).mode == "assisted"


def test_the_overlap_is_shared_evenly_among_people_and_pairs(texts, tmp_path):
    task = sample(texts, "all", Terms(), Draw()).task
    handed = hand_out(texts, task, ["A", "B", "C"], tmp_path, overlap=50, per_item=2)
    shares = assignments(texts, task)
    assert [each.items for each in handed] == [27] * 3 and len(set.union(*shares.values())) == 54
    assert all(7 <= len(a & b) <= 11 for a, b in combinations(shares.values(), 2))
    assert not set.intersection(*shares.values())
    hand_out(texts, list_tasks(texts)[0], [], tmp_path)
    assert assignments(texts, task) == shares


def test_a_blind_file_holds_only_its_own_documents_and_no_suggestion_or_other_label(texts, tmp_path):
    list(suggest(texts, Choice("ppr")))
    task = banks(texts, documents=["money.d000"])
    decide(texts, "Bob", {FIRST: RIVER._replace(note="a private note")})
    decide(texts, "Ann", {SECOND: GAMBLING._replace(system="ppr", suggested=MONEY_BANK, confidence=0.9)})
    Exposure(texts, enrol(texts, "Ann")).record("suggestions", [1])
    [handed] = hand_out(texts, task, ["ann"], tmp_path / "out")
    data = handed.path.read_bytes()
    assert not any(trace.encode() in data for trace in (RIVER_BANK, MONEY_BANK, "private", "ppr", "mark1"))
    with Project(handed.path, texts.lexicon) as file:
        given = handout_of(file)
        assert (given.who.name, given.task.name) == ("Ann", "banks") and not list_runs(file)
        assert len(list_documents(file)) == 1 and 1 in Exposure(file, given.who)
        with pytest.raises(FileError, match="blind"):
            list(suggest(file, Choice("ppr")))
        with pytest.raises(FileError, match="only their own updates"):
            merge(file, [texts.path])
    assert check(handed.path).problems == []


@pytest.mark.parametrize("in_place", [True, False])
def test_a_file_takes_new_guidelines_senses_and_items_and_keeps_its_work(texts, tmp_path, in_place):
    task = banks(texts, documents=["money.d000"])
    [handed] = hand_out(texts, task, ["Ann"], tmp_path / "out")
    with Project(handed.path, texts.lexicon) as file:
        decide(file, "Ann", {FIRST: MONEY})
    added = add(texts, "bank", "NOUN", Entry("a store of data", [], None))
    record(texts, enrol(texts, "Lead"), [], added.step.edits)
    save_task(texts, "banks", task.terms._replace(guidelines="Prefer the institution."))
    task = banks(texts, terms=list_tasks(texts)[0].terms)
    [update] = hand_out(texts, task, [], tmp_path / ("out" if in_place else "later"))
    with Project(handed.path, texts.lexicon) as file:
        if not in_place:
            merge(file, [update.path])
        task = handout_of(file).task
        assert task.terms.guidelines == "Prefer the institution." and len(items_of(file, task)) == 18
        assert file.inventory.is_own(added.key) and Ledger(file).entries[0].verdict.senses == (MONEY_BANK,)


def test_handing_out_replaces_no_other_file(texts, tmp_path, write):
    other = write("banks.Ann.senses", texts.path.read_bytes())
    with pytest.raises(FileError, match="not Ann's file"):
        hand_out(texts, task := banks(texts), ["Ann"], tmp_path)
    assert other.stat().st_size and not assignments(texts, task)


def test_a_later_task_takes_no_gold_from_an_earlier_one(texts):
    first = banks(texts, "first")
    decide(texts, "Ann", {FIRST: MONEY})
    second = banks(texts, "second", Terms(annotators=3))
    assert [Ledger(texts, task).entries[0].verdict.reason for task in (first, None, second)] == [
        "",
        "",
        SHORT,
    ]
