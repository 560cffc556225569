import pytest

from annotator.project.decisions import Method
from tests.samples import LOANS, MONEY_BANK, RIVER_BANK, RIVERS


@pytest.fixture
def lines(bench):
    bench.press("C")
    return bench


def neighbours(user, side):
    return [
        line.lower().split("|")[side].replace(",", "").split()[-1 if side == 0 else 0] for line in user.lines
    ]


def test_a_word_from_the_list_of_words(bench):
    words = bench.workspace.words
    assert (words.word, words.progress(0)) == (("bank", "NOUN"), (0, 5))
    assert sum(suggested for _, suggested in words.shares(words.word)) == 3  # of the document that was opened
    bench.press("F3")
    bench.type("riv")
    bench.press("Return")
    assert bench.lines == ["y bank of the |river|. The boat dri"]
    bench.press("Return")
    assert words.progress(0) == (1, 1)


@pytest.mark.parametrize(
    ("key", "side", "expected"),
    [
        ("Ctrl+Left", 0, ["every", "far", "grassy", "large", "the"]),
        ("Ctrl+Right", 2, ["charges", "lent", "of", "raised", "under"]),
    ],
)
def test_sorting_by_context(lines, key, side, expected):
    lines.press(key)
    assert neighbours(lines, side) == expected


def test_sorting_by_confidence_likeness_and_sense_and_grouping(lines):
    concordance, advice = lines.workspace.concordance, lines.session.advice
    lines.press("Shift+C")
    assert list(concordance.targets) == sorted(concordance.targets, key=advice.confidence)
    lines.press("Ctrl+Left", "Down", "Down", "Shift+L")
    assert neighbours(lines, 0)[:2] == ["grassy", "far"]
    lines.press("Ctrl+Left", "G")
    assert [advice.answer(id)[0] for id in concordance.targets] == [MONEY_BANK] * 3 + [RIVER_BANK] * 2
    lines.press("G", "Ctrl+Down", "Down")
    lines.press("0", "Shift+S")
    assert neighbours(lines, 0) == ["grassy", "far", "the", "every", "large"]


def test_filters_by_text_state_document_and_collection(lines):
    lines.press("Return", "Ctrl+L", "Tab")
    lines.type("RIVER")
    lines.press("Return")
    assert neighbours(lines, 0) == ["grassy", "far"]
    lines.press("Ctrl+L", "Tab", "Ctrl+A", "Del", "Tab", "Tab", "Down")
    assert neighbours(lines, 0) == ["large", "every", "grassy", "far"]
    lines.press("Tab", "Down")
    assert lines.workspace.lines.place.currentText() == "Collection: texts" and len(lines.lines) == 4
    lines.press("Down", "Escape")
    assert neighbours(lines, 0) == ["large", "every"] and lines.workspace.lines.table.hasFocus()


def test_one_key_labels_the_selection_as_one_step_and_a_digit_keeps_its_meaning(lines):
    order = [candidate.sense.key for candidate in lines.senses]
    lines.press("Down", "Down", "Down", "Shift+Down")
    assert [candidate.sense.key for candidate in lines.senses] == order
    lines.press("2")
    assert [each and each.senses for each in lines.decisions] == [None] * 3 + [(order[1],)] * 2
    assert lines.session.decided == {2: 2} and lines.workspace.concordance.row == 0
    lines.press("Ctrl+Z")
    assert not any(lines.decisions) and lines.workspace.concordance.row == 3


def test_lines_that_were_never_on_the_screen_count_as_bulk(user, write):
    user.new_project()
    user.drop(write("many.txt", "The bank lent money.\n" * 150))
    user.press("C", "Ctrl+A", "1")
    assert [each.method for each in (user.decisions[0], user.decisions[-1])] == [Method.ACCEPTED, Method.BULK]


def test_widening_and_reading_a_line(lines):
    table = lines.workspace.lines.table
    lines.press("Down", "Down", "Down", "Down", "W")
    assert table.rowHeight(4) > table.rowHeight(3)
    assert "<b>willows</b>" in table.passage(4).toPlainText()
    lines.press("R")
    assert (lines.reading.document_id, lines.targets[lines.reading.place - 1]) == (2, "far ADJ")
    assert lines.workspace.read_view.hasFocus()


def test_multiwords_and_other_parts_of_speech_are_counted_and_one_key_away(lines):
    assert "Include 2 " in lines.workspace.lines.related.text()
    lines.press("I")
    assert [line.split("|")[1] for line in lines.lines].count("blood bank") == 1 and len(lines.lines) == 7
    lines.press("Ctrl+A", "1")
    assert sum(map(bool, lines.decisions)) == 5 and "2 lines of other words passed over" in lines.said
    lines.press("S")
    assert lines.word == "bank" and "blood |bank|" in lines.lines[2]


@pytest.mark.parametrize(
    ("query", "found"), [("THE  far", 1), ('"bank"', 7), ("bank verb", 1), ("dri*", 1), ("<b>", 1), ("(", 0)]
)
def test_any_string(bench, query, found):
    bench.look_up(query)
    assert len(bench.lines) == found


def test_blind_work_shows_nothing_of_the_systems_in_any_view(user, write):
    user.new_project(blind=True)
    user.drop(write("loans.txt", LOANS), write("rivers.txt", RIVERS))
    space = user.workspace
    user.press("C", "Shift+C", "G", "Shift+S", "Ctrl+B")
    assert neighbours(user, 0) == ["the", "large", "every", "grassy", "far"] and not user.dialog
    assert [candidate.sense.number for candidate in user.senses] == list(range(1, 11))
    assert not space.lines.table.label(0, 1) and not any(map(any, space.words.shares(space.word)))
    user.press("Ctrl+4")
    assert "suggested," not in space.profile.page.toPlainText().replace("only suggested,", "")
    assert not any(row.examples for row in space.profile.profile.rows)
    user.press("Ctrl+5", "Right", "Ctrl+6")
    assert not space.gaps.clusters
    user.press("Ctrl+3", "Down", "Down", "Down", "1")
    assert user.decisions[3].method == Method.BLIND


def test_a_string_inside_a_split_verb_is_on_it_only_if_it_is_part_of_it(user, write):
    user.new_project()
    user.drop(write("a.txt", "She gave the big idea up."))
    for string, word in [("the", ""), ("up", "give up"), ("big", "big")]:
        user.look_up(f'"{string}"')
        assert user.word == word


def test_removing_the_document_of_a_line_and_undoing_that(lines):
    lines.press("Down", "Down", "Down", "Ctrl+Shift+Del")
    assert [info.name for info in lines.session.documents] == ["loans"] and len(lines.lines) == 3
    lines.press("Ctrl+Z")
    assert len(lines.lines) == 5
