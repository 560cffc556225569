"""Annotated corpora in, and labels out, by command."""

import csv
from pathlib import Path

import pytest

from tests.formats.test_senseval import sample
from tests.samples import GOLD, MONEY_BANK, XML

SAMPLE = (
    sample("a <head>hard</head> bed", "hard-a", ["Firm"])
    + sample("a <head>hard</head> task", "hard-a", ["1"])
    + sample("a phone <head>line</head>", "line-n", ["1"])
    + sample("Maginot <head>Line</head>", "line-n", ["P"])
)
SEMCOR = """<contextfile><context><s snum="1">
<wf pos="NN" lemma="bank" wnsn="2" lexsn="1:14:00::">Banks</wf>
<wf pos="VB" lemma="lend" wnsn="2" lexsn="2:40:00::">lend</wf>
<wf pos="NN" lemma="money" wnsn="9" lexsn="1:99:00::">money</wf>
</s></context></contextfile>"""


@pytest.fixture
def labelled(annotator, write):
    annotator("import", "p.senses", write("a.xml", XML), write("a.gold.key.txt", GOLD))


@pytest.fixture
def own_home(lexicon, tmp_path, monkeypatch):
    """So that inventories made here are not left in the shared data folder."""
    (tmp_path / "lexicons").mkdir()
    (tmp_path / "lexicons" / lexicon.folder.name).symlink_to(lexicon.folder)
    monkeypatch.setenv("ANNOTATOR_HOME", str(tmp_path))


def keys(annotator, project, *options):
    return Path(annotator("export", project, "keys", "--force", *options).splitlines()[1]).read_text()


@pytest.mark.parametrize("format", ["conllu", "jsonl", "senseval"])
def test_an_export_comes_back_with_its_labels(annotator, labelled, format):
    written, left_out = annotator("export", "p.senses", "out", "--format", format).splitlines()
    assert left_out == "out.gold.left-out.tsv"
    annotator("import", "again.senses", written)
    assert sorted(keys(annotator, "again.senses").splitlines()) == GOLD.splitlines()


@pytest.mark.parametrize("format", ["conllu", "jsonl", "senseval"])
def test_a_systems_answers_never_come_back_as_gold(annotator, labelled, write, format):
    annotator("import", "p.senses", "--keys", write("k", GOLD), "--system", "bem")
    written = annotator("export", "p.senses", "out", "--format", format, "--system", "bem").splitlines()[0]
    annotator("import", "again.senses", written, "--annotator", "Ann")
    assert not keys(annotator, "again.senses")
    assert len(keys(annotator, "again.senses", "--system", "exported bem").splitlines()) == 5


def test_a_spreadsheet_has_context_gloss_and_metadata(annotator, write):
    annotator("import", "p.senses", write("news.csv", "id,text,desk\nn1,=1+1 <b>banks</b> lend.,@money\n"))
    target = annotator("export", "p.senses", "out", "--format", "csv").splitlines()[0]
    with Path(target).open(encoding="utf-8-sig") as file:
        row = next(row for row in csv.DictReader(file) if row["lemma"] == "bank")
    assert (row["left"], row["word"], row["left out"]) == ("'=1+1 <b>", "banks", "undecided")
    assert (row["document"], row["document id"], row["desk"]) == ("n1", "n1", "'@money")

    annotator("import", "p.senses", write("v.csv", f"id,annotator,sense\n{row['id']},Ann,{MONEY_BANK}\n"))
    assert "already exist" in annotator("export", "p.senses", "out", "--format", "csv", fails=True)
    annotator("export", "p.senses", "out", "--format", "csv", "--labelled-only", "--force")
    [_, line] = Path(target).read_text(encoding="utf-8").splitlines()
    assert f"{MONEY_BANK},a financial institution" in line
    annotator("export", "p.senses", "out")
    assert Path("out.documents.tsv").read_text() == "document\tid\tdesk\nn1\tn1\t'@money\n"


def test_inception_gets_a_file_for_each_document(annotator, labelled):
    folder = Path(annotator("export", "p.senses", "out", "--format", "inception").splitlines()[0])
    assert sorted(file.name for file in folder.rglob("*.xm?")) == ["TypeSystem.xml", "d000.xmi", "d001.xmi"]
    assert 'sofaString="River banks &amp; &lt;b&gt;"' in (folder / "documents" / "d001.xmi").read_text()


def test_semcors_labels_load_under_the_name_given_and_never_undo_later_work(annotator, write):
    annotator("import", "p.senses", write("br-a01.xml", SEMCOR), "--annotator", "Princeton")
    assert keys(annotator, "p.senses").split()[1::2] == [MONEY_BANK, "lend%2:40:00::"]
    later = write("k", "br-a01.s000.t000 bank%1:17:01::")
    annotator("import", "p.senses", "--keys", later, "--annotator", "Princeton")
    annotator("import", "p.senses", "br-a01.xml", "--annotator", "Princeton")
    assert keys(annotator, "p.senses").split()[1] == "bank%1:17:01::"


def test_a_name_without_any_labels_is_refused(annotator, write):
    assert "--keys" in annotator("import", "p.senses", write("a.xml", XML), "--annotator", "Ann", fails=True)
    assert not Path("p.senses").exists()


def test_a_lexical_sample_makes_a_project_with_its_own_senses(annotator, write, own_home):
    annotator("import", "p.senses", write("sample.xml", SAMPLE))
    assert keys(annotator, "p.senses") == "i1 Firm\ni1-2 1\ni1-3 line.n.1\n"
    assert Path("keys.gold.left-out.tsv").read_text().endswith("\tname\n")

    annotator(
        "import", "p.senses", "--keys", write("k", "hard-a i1-2 Firm\nline-n i1-4 1\n"), "--annotator", "Bo"
    )
    annotator("import", "p.senses", write("v.tsv", "id\tannotator\tsense\ni1\tBo\tFirm\n"))
    assert keys(annotator, "p.senses", "--annotator", "Bo") == "i1 Firm\ni1-2 Firm\ni1-4 line.n.1\n"

    annotator("import", "other.senses", "keys.data.xml", "keys.gold.key.txt", "--lexicon", "sample")
    assert keys(annotator, "other.senses") == "i1 Firm\ni1-2 1\ni1-3 line.n.1\n"


def test_labels_of_another_inventory_stay_out_of_a_project(annotator, labelled, write):
    annotator("import", "p.senses", write("sample.xml", SAMPLE))
    assert keys(annotator, "p.senses") == GOLD


def test_the_senseval_samples_import_with_their_labels(annotator, data, own_home):
    annotator("import", "p.senses", data / "corpora" / "senseval-interest-hard.zip")
    senses = keys(annotator, "p.senses").split()[1::2]
    assert (len(senses), len(set(senses)), senses.count("HARD1")) == (6701, 9, 3455)
