import pytest

from annotator.errors import Cancelled, FileError
from annotator.project.annotators import find_annotator
from annotator.project.decisions import decided_counts
from annotator.project.documents import list_documents
from annotator.project.loading import Owner, load_files
from annotator.project.worksheet import Worksheet
from tests.samples import GOLD, MONEY_BANK, RIVER_BANK, STORY, XML, stored

ANN = Owner("Ann")


def test_text_is_stored_exactly_with_offsets_in_code_points(project, write):
    text = "\U0001f600 Cafe\u0301\0\r\n\r\n" + STORY.replace("interest rate", "interest\r\nrate")
    load_files(project, [write("story.txt", text)], {})
    [(_, document, _)] = stored(project)
    found = {document.words(target): target.lemma for target in document.targets}
    assert document.text == text
    assert (found["interest rate"], found["gave up"]) == ("interest_rate", "give_up")
    assert "Mary" not in found


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("cut.xml", XML[:-60], "not well-formed"),
        ("empty.txt", " \n", "holds no text"),
        ("image.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x81", "not text"),
        ("paper.odt", b"PK", "cannot be read as documents"),
    ],
)
def test_a_bad_file_is_named_and_leaves_the_project_as_it_was(small, write, name, content, cause):
    before = small.path.read_bytes()
    [failure] = load_files(small, [write(name, content)], {}).failures
    assert name in str(failure) and cause in str(failure)
    assert small.path.read_bytes() == before


def test_the_good_files_of_a_folder_go_in_once(project, write):
    for name, content in [
        ("a/one.txt", STORY),
        ("b/one.txt", "A dog barked."),
        ("c.txt", ""),
        (".hidden", "x"),
    ]:
        folder = write(f"texts/{name}", content).parent
    assert len(load_files(project, [folder], {}).failures) == 1
    assert len(load_files(project, [folder], {}).notes) == 2
    assert [info.name for info in list_documents(project)] == ["one", "one-2"]


def test_a_cancelled_import_can_be_taken_up_again(project, write):
    files = [write(f"{n}.txt", f"The bank lent {n} coins.") for n in range(4)]

    def cancel_midway(what, share):
        if share > 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        load_files(project, files, {}, cancel_midway)
    assert 0 < len(list_documents(project)) < 4
    load_files(project, files, {})
    assert [info.name for info in list_documents(project)] == ["0", "1", "2", "3"]


def test_keys_bind_to_the_file_given_with_them(small, write):
    other, keys = write("other.data.xml", XML.replace("The<", "A<")), write("a.key", GOLD)
    load_files(small, [other], {keys: ANN})
    assert decided_counts(small) == {3: 3, 4: 2}
    with pytest.raises(FileError, match=r"a\.key, line 1: the id d000.s000.t000 is in both"):
        load_files(small, [], {keys: ANN})


def test_documents_do_not_go_in_without_their_keys(project, write):
    with pytest.raises(FileError, match="none of its ids"):
        load_files(project, [write("a.xml", XML)], {write("a.key", f"t9 {MONEY_BANK}"): ANN})
    assert not list_documents(project)


def test_lines_that_do_not_resolve_are_listed(small, write):
    keys = write("a.key", GOLD.replace(RIVER_BANK, "bank%1:99:00::") + f"t9 {MONEY_BANK}\n")
    unknown_key, unknown_id = load_files(small, [], {keys: ANN}).notes
    assert "line 5" in unknown_key and "line 6" in unknown_id
    assert decided_counts(small) == {1: 3, 2: 1}


def test_loading_keys_again_says_what_they_supersede(small, write):
    load_files(small, [], {write("a.key", GOLD): ANN})
    loaded = load_files(small, [], {write("b.key", GOLD.replace(MONEY_BANK, RIVER_BANK)): ANN})
    assert "supersede 1 different decision" in loaded.summary[-1]
    assert Worksheet(small, find_annotator(small, "Ann"), 1).decision(0).senses == (RIVER_BANK,)


def test_the_keys_of_another_set_with_the_same_ids_are_refused(small, write):
    keys = write("a.key", "".join(f"{line.split()[0]} dog%1:05:00::\n" for line in GOLD.splitlines()))
    with pytest.raises(FileError, match=r"a\.key: belongs to other texts.*line 1: .* is “bank”"):
        load_files(small, [], {keys: ANN})
    assert not decided_counts(small)


def test_keys_for_several_sets_load_into_a_project_of_one(small, write):
    ours = "".join(f"small.{line}\n" for line in GOLD.splitlines())
    others = "".join(f"other.t{n} {MONEY_BANK}\n" for n in range(50))
    [note] = load_files(small, [], {write("all.key", ours + others): ANN}).notes
    assert "lines 6 to 55" in note
    assert decided_counts(small) == {1: 3, 2: 2}
