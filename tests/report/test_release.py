import hashlib

import pytest

from annotator.choice import Choice
from annotator.errors import ExistsError
from annotator.formats.keys import read_keys
from annotator.formats.raganato import read_raganato
from annotator.project.adjudication import likely_errors, rule
from annotator.project.annotators import adjudicator
from annotator.project.decisions import NO_SENSE, Decision, record
from annotator.project.handouts import hand_out
from annotator.project.judging import Case
from annotator.project.ledger import Ledger
from annotator.project.suggesting import suggest
from annotator.project.tasks import Terms
from annotator.report.edition import Context, Edition
from annotator.report.release import LooseEndsError, publish
from tests.team import GAMBLING, MONEY, RIVER, banks, copy_of, decide, spots


def contents(folder):
    return {str(p.relative_to(folder).as_posix()): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def documents(path):
    return list(read_raganato(path.read_bytes(), path))


@pytest.fixture
def task(texts):
    list(suggest(texts, Choice("ppr")))
    return banks(texts, terms=Terms("Take <b>one</b> sense.", annotators=2), per_document=1)


def label_all(project, *names, label=MONEY):
    for name in names:
        decide(project, name, dict.fromkeys(spots(project), label))


def test_the_systems_keys_are_the_same_before_and_after_annotation(texts, tmp_path):
    task = banks(texts)
    publish(texts, task, tmp_path / "before", Edition(), acknowledged=True)
    decide(texts, "Ann", dict.fromkeys(spots(texts), GAMBLING))
    publish(texts, task, tmp_path / "after", Edition())
    with texts.writing() as db:
        db.exec_driver_sql("DELETE FROM suggestion")
    publish(texts, task, tmp_path / "rerun", Edition())
    before, after, rerun = (contents(tmp_path / name / "systems") for name in ("before", "after", "rerun"))
    assert before == after == rerun and before["combined.key.txt"].count(b"\n") == 18
    assert GAMBLING.senses[0].encode() not in before["combined.key.txt"]


def test_a_release_holds_what_its_checksums_and_datasheet_say_and_is_repeatable(texts, task, tmp_path):
    label_all(texts, "Ann", "Bob")
    first = Ledger(texts, task).entries[0]
    name = next(name for name, spot in spots(texts).items() if spot == first.spot)
    for who in ("Ann", "Bob"):
        decide(texts, who, {name: Decision((), "blind", NO_SENSE, "private")})
    edition = Edition(development=33, licence="CC BY 4.0")
    publish(texts, task, tmp_path / "one", edition)
    with copy_of(texts, tmp_path / "renamed.senses") as copy:
        publish(copy, task, tmp_path / "two", edition)
    files = contents(tmp_path / "one")
    assert files == contents(tmp_path / "two") and not any(b"private" in data for data in files.values())
    sums = dict(line.split("  ")[::-1] for line in files.pop("SHA256SUMS").decode().splitlines())
    assert sums == {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
    assert f"{name}\tbank\tbank\tNOUN\tno sense fits" in files["left-out.tsv"].decode()
    parts = {part: documents(tmp_path / "one" / f"banks{part}.data.xml") for part in ("", ".dev", ".test")}
    for part, held in parts.items():
        ids = [target.id for document in held for target in document.targets]
        assert ids == list(read_keys(tmp_path / "one" / f"banks{part}.gold.key.txt")) != []
    assert sorted(d.id for d in parts[".dev"] + parts[".test"]) == sorted(d.id for d in parts[""])
    sheet = files["DATASHEET.md"].decode()
    assert all(
        fact in sheet for fact in ("5 of 6 items", "CC BY 4.0", r"\<b\>one", "seed 0", "| blind | ppr |")
    )


def test_only_the_chosen_context_goes_out_and_an_earlier_release_leaves_nothing(texts, task, tmp_path):
    label_all(texts, "Ann", "Bob")
    folder, sizes = tmp_path / "out", []
    publish(texts, task, folder, Edition(Context.DOCUMENT, development=50))
    with pytest.raises(ExistsError):
        publish(texts, task, folder, Edition())
    for context in reversed(Context):
        publish(texts, task, folder, Edition(context, window=1), replace_files=True)
        sizes.append({len(document.sentences) for document in documents(folder / "all-items.data.xml")})
    assert sizes == [{3}, {2, 3}, {1}] and not list(folder.glob("*.dev.*"))


def test_unmerged_files_and_disputes_must_be_acknowledged(texts, task, tmp_path):
    hand_out(texts, task, ["Ann", "Bob", "Cy"], tmp_path / "files")
    label_all(texts, "Ann", "Bob")
    with pytest.raises(LooseEndsError, match="Cy's file is not merged"):
        publish(texts, task, tmp_path / "out", Edition())
    label_all(texts, "Cy", label=RIVER)
    with pytest.raises(LooseEndsError, match="6 disputes"):
        publish(texts, task, tmp_path / "out", Edition())
    assert not (tmp_path / "out").exists()
    publish(texts, task, tmp_path / "out", Edition(), acknowledged=True)
    assert "6 disputes" in (tmp_path / "out" / "DATASHEET.md").read_text()


def test_the_datasheet_counts_labels_changed_after_a_system_disputed_them(texts, task, tmp_path, monkeypatch):
    monkeypatch.setattr("annotator.project.adjudication.SURE", 0.2)
    label_all(texts, "Ann", "Bob", label=GAMBLING)
    judge, doubts = adjudicator(texts, "Ann"), likely_errors(Ledger(texts, task))
    for (entry, said), label in zip(doubts, [GAMBLING, MONEY], strict=False):
        ruling = label._replace(method="adjudicated", system=said.system, suggested=said.keys[0], shown=True)
        step = rule(texts, judge, Case(entry.spot, entry.word, entry.decisions, None, True), ruling)
        record(texts, judge, step.changes)
    assert len(likely_errors(Ledger(texts, task))) == len(doubts) - 2
    publish(texts, task, tmp_path / "out", Edition())
    assert "disputed them: 2. Of those, 1 changed" in (tmp_path / "out" / "DATASHEET.md").read_text()
