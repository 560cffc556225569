import csv
import io

import pytest

from annotator.errors import FileError
from annotator.formats.verdicts import names_annotators
from annotator.project.annotators import list_annotators
from annotator.project.decisions import DEFECTIVE, NAME, NO_SENSE, UNSURE, decisions_in
from annotator.project.loading import NAMED_INSIDE, Owner, load_files
from annotator.project.reasons import flag_for
from tests.samples import LEND, MONEY_BANK, RIVER_BANK, stored

ROWS = [
    ["instance", "annotator", "senses", "flags", "notes"],
    ["d000.s000.t000", "Ann", f"{MONEY_BANK} {RIVER_BANK}", "", "both, I think; café"],
    ["d000.s000.t000", "Bo", "", "__inventory_inadequate__", ""],
    ["d000.s000.t001", "ann", LEND, "", ""],
    ["d000.s000.t001", "Bo", "", "__input_defective__", "cut off"],
]
LOADED = {
    ("d000.s000.t000", "Ann"): ((MONEY_BANK, RIVER_BANK), None, "both, I think; café"),
    ("d000.s000.t000", "Bo"): ((), NO_SENSE, "__inventory_inadequate__"),
    ("d000.s000.t001", "Ann"): ((LEND,), None, ""),
    ("d000.s000.t001", "Bo"): ((), DEFECTIVE, "__input_defective__; cut off"),
}


def table(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def labels(project):
    names = dict(list_annotators(project))
    return {
        (one.target(target).id, names[who]): (decision.senses, decision.flag, decision.note)
        for one in stored(project)
        for target, decisions in decisions_in(project, one.id, one.target_ids).items()
        for who, decision in decisions.items()
    }


SAVED_AS = {
    "tabs": table(ROWS, delimiter="\t", lineterminator="\n"),
    "BOM": table(ROWS).encode("utf-8-sig"),
    "semicolons in Windows-1252": table(ROWS, delimiter=";").encode("cp1252"),
    "UTF-16": table(ROWS, delimiter="\t").encode("utf-16"),
    "CR, all quoted": table(ROWS, lineterminator="\r", quoting=csv.QUOTE_ALL),
    "title and empty rows": table([["Verdicts, round 2"], [], ROWS[0], [""] * 5, *ROWS[1:], []]),
    "other headings and order": table(
        [["Comment", "Reason", "Sense keys", "Rater", "Target_ID"], *(row[::-1] for row in ROWS[1:])]
    ),
}


@pytest.mark.parametrize("how", SAVED_AS)
def test_a_table_loads_each_annotator_however_it_was_saved(small, write, how):
    path = write("verdicts.csv", SAVED_AS[how])
    assert names_annotators(path)
    loaded = load_files(small, [], {path: NAMED_INSIDE})
    assert labels(small) == LOADED
    assert loaded.summary == ["Loaded 2 labels of Ann.", "Loaded 0 labels and 2 flags of Bo."]
    assert not loaded.notes


def test_loading_twice_changes_nothing(small, write):
    keys = {write("verdicts.csv", table(ROWS)): NAMED_INSIDE}
    load_files(small, [], keys)
    before = small.path.read_bytes()
    load_files(small, [], keys)
    assert small.path.read_bytes() == before


def test_rows_that_leave_something_open_are_listed(small, write):
    rows = [
        ["d000.s000.t000", "Ann", "", "", "later"],
        ["d000.s000.t001", "", LEND, "", ""],
        ["d000.s000.t001", "Ann", LEND, "unsure", ""],
        ["d000.s000.t002", "Ann", "", "idiom", ""],
        ["d001.s000.t000", "Ann", "none of these", "", ""],
        ["d001.s000.t001", "Ann", RIVER_BANK, "idiom", ""],
        ["d009", "Ann", LEND, "", ""],
    ]
    notes = load_files(small, [], {write("v.csv", table([ROWS[0], *rows])): NAMED_INSIDE}).notes
    assert [note.split("line ")[1][0] for note in notes] == list("23458")
    assert labels(small) == {
        ("d000.s000.t001", "Ann"): ((), UNSURE, LEND),
        ("d000.s000.t002", "Ann"): ((), NO_SENSE, "idiom"),
        ("d001.s000.t000", "Ann"): ((), NO_SENSE, "none of these"),
        ("d001.s000.t001", "Ann"): ((RIVER_BANK,), None, "idiom"),
    }


def test_a_table_of_one_person_needs_no_column_for_them(small, write):
    path = write("cy.csv", "id,sense,flag\nd000.s000.t000,,name\n")
    assert not names_annotators(path)
    load_files(small, [], {path: Owner("Cy")})
    assert labels(small) == {("d000.s000.t000", "Cy"): ((), NAME, "")}


def test_a_table_of_texts_is_not_taken_for_labels(write):
    assert not names_annotators(write("reviews.csv", "id,text,annotator,label\n1,Fine.,Ann,good\n"))


@pytest.mark.parametrize(
    ("row", "cause"), [('t1,Ann,,,"open\nt2', "not closed"), ("t1,Ann,,,a,b", "more cells")]
)
def test_a_broken_table_is_refused_with_its_line(small, write, row, cause):
    with pytest.raises(FileError, match=rf"v\.csv, line 6: .*{cause}"):
        load_files(small, [], {write("v.csv", table(ROWS) + row): NAMED_INSIDE})
    assert not labels(small)


def test_reasons_become_flags():
    wordings = "__no_sense_applies__", "Proper-Noun", "Not sure", "?", "typo, unsure", "surname"
    assert list(map(flag_for, wordings)) == [NO_SENSE, NAME, UNSURE, UNSURE, DEFECTIVE, None]


def test_the_three_lexicographers_judged_every_item(project, data):
    folder = data / "three-lexicographers"
    loaded = load_files(project, [folder / "texts.data.xml"], {folder / "verdicts.tsv": NAMED_INSIDE})
    flags = [flag for _, flag, _ in labels(project).values()]
    assert [len(flags), *map(flags.count, (NO_SENSE, DEFECTIVE, UNSURE))] == [3 * 363, 100, 9, 0]
    assert not loaded.notes


@pytest.mark.parametrize("padding", ["", " ", "  "])
def test_a_table_is_known_wherever_its_opening_ends(write, padding):
    assert names_annotators(write("a.csv", f"instance,annotator,senses,note\nt1,Ann,,{padding}{'”' * 2000}"))


def test_other_columns_are_not_taken_for_keys(small, write):
    path = write("a.csv", f"id,word,senses,gloss\nd000.s000.t000,bank,{MONEY_BANK},a firm that lends\n")
    load_files(small, [], {path: Owner("Ann")})
    assert labels(small) == {("d000.s000.t000", "Ann"): ((MONEY_BANK,), None, "")}


def test_a_column_of_further_keys_is_read(small, write):
    path = write("a.csv", f"id,key,alternative\nd000.s000.t000,{MONEY_BANK},{RIVER_BANK}\n")
    load_files(small, [], {path: Owner("Ann")})
    assert labels(small) == {("d000.s000.t000", "Ann"): ((MONEY_BANK, RIVER_BANK), None, "")}
