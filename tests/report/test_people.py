import csv
import json

import pytest

from annotator.choice import Choice
from annotator.project.annotators import Exposure, enrol
from annotator.project.decisions import NO_SENSE, UNSURE, Decision
from annotator.project.suggesting import suggest
from annotator.report import people_tables
from annotator.report.as_json import report_json
from annotator.report.data import Report
from annotator.report.page import save_page
from annotator.report.text import save_csv
from tests.samples import MONEY_BANK
from tests.team import GAMBLING, MONEY, RIVER, decide, spots


def label(project, name, *labels):
    decide(project, name, dict(zip(spots(project), labels, strict=False)))


def overall(project, basis="headline"):
    return report_json(Report(project))["annotators"][basis]["overall"]


def test_no_sense_is_a_label_and_unsure_is_missing(texts):
    none, unsure = Decision((), "blind", NO_SENSE), Decision((), "blind", UNSURE)
    label(texts, "Ann", MONEY, RIVER, none, none, unsure, MONEY)
    label(texts, "Bob", MONEY, RIVER, none, MONEY, MONEY)
    figures, unflagged = overall(texts), overall(texts, "without_flags")
    assert (figures["items"], figures["observed_agreement"]) == (4, 0.75)
    assert figures["cohen_kappa"] == pytest.approx((0.75 - 5 / 16) / (1 - 5 / 16))
    assert (unflagged["items"], unflagged["cohen_kappa"]) == (2, 1)


def test_the_headline_keeps_the_label_from_before_others_were_seen(texts):
    label(texts, "Ann", MONEY, RIVER, GAMBLING)
    label(texts, "Bob", GAMBLING, RIVER)
    label(texts, "Bob", RIVER)
    places = list(spots(texts).values())
    Exposure(texts, enrol(texts, "Bob")).record_targets("labels", [places[0][1], places[2][1]])
    label(texts, "Bob", MONEY, RIVER, GAMBLING)
    first, final = overall(texts), overall(texts, "final_labels")
    assert (first["items"], first["observed_agreement"]) == (2, 0.5)
    assert (final["items"], final["observed_agreement"]) == (3, 1)
    [(_, labels, targets)] = Report(texts).people.confusions()
    assert set(labels) == {MONEY.senses, RIVER.senses} and list(targets) == [places[0][1]]


def test_senses_of_one_supersense_agree_at_that_grain(texts):
    label(texts, "Ann", GAMBLING, MONEY)
    label(texts, "Bob", Decision(("bank%1:21:00::",), "blind"), MONEY)
    assert overall(texts)["observed_agreement"] == 0.5 and overall(texts, "supersenses")["fleiss_kappa"] == 1


def test_an_undefined_coefficient_is_explained_in_every_form(texts, tmp_path):
    for name in ("Ann", "Bob"):
        label(texts, name, MONEY, MONEY)
    save_page(Report(texts), tmp_path / "page.html", False)
    assert overall(texts)["fleiss_kappa"] is None
    for text in (overall(texts)["fleiss_kappa_undefined"], (tmp_path / "page.html").read_text()):
        assert "every label is the same" in text


def test_the_page_and_the_spreadsheet_hold_the_report_and_every_row_has_its_lines(texts, tmp_path):
    list(suggest(texts, Choice("ppr")))
    said = {"system": "ppr", "suggested": MONEY_BANK, "confidence": 0.9}
    label(texts, "=Ann <b>", *(each._replace(**said) for each in [MONEY, RIVER] * 6))
    label(texts, "Bob", *[MONEY._replace(method="accepted", **said)] * 9, RIVER, MONEY, MONEY)
    report = Report(texts)
    values = json.loads(json.dumps(report_json(report), allow_nan=False))
    sways = {
        (each["name"], each["decisions"]): each["agreement"] for each in values["agreement_with_suggestion"]
    }
    assert sways["All annotators", "blind"] == pytest.approx(8 / 15) and sways["Bob", "assisted"] == 1
    assert [each["labels"] for each in values["pace"]] == [12, 12]
    assert values["confidence"][0]["precision_against_coverage"][-1]["coverage"] == 1
    for table in people_tables.every_table(report):
        assert len(table.lines) == len(table.rows) > 0 and all(map(len, table.lines))
    save_page(report, tmp_path / "page.html", False)
    page = (tmp_path / "page.html").read_text()
    assert page.count("data:image/svg") >= 3 and "Ann &lt;b&gt;" in page and "http" not in page
    save_csv(report, tmp_path / "report.csv", False)
    rows = {
        row[0]: row
        for row in csv.reader((tmp_path / "report.csv").read_text("utf-8-sig").splitlines())
        if row
    }
    assert rows["Headline"][1] == "12" and "'=Ann <b> and Bob" in rows
