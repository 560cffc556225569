"""Against the public evaluation sets and the standard scorer's figures on them."""

import json
from pathlib import Path

import pytest
from lxml import etree

from annotator.formats.keys import read_keys

SETS = ["senseval2", "senseval3", "semeval2007", "semeval2013", "semeval2015", "ALL"]
PUBLISHED = {"bem": [79.0] * 3, "esc": [80.7] * 3, "syntagrank": [71.7] * 3, "partial": [77.7, 62.2, 69.1]}


def percents(scores):
    return [round(100 * scores[name], 1) for name in ("precision", "recall", "f1")]


def files_of(data, name):
    return [next(data.rglob(f"{name}.{ending}")) for ending in ("data.xml", "gold.key.txt")]


def test_score_and_report_give_the_standard_scorers_figures(annotator, data):
    xml, gold = files_of(data, "ALL")
    annotator("import", "p.senses", xml, "--keys", gold)
    annotator("suggest", "p.senses", "--system", "first-sense")
    for name, figures in PUBLISHED.items():
        keys = next((data / "system-keys").glob(f"*{name}*"))
        assert percents(json.loads(annotator("score", gold, keys, "--json"))) == figures
        annotator("import", "p.senses", "--keys", keys, "--system", name)
    overall = json.loads(annotator("report", "p.senses", "--json"))["agreement"]["all"]["all_words"][
        "overall"
    ]
    reported = {name: percents(scores) for name, scores in overall["systems"].items()}
    assert reported == PUBLISHED | {"first-sense": [65.2] * 3}


@pytest.mark.parametrize("name", SETS)
def test_a_set_comes_out_as_it_went_in(annotator, data, name):
    def content(path):
        elements = etree.parse(path).iter("text", "sentence", "wf", "instance")
        return [(e.tag, e.get("id"), e.get("lemma"), e.get("pos"), (e.text or "").strip()) for e in elements]

    xml, gold = files_of(data, name)
    annotator("import", "p.senses", xml, "--keys", gold)
    annotator("export", "p.senses", "out")
    assert content("out.data.xml") == content(xml)
    assert sorted(Path("out.gold.key.txt").read_text().splitlines()) == sorted(gold.read_text().splitlines())


def test_the_upper_bounds_of_the_domain_sets(annotator, data):
    for name in ("bnc", "sports", "finance"):
        xml, gold = files_of(data, name)
        annotator("import", "p.senses", xml, "--keys", gold)
    annotator("suggest", "p.senses", "--system", "first-sense")
    sets = json.loads(annotator("report", "p.senses", "--json"))["agreement"]["all"]["all_words"][
        "by_data_set"
    ]
    assert [round(100 * one["upper_bound"], 1) for one in sets] == [58.1, 82.1, 84.1]
    assert [percents(one["systems"]["first-sense"])[2] for one in sets] == [38.0, 22.4, 35.2]
    assert {one["resampled"] for one in sets} == {"documents"}


def agreement(annotator, project, basis="headline"):
    figures = json.loads(annotator("report", project, "--json"))["annotators"][basis]
    kappas = [figures["overall"]["fleiss_kappa"], *(pair["cohen_kappa"] for pair in figures["by_pair"])]
    items = [figures["overall"]["fleiss_kappa_items"], *(pair["items"] for pair in figures["by_pair"])]
    alphas = [figures["overall"][name] for name in ("krippendorff_alpha", "krippendorff_alpha_masi")]
    return [round(kappa, 3) for kappa in kappas], items, [round(alpha, 3) for alpha in alphas]


def test_three_lexicographers(annotator, data):
    folder = data / "three-lexicographers"
    annotator("import", "keys.senses", folder / "texts.data.xml")
    for name in "ABC":
        annotator("import", "keys.senses", "--keys", folder / f"{name}.key.txt", "--annotator", name)
    annotator("import", "all.senses", folder / "texts.data.xml", "--keys", folder / "verdicts.tsv")
    without_flags = [0.608, 0.647, 0.550, 0.629], [286, 299, 292, 317], [0.610, 0.623]
    assert agreement(annotator, "keys.senses") == without_flags
    assert agreement(annotator, "all.senses", "without_flags") == without_flags
    assert agreement(annotator, "all.senses")[:2] == ([0.537, 0.567, 0.461, 0.585], [363] * 4)
    assert "keeps 307 items and drops 56 (27 given no sense, 29 with no" in annotator("vote", "all.senses")
    assert len(read_keys(Path(annotator("export", "all.senses", "out").splitlines()[1]))) == 307
