"""Headword lists, documents and collections, the word profile, and the finish."""

import csv
from collections import Counter

from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QTextBrowser,
)

from annotator.formats.keys import read_keys
from annotator.gui.actions import MENUS
from annotator.gui.commands import commands_of
from annotator.project.runs import covered, find_run
from tests.samples import CELLS, MONEY_BANK, RIVER_BANK, RIVERS


def test_a_headword_list_scopes_navigation_progress_export_and_suggestions(bench, write, tmp_path):
    bench.press("Ctrl+Shift+H")
    bench.fill("bank noun 2, River, qwzx, loans, zebra")
    report = bench.read_message()
    assert (
        "qwzx: not in WordNet" in report
        and "a form of “loan”" in report
        and "zebra: not in the doc" in report
    )
    assert "0 of 3 decided" in bench.window.status.count.text() and len(bench.workspace.words.numbers) == 2
    met = []
    for _ in range(3):
        met.append(bench.word)
        bench.press("Return")
    assert met == ["bank", "bank", "river"] and "Nothing is left" in bench.said
    bench.press("Ctrl+E", "Return")
    bench.read_message()
    assert (tmp_path / "work.data.xml").read_text().count("<instance") == 6
    bench.drop(write("cells.txt", CELLS), write("more.txt", RIVERS + "Again."))
    assert covered(bench.session.project, find_run(bench.session.project, "encoder")) == {1, 2, 4}
    bench.press("Ctrl+Shift+H", "Ctrl+A", "Del", "Ctrl+Return")
    assert covered(bench.session.project, find_run(bench.session.project, "encoder")) == {1, 2, 3, 4}


def test_a_headword_list_from_a_spreadsheet(bench, write):
    file = write("list.csv", "My words\r\n\r\nPOS;Word;Quota\r\nVerb;Bank;\r\n".encode("utf-16"))
    bench.press("Ctrl+Shift+H", "Alt+L")
    bench.type(file)
    bench.press("Return", "Ctrl+Return", "Tab")
    assert bench.targets[bench.reading.place] == "bank VERB"
    bench.press("Ctrl+Z")
    assert not bench.session.scope


def test_documents_are_renamed_filed_removed_and_brought_back(bench, tmp_path):
    bench.press("Return", "F2")
    bench.fill("Q3 <b>loans</b>", "Finance")
    assert bench.session.documents[0][2:5] == ("loans", "Q3 <b>loans</b>", "Finance")
    bench.press("Ctrl+Shift+Del")
    assert [info.name for info in bench.session.documents] == ["rivers"] and bench.reading.document_id == 2
    assert bench.session.progress()[0] == 0 and bench.workspace.words.progress(0) == (0, 2)
    bench.press("Ctrl+E", "Return")
    bench.read_message()
    assert not read_keys(tmp_path / "work.gold.key.txt")
    bench.press("Ctrl+Z")
    assert bench.session.progress()[0] == 1
    bench.press("F6", "Ctrl+A", "F2")
    bench.fill("Both")
    assert {info.collection for info in bench.session.documents} == {"Both"}
    bench.press("Ctrl+Shift+Del")
    assert not bench.session.documents
    bench.drop(tmp_path / "loans.txt")
    assert "brought back" in bench.read_message() and bench.session.progress()[0] == 1


def test_a_profile_by_collection_as_a_page_and_a_table(bench, tmp_path):
    bench.press("F2")
    bench.fill(None, "=Finance")
    bench.press("Return", "Left", "Ctrl+4")
    shown = bench.workspace.profile.page.toPlainText()
    assert "=Finance" in shown and "The bank raised its fees." in shown and "<b>willows</b>" in shown
    for kind in ("HTML", "CSV"):
        bench.command(f"profile {kind}")
        bench.press("Return")
    assert "&lt;b&gt;willows" in (tmp_path / "bank-noun.html").read_text()
    with (tmp_path / "bank-noun.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["key"]: row for row in csv.DictReader(file)}
    columns = ["WordNet count", "'=Finance: decided", "'=Finance: suggested", "texts: suggested", "example 1"]
    assert [rows[MONEY_BANK][name] for name in columns] == ["20", "1", "2", "0", "The bank raised its fees."]
    assert rows[RIVER_BANK]["texts: suggested"] == "2"


def test_the_palette_reaches_submenus_and_the_sheet_lists_every_key(bench):
    bench.command("order least")
    assert bench.workspace.orders.text() == "Least confident first"
    bench.press("F1")
    sheet = bench.dialog.findChild(QTextBrowser).toPlainText()
    bench.press("Escape")
    actions = [action for menu in MENUS.values() for action in menu if action]
    assert all(a.title.replace("&", "").removesuffix("…") in sheet for a in actions if a.keys and a.listed)
    assert commands_of(bench.workspace).keys() <= {action.id for action in actions}


def test_no_key_has_two_meanings_and_every_control_has_a_name(bench):
    for view in "123456":
        bench.press(f"Ctrl+{view}")
        actions = [bench.window.commands[a.id] for menu in MENUS.values() for a in menu if a]
        keys = Counter(
            key.toString() for action in actions if action.isEnabled() for key in action.shortcuts()
        )
        assert max(keys.values()) == 1
    for kind in (QAbstractItemView, QLineEdit, QComboBox, QTextBrowser, QAbstractButton):
        for widget in bench.workspace.findChildren(kind):
            is_part = isinstance(widget, QHeaderView) or not type(widget.parent()).__module__.startswith(
                ("annotator", "PySide6")
            )
            if widget.focusPolicy().value and widget.window() is bench.window and not is_part:
                assert widget.accessibleName() or widget.text(), widget
