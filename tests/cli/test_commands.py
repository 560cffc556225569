import json
import subprocess
import sys
from pathlib import Path

import pytest

from annotator.project import demo
from tests.samples import GOLD, STORY, XML

COMMANDS = ["open", "demo", "import", "suggest", "export", "report", "tag", "score", "systems"]


def test_the_whole_job(annotator, write):
    annotator(
        "import", "p.senses", write("s.data.xml", XML), "--keys", write("k", GOLD), "--annotator", "Ann"
    )
    annotator("suggest", "p.senses", "--system", "ppr")
    assert annotator("export", "p.senses", "out/s").split()[:2] == [
        str(Path("out", name)) for name in ("s.data.xml", "s.gold.key.txt")
    ]
    annotator("export", "p.senses", "out/s", "--system", "ppr")
    assert Path("out/s.gold.key.txt").read_text() == GOLD
    assert Path("out/s.ppr.key.txt").read_text() == annotator("tag", "s.data.xml", "--system", "ppr")
    scored = json.loads(annotator("score", "out/s.gold.key.txt", "out/s.ppr.key.txt", "--json"))
    overall = json.loads(annotator("report", "p.senses", "--json"))["agreement"]["imported"]["all_words"][
        "overall"
    ]
    assert overall["systems"]["ppr"]["f1"] == scored["f1"] > 0
    assert "Kappa" in annotator("report", "p.senses")


def test_one_command_gives_the_table_of_baselines(annotator, write):
    annotator("import", "p.senses", write("s.data.xml", XML), write("s.gold.key.txt", GOLD))
    assert "own texts" in annotator(
        "report", "p.senses", "--system", "svm", "--corpus", "s.data.xml", fails=True
    )
    xml, _ = write("t.data.xml", XML.replace(">bank", ">Bank")), write("t.gold.key.txt", GOLD)
    report = json.loads(annotator("report", "p.senses", "--system", "all", "--corpus", xml, "--json"))
    listed = [line.split()[0] for line in annotator("systems").splitlines() if not line.startswith(" ")]
    assert sorted(run["system"] for run in report["systems"].values()) == sorted(listed)
    assert "svm,corpus=t.data.xml" in annotator("report", "p.senses", "--system", "svm")


def test_not_even_force_replaces_a_project(annotator, write):
    annotator("import", "work", write("s.txt", STORY))
    assert "never replaced" in annotator("report", "work", "--html", "work", "--force", fails=True)
    assert "0 of" in annotator("report", "work")


def test_json_lines_point_into_the_text(annotator, write):
    text = "\U0001f600\r\n" + STORY
    records = list(map(json.loads, annotator("tag", write("s.txt", text), "--format", "jsonl").splitlines()))
    assert "interest rate" in [record["text"] for record in records]
    for record in records:
        assert " ".join(text[start:end] for start, end in record["spans"]) == record["text"]
        assert record["sense"].startswith(f"{record['lemma']}%") and 0 < record["confidence"] <= 1


def test_the_demo_with_no_display_goes_through_to_a_report(annotator, tmp_path, monkeypatch):
    monkeypatch.setattr(demo, "home", lambda: tmp_path)
    printed = annotator("demo")
    project, xml, keys, _, page = map(Path, printed.splitlines())
    assert project.is_file() and "Kappa" in page.read_text()
    assert all(f'id="{line.split()[0]}"' in xml.read_text() for line in keys.read_text().splitlines())
    assert len(keys.read_text().splitlines()) > 30
    assert annotator("demo") == printed


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("tag missing.txt", "missing.txt: No such file"),
        ("tag s.txt --system best", "there is no system “best”"),
        ("tag s.txt --system wsd-tm --set sweeps=lots", "sweeps must be a whole number"),
        ("tag s.txt --system knn", "needs a labelled corpus"),
        ("tag s.txt --format pdf", "--format"),
        ("import p.senses bad.xml", "bad.xml: not well-formed"),
        ("import p.senses s.txt --keys k", "say whose keys"),
        ("import s.txt", "s.txt: not a project. Name the project first"),
        ("suggest p.senses", "p.senses: no such project"),
        ("score k s.txt", "s.txt: none of its ids"),
        ("exprot", "exprot"),
    ],
)
def test_bad_input_gets_one_line_and_changes_nothing(annotator, write, tmp_path, command, message):
    files = {write("s.txt", STORY), write("bad.xml", "<corpus>"), write("k", GOLD)}
    [line] = annotator(*command.split(), fails=True).splitlines()
    assert message in line
    assert set(tmp_path.iterdir()) == files


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example(annotator, command):
    assert f"Example: annotator {command}" in annotator(command, "--help")


def test_commands_do_not_import_qt(write, lexicon):
    arguments = [
        "-X",
        "importtime",
        "-m",
        "annotator",
        "import",
        write("p.senses", ""),
        write("s.txt", STORY),
    ]
    imported = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, check=True).stderr
    assert "sqlalchemy" in imported and "PySide6" not in imported
