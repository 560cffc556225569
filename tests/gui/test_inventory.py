"""Own senses, the lists of gaps, and the sense browser."""

import re

import pytest
import wn.lmf

from annotator.formats.keys import read_keys
from tests.samples import CELLS, MONEY_BANK, RIVER_BANK

SAMPLES = "The biobank keeps frozen tissue samples in a bank for medical research.\n"


def add_sense(user, gloss="a store of frozen tissue samples for medical research", broader=None):
    user.press("+")
    user.fill(gloss, "cells from the <tissue> bank", broader)
    return list(user.session.project.inventory.own.values())[-1]


def test_an_own_sense_is_suggested_where_it_fits_and_only_there(bench, write):
    bench.drop(write("samples.txt", SAMPLES))
    bench.go_to("bank")
    own = add_sense(bench, broader="depository")
    assert re.fullmatch(r"bank%1:\d\d:\d\d:\w+:\d\d", own.key) and own.hypernym.startswith("depository%")
    bench.press("C")
    advice = bench.session.advice
    assert [advice.answer(id) == (own.key,) for id in bench.workspace.concordance.targets] == [False] * 5 + [
        True
    ]
    assert bench.reading.sheet.stored["combined"].answer(bench.workspace.concordance.targets[-1]) == (
        own.key,
    )
    bench.press("Ctrl+Z")
    assert len(bench.senses) == 10


def test_editing_retiring_and_merging_lose_no_decision(bench):
    own = add_sense(bench)
    bench.choose("tissue")
    bench.press("Left", "F4")
    bench.fill("a biobank")
    assert [c.sense[::3] for c in bench.senses if c.chosen] == [(own.key, "a biobank", "own sense")]
    bench.press("F4", "Alt+R", "Return")
    assert [c.sense.supersense for c in bench.senses if c.chosen] == ["retired"]
    bench.go_to("bank")
    assert len(bench.senses) == 10
    bench.press("Ctrl+Z", "F4", "Alt+M", "Down", "Down", "Return")
    assert bench.reading.sheet.decision(0).senses == (MONEY_BANK,)
    bench.press("Ctrl+Z")
    assert bench.reading.sheet.decision(0).senses == (own.key,)


def test_exports_write_an_extension_or_leave_own_senses_out(bench, tmp_path):
    own = add_sense(bench, broader="depository")
    bench.choose("tissue")
    bench.press("Return", "Ctrl+E", "Return")
    bench.read_message()
    assert next(iter(read_keys(tmp_path / "work.gold.key.txt").values())) == (own.key,)
    [extension] = wn.lmf.load(tmp_path / "work.gold.senses.xml", progress_handler=None)["lexicons"]
    [entry], [synset] = extension["entries"], extension["synsets"]
    assert (entry["lemma"]["writtenForm"], entry["senses"][0]["meta"]["identifier"]) == ("bank", own.key)
    assert (synset["definitions"][0]["text"], synset["examples"][0]["text"]) == (own.gloss, own.examples[0])
    assert own.hypernym in synset["meta"]["relation"]
    bench.press("Ctrl+E")
    bench.type(tmp_path / "pure")
    bench.press("Alt+O", "Return")
    assert "1 with an own sense" in bench.read_message() and not (tmp_path / "pure.gold.senses.xml").exists()
    assert len(read_keys(tmp_path / "pure.gold.key.txt")) == 1
    assert (tmp_path / "pure.data.xml").read_text().count("<instance") == bench.session.target_total - 1


def test_missing_words_are_listed_and_added_in_present_and_later_documents(user, write):
    user.new_project()
    user.drop(write("cells.txt", CELLS))
    before = user.targets
    user.press("Ctrl+6")
    assert user.workspace.gaps.missing == [(("cell_line", "NOUN"), 3), (("biomarker", "NOUN"), 2)]
    user.press("Return")
    assert len(user.lines) == 3
    user.press("Ctrl+6", "+")
    user.fill("cells grown from one cell")
    user.press("+")
    user.fill("a measurable sign of a disease")
    assert not user.workspace.gaps.missing
    assert [user.targets.count(f"{word} NOUN") for word in ("cell_line", "biomarker", "cell")] == [3, 2, 0]
    user.press("Ctrl+1")
    user.drop(write("later.txt", "Cell-lines carry biomarkers."))
    assert user.targets == ["cell_line NOUN", "carry VERB", "biomarker NOUN"]
    user.press("Return")
    assert user.reading.sheet.decision(0).senses[0].startswith("cell_line%1:")
    user.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "[")
    assert user.targets == before


def test_a_new_word_leaves_decided_words_alone(user, write):
    user.new_project()
    user.drop(write("cells.txt", CELLS))
    user.go_to("cell")
    user.press("Return", "+", "Alt+W")
    user.fill("cell line", None, "cells grown from one cell")
    assert user.targets.count("cell_line NOUN") == 2 and "being decided: 1 occurrence" in user.said


def test_uses_that_fit_no_gloss_lead_the_list_of_missing_senses(user, write):
    user.new_project()
    dogs = ["The dog barked at the postman.", "She took the dog for a walk.", "A dog chased the cat."]
    clouds = [
        "We store our files in the cloud.",
        "The firm moved its servers to the cloud.",
        "Upload the photos to the cloud.",
        "Their software runs in the cloud.",
    ]
    user.drop(write("a.txt", "\n\n".join([*dogs, "A dark cloud hid the sun.", *clouds])))
    user.press("Ctrl+6", "Tab", "Return")
    assert user.word == "cloud" and len(user.lines) >= 3 and not any("dark" in line for line in user.lines)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        (["a%b", None, "x"], "letters"),
        (["word", None, " "], "gloss"),
        (["word", None, "x", None, "qwzx"], "no noun “qwzx”"),
    ],
)
def test_a_bad_entry_is_explained(bench, fields, cause):
    bench.press("+", "Alt+W")
    bench.fill(*fields)
    assert cause in bench.dialog.problem.text() and not bench.session.project.inventory.own
    bench.press("Escape")


def test_the_browser_walks_relations_and_shows_the_projects_examples(bench):
    browser, key = bench.workspace.browser, lambda: bench.session.project.inventory.key(browser.sense)
    bench.press("Return", "Left", "Ctrl+5")
    assert key() == MONEY_BANK
    bench.press("Right", "Down", "Down", "Return")
    assert browser.query.text() == "financial institution"
    bench.press("Backspace")
    assert key() == MONEY_BANK
    bench.look_up("Bank")
    bench.press("Home")
    assert key() == RIVER_BANK
    bench.press("Right")
    for _ in range(30):
        if "grassy" not in browser.detail.toPlainText():
            bench.press("Down")
    bench.press("Return")
    assert (bench.reading.document_id, bench.word) == (2, "bank") and bench.workspace.read_view.hasFocus()
