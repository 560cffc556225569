import pytest

from annotator.choice import Choice
from annotator.errors import AnnotatorError, ExistsError
from annotator.formats.exports import ExportFormat
from annotator.project import answers, exporting
from annotator.project.annotators import enrol
from annotator.project.decisions import NO_SENSE, Change, Decision, record
from annotator.project.exporting import Options, export
from annotator.project.importing import import_files
from annotator.project.loading import Owner, load_files
from annotator.project.suggesting import suggest
from annotator.report.as_json import report_json
from annotator.report.data import Report
from tests.samples import GOLD, LEND, MONEY_BANK, RIVER_BANK, XML
from tests.team import decide, spots


def contents(project, **options):
    exported = export(project, project.path.parent / "out" / "set", replace_files=True, **options)
    return [file.read_text() for file in exported.files]


def test_gold_holds_only_what_people_decided_and_the_rest_is_listed(small, ann):
    list(suggest(small, Choice("first-sense")))
    bo = enrol(small, "Bo")
    made = [(1, ann, (MONEY_BANK,)), (1, bo, (RIVER_BANK,)), (2, ann, (LEND,)), (3, ann, ())]
    for target, who, senses in made:
        record(
            small, who, [Change(1, target, who.id, Decision(senses, "blind", None if senses else NO_SENSE))]
        )
    xml, keys, left_out = contents(small)
    assert keys == f"d000.s000.t001 {LEND}\n"
    reasons = [line.split("\t")[-1] for line in left_out.splitlines()[1:]]
    assert reasons == ["annotators disagree", "no sense fits", "undecided", "undecided"]
    assert xml.count("<instance") == 5
    assert contents(small, options=Options(labelled_only=True))[0].count("<instance") == 1
    assert contents(small, annotator="bo")[1] == f"d000.s000.t000 {RIVER_BANK}\n"
    assert len(contents(small, system="first-sense")[1].splitlines()) == 5


def test_clashing_sources_are_prefixed(project, write):
    for name in ("one", "two"):
        load_files(
            project, [write(f"{name}.xml", XML.replace("small", name))], {write("k", GOLD): Owner("A")}
        )
    assert contents(project)[1] == "".join(
        f"{p}.{line}\n" for p in ("one", "two") for line in GOLD.splitlines()
    )


def test_ids_never_change_once_exported(small, write):
    load_files(small, [], {write("k", GOLD): Owner("A")})
    assert contents(small)[1] == GOLD
    load_files(small, [write("later.xml", XML.replace("small", "later"))], {})
    xml, keys, _ = contents(small)
    assert keys == GOLD and 'id="later.d000.s000.t000"' in xml


def test_an_export_replaces_nothing_unasked(small, write):
    kept = write("set.gold.key.txt", "mine")
    with pytest.raises(ExistsError):
        export(small, kept.with_name("set"))
    assert kept.read_text() == "mine" and not kept.with_name("set.data.xml").exists()


def test_an_unknown_owner_is_told_who_there_is(small, ann):
    with pytest.raises(AnnotatorError, match="It has: Ann"):
        contents(small, annotator="Bo")


def test_a_prefix_is_a_folder_only_if_it_ends_as_one(small, write):
    folder = write("stories/a.txt", "").parent
    assert export(small, folder).files[0] == folder.with_name("stories.data.xml")
    assert export(small, f"{folder}/").files[0] == folder / "work.data.xml"


@pytest.mark.parametrize("format", ["raganato", "csv"])
def test_a_large_project_is_read_in_other_processes_with_the_same_results(
    texts, write, tmp_path, monkeypatch, format
):
    import_files(
        texts, [write("rows.csv", "id,year,text\na,1987,The bank lent money.\nb,1988,A river bank.\n")]
    )
    list(suggest(texts, Choice("first-sense")))
    decide(texts, "Ann", dict.fromkeys(spots(texts), Decision((MONEY_BANK,), "blind")))
    results = []
    for folder, much in [("here", 10**6), ("apart", 6)]:
        for module in (exporting, answers):
            monkeypatch.setattr(module, "MUCH", much)
        exported = export(texts, tmp_path / folder / "x", options=Options(format=ExportFormat(format)))
        files = {path.name: path.read_bytes() for path in exported.files}
        results.append((files, exported.summary, report_json(Report(texts)) if format == "csv" else None))
    assert results[0] == results[1] and "20 labelled" in results[0][1]
