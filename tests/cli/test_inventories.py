import json
from pathlib import Path

import pytest

from annotator.lexicon import install
from tests.wordnets import ENGLISH, GLOSSARY, SPANISH, conllu, new_machine


@pytest.fixture
def move(monkeypatch, tmp_path, annotator):
    """Go on at another machine."""

    def move(name, wordnet=None):
        new_machine(monkeypatch, tmp_path / name, wordnet)

    move("first")
    return move


def senses(annotator, *arguments):
    lines = annotator("tag", *arguments, "--format", "jsonl").splitlines()
    return [(row["text"], row["sense"]) for row in map(json.loads, lines)]


def test_raw_text_gets_the_targets_of_a_glossary(annotator, move, write, lexicon):
    text = (
        "Mr. Banks ran the firm, and they bank with him. The banks raised their interest rates on deposits. "
        "We fished from the muddy bank of the river. They wrote the loan off and bought stablecoins."
    )
    write("story.txt", text)
    annotator("lexicon", "add", write("terms.csv", GLOSSARY))
    assert "takes WordNet" in annotator("tag", "story.txt", "--lexicon", "terms", fails=True)
    move("second", lexicon)
    assert annotator("lexicon", "add", "terms.csv") == "terms\n"
    assert senses(annotator, "story.txt", "--lexicon", "terms") == [
        ("ran", "run_manage"),
        ("banks", "bank_firm"),
        ("interest rates", "rate1"),
        ("bank", "bank_side"),
        ("wrote off", "cancel1"),
        ("stablecoins", "coin1"),
    ]
    refusal = annotator("tag", "story.txt", "--lexicon", "terms", "--system", "ppr", fails=True)
    assert "terms has no relations" in refusal


@pytest.mark.parametrize("system", ["ppr", "wsd-tm"])
def test_another_language_is_served_by_borrowed_relations(annotator, move, write, system):
    annotator("lexicon", "add", write("es.xml", SPANISH), write("en.xml", ENGLISH))
    for words, sense in [("banco tesoro ceca", "i3"), ("banco silla mueble", "i6")]:
        found = senses(
            annotator, write("a.conllu", conllu(words)), "--lexicon", "mini-es", "--system", system
        )
        assert found[0] == ("banco", f"mini-es-banco-{sense}")


def test_all_the_systems_that_can_serve_are_run_and_reported(annotator, move, write):
    annotator("lexicon", "add", write("es.xml", SPANISH), write("en.xml", ENGLISH))
    assert "mini-es-1    Mini es 1" in annotator("lexicon", "list")
    annotator(
        "import", "p.senses", write("a.conllu", conllu("banco tesoro", "silla")), "--lexicon", "mini-es"
    )
    assert "is not English" in annotator("suggest", "p.senses", "--system", "encoder", fails=True)
    annotator("suggest", "p.senses", "--system", "all")
    annotator("export", "p.senses", "out", "--system", "combined")
    keys = Path("out.combined.key.txt")
    assert len(keys.read_text().splitlines()) == 3
    annotator("import", "p.senses", "--keys", keys, "--annotator", "Ana")
    report = annotator("report", "p.senses", "--system", "all", "--html", "r.html")
    assert "encoder" not in report and "ppr-related" in report
    assert "WordNet" not in report + Path("r.html").read_text()


def test_a_project_brings_its_small_inventory_to_a_machine_with_a_namesake(annotator, move, write):
    annotator("lexicon", "add", write("terms.csv", GLOSSARY))
    annotator("import", "p.senses", write("a.conllu", conllu("bank")), "--lexicon", "terms")
    move("second")
    annotator("lexicon", "add", write("terms.csv", GLOSSARY.replace("bank_", "other_")))
    annotator("suggest", "p.senses", "--system", "first-sense")
    annotator("export", "p.senses", "out", "--system", "first-sense")
    assert Path("out.first-sense.key.txt").read_text().split()[1] == "bank_firm"
    assert "its inventory is terms-2" in annotator("import", "p.senses", "--lexicon", "terms", fails=True)
    annotator("import", "q.senses", "a.conllu", "--lexicon", "terms")
    assert "cannot be mixed" in annotator("merge", "q.senses", "p.senses", fails=True)


def test_a_large_inventory_must_be_added_on_each_machine(annotator, move, write, monkeypatch):
    monkeypatch.setattr(install, "MOST_CARRIED", 100)
    annotator("lexicon", "add", write("mini.xml", ENGLISH))
    annotator("import", "p.senses", write("a.conllu", conllu("bank")), "--lexicon", "mini:1")
    move("second")
    annotator("lexicon", "add", write("edited.xml", ENGLISH.replace("long seat", "hard seat")))
    refusal = annotator("report", "p.senses", fails=True)
    assert "mini-1 has that name, but other content" in refusal and "annotator lexicon add" in refusal
    annotator("lexicon", "add", "mini.xml", "--name", "The first")
    annotator("report", "p.senses")
