import multiprocessing

import pytest
from sqlalchemy import func, select

from annotator.errors import Cancelled
from annotator.formats import archives
from annotator.formats.finding import find
from annotator.project import importing, preparing, tables
from annotator.project.documents import list_documents, load_document
from annotator.project.file import Project
from annotator.project.importing import import_files, import_text
from tests.documents import PICTURE, column, pdf, zipped
from tests.samples import STORY, XML, stored

CORPUS = {
    "news/README": "About these stories.",
    "news/index.txt": "".join(f"sport/{n} football\n" for n in range(30)),
    "news/preface.txt": "These stories are true.",
    "news/finance/1": "The bank closed.",
    "news/finance/2.html": "<p>The rate rose.",
    "news/sport/1": "The match ended.",
    "news/sport/bad.pdf": "no PDF",
    "news/sport/.DS_Store": "x",
}
TABLE = "id,title,text\n" + "".join(f"r{n},Story {n},The bank lent {n} coins.\n" for n in range(6))


@pytest.mark.parametrize("packed", [False, True])
def test_sub_folders_are_collections_and_companions_are_passed_over(project, write, tmp_path, packed):
    for name, content in CORPUS.items():
        write(f"all/{name}", content)
    path = write("all.zip", zipped(CORPUS)) if packed else tmp_path / "all"
    imported = import_files(project, [path])
    assert [(info.collection, info.name) for info in list_documents(project)] == [
        ("news/finance", "1"),
        ("news/finance", "2"),
        ("news", "preface"),
        ("news/sport", "1-2"),
    ]
    assert [str(failure) for failure in imported.failures] == [
        f"{path / 'news/sport/bad.pdf'}: damaged, or not a PDF"
    ]
    assert imported.repeats == [
        f"{path}: passed over news/README, news/index.txt, as not among its documents"
    ]
    assert import_files(project, [tmp_path / "all/news/README"]).documents == 1


def test_many_repeats_are_counted(project, write):
    path = write("a.zip", zipped({f"{n}.txt": f"The bank lent {n} coins." for n in range(9)}))
    import_files(project, [path])
    [note] = import_files(project, [path]).repeats
    assert note.startswith("Skipped 9 files that are already in the project")
    assert len(list_documents(project)) == 9


def test_the_copy_of_a_bad_file_fails_too(project, write):
    imported = import_files(project, [write("a.txt", " "), write("b.txt", " ")])
    assert len(imported.failures) == 2 and not imported.repeats


@pytest.mark.parametrize(
    ("limit", "cause"), [("LIMIT_FILES", "more than the limit of 1 files"), ("LIMIT_RATIO", "times its size")]
)
def test_an_archive_past_a_limit_is_refused(project, write, monkeypatch, limit, cause):
    monkeypatch.setattr(archives, limit, 1)
    monkeypatch.setattr(archives, "_ANY_RATIO_MB", 0)
    [failure] = import_files(project, [write("a.zip", zipped({"a": STORY * 9, "b": "More."}))]).failures
    assert cause in str(failure) and not list_documents(project)


def test_a_damaged_archive_or_member_is_named(project, write):
    whole = zipped({"a.txt": STORY, "b.txt": "A dog barked."})
    paths = [write("cut.zip", whole[:-30]), write("hurt.zip", whole[:45] + b"xx" + whole[47:])]
    cut, hurt = map(str, import_files(project, paths).failures)
    assert "cut.zip: damaged" in cut and "a.txt: damaged" in hurt
    assert [info.name for info in list_documents(project)] == ["b"]


def test_rows_keep_their_metadata(project, write):
    import_files(project, [write("loans.csv", TABLE)])
    info = list_documents(project)[2]
    assert (info.name, info.title, info.collection) == ("r2", "Story 2", "loans")
    assert load_document(project, info.id).document.metadata == {"id": "r2", "title": "Story 2"}


def test_a_table_that_is_cancelled_midway_leaves_nothing(project, write, monkeypatch):
    def cancel_midway(what, share):
        if share > 0.6:
            raise Cancelled

    monkeypatch.setattr(importing, "_SAVE_EVERY", 0)
    with pytest.raises(Cancelled):
        import_files(project, [write("loans.csv", TABLE)], cancel_midway)
    with project.reading() as db:
        assert not db.scalar(select(func.count()).select_from(tables.document))
    assert import_files(project, [write("loans.csv", TABLE)]).documents == 6


def test_other_processes_give_the_same_project(project, lexicon, write, tmp_path, monkeypatch):
    paths = [write("all.zip", zipped(CORPUS)), write("loans.csv", TABLE), write("s.xml", XML)]
    here = import_files(project, paths)
    monkeypatch.setattr(preparing, "_LITTLE", 0)
    monkeypatch.setattr(preparing, "_BATCH_FILES", 2)
    with Project.create(tmp_path / "other.senses", lexicon) as other:
        elsewhere = import_files(other, paths)
        assert stored(other) == stored(project)
    assert list(map(str, elsewhere.failures)) == list(map(str, here.failures))
    assert not multiprocessing.active_children()


def test_a_document_in_another_language_is_pointed_out(project, write):
    german = write("de.txt", "Die Bank hat die Zinsen erhöht, und die Kunden sind nicht zufrieden.")
    [note] = import_files(project, [german, write("en.txt", STORY)]).repeats
    assert note.startswith(f"{german}: not in the language of WordNet 3.0") and "“de”" in note


def test_pasted_text_stays_text(project):
    text = "<html><b>The bank</b> &amp; =SUM(A1)\x07\r\n"
    import_text(project, "Notes 1/2", text)
    [info] = list_documents(project)
    assert (info.title, load_document(project, info.id).document.text) == ("Notes 1-2", text)


def test_reuters_is_its_stories(data):
    entries = find([data / "corpora" / "reuters.zip"]).entries
    assert len(entries) == 10_788
    assert {entry.collection for entry in entries} == {"reuters/test", "reuters/training"}


def test_the_scanned_pages_of_a_pdf_are_pointed_out(project, write):
    path = write("a.pdf", pdf(column(["The bank closed."], 60, 120), [PICTURE]))
    imported = import_files(project, [path])
    [notice] = imported.repeats
    assert imported.documents == 1
    assert notice.startswith(f"{path}: page 2 seems to be scanned")
