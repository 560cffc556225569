import pytest
from PySide6.QtCore import QAbstractItemModel, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QLabel,
    QLineEdit,
    QTextEdit,
    QWidget,
)

from annotator.corpus import Word
from annotator.formats.keys import read_keys
from annotator.project.annotators import Exposure, enrol
from annotator.project.decisions import record
from annotator.project.documents import load_document
from annotator.project.file import Project
from annotator.project.ledger import Ledger
from annotator.project.merging import merge
from annotator.project.runs import list_runs
from annotator.project.targets import reshape
from annotator.project.tasks import Terms, enter_task
from tests.samples import MONEY_BANK, RIVER_BANK
from tests.team import GAMBLING, MONEY, RIVER, banks, copy_of, corpus, decide, spots

VIEWS = [f"Ctrl+{n}" for n in range(1, 9)]


@pytest.fixture
def lead(user, write):
    user.new_project(blind=True)
    user.drop(write("texts.data.xml", corpus()))
    return user


def enter(user, task):
    enter_task(user.session.project, user.session.who, task)
    user.restart()


def click(user, text):
    next(b for b in user.dialog.findChildren(QAbstractButton) if b.text().replace("&", "") == text).click()
    user.settle()


def texts_in(widget):
    """All that the visible widgets say, also in tooltips and to a screen reader."""
    roles = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole, Qt.ItemDataRole.AccessibleTextRole
    for each in filter(QWidget.isVisible, widget.findChildren(QWidget)):
        if isinstance(each, QLabel | QAbstractButton):
            yield each.text()
        elif isinstance(each, QTextEdit):
            yield each.toPlainText()
        elif isinstance(each, QAbstractItemView) and isinstance(model := each.model(), QAbstractItemModel):
            cells = (model.index(row, column) for row in range(30) for column in range(4))
            yield from (str(cell.data(role)) for cell in cells if cell.isValid() for role in roles)


def walk(user):
    """The pixels and the text of every view, after each key that would bring a system's opinion out."""
    seen = []
    QApplication.setCursorFlashTime(0)
    for field in user.workspace.findChildren(QLineEdit):
        field.setClearButtonEnabled(False)  # it fades in
    keys = {
        "Ctrl+1": ["L", "O", "Right", "L"],
        "Ctrl+3": ["Shift+C", "Shift+L", "G", "Shift+S"],
        "Ctrl+5": ["Right"],
    }
    for view in VIEWS:
        user.press(view)
        for key in [None, *keys.get(view, ())]:
            user.press(*filter(None, [key]))
            user.session.counted()
            user.settle()
            seen.append((view, key, list(texts_in(user.workspace)), user.workspace.grab().toImage()))
    return seen


@pytest.mark.parametrize("in_task", [True, False])
def test_no_view_shows_a_trace_of_a_suggestion_or_anothers_label(lead, monkeypatch, in_task):
    """With them and without them, every view is the same to the pixel."""
    task = banks(lead.session.project) if in_task else None
    if in_task:
        lead.session.follow("combined")  # the task alone must hide them
    decide(
        lead.session.project, "Bob", dict.fromkeys(spots(lead.session.project), GAMBLING._replace(note="his"))
    )
    lead.reading.save_place()
    enter(lead, task)
    assert "combined" in lead.reading.sheet.suggestions and lead.session.advice
    exposed = Exposure(lead.session.project, lead.session.who).documents
    with_them = walk(lead)
    assert Exposure(lead.session.project, lead.session.who).documents == exposed
    lead.press("Ctrl+1", "[", "]", "[")
    lead.quit()
    monkeypatch.setattr("annotator.gui.suggester.Suggester._choices", lambda self: [])
    with Project(lead.folder / "work.senses", lead.window.lexicon) as project:
        decide(project, "Bob", dict.fromkeys(spots(project)))
        with project.writing() as db:
            db.exec_driver_sql("DELETE FROM suggestion")
    lead.start()
    assert not lead.reading.sheet.suggestions
    for one, other in zip(with_them, walk(lead), strict=True):
        assert one[:3] == other[:3]
        assert one[3] == other[3], one[:2]


def test_from_a_sample_to_a_release_by_keys(lead, tmp_path):
    lead.press("Ctrl+T")
    lead.dialog.entered.guidelines.setPlainText("Take <b>one</b> sense.")
    assert lead.dialog.prospects.topLevelItem(0).text(1) == "18" and lead.dialog.prospects.isColumnHidden(3)
    lead.fill("banks", "bank", "2")
    assert "Added 4 items" in lead.read_message()
    assert lead.session.progress() == (0, 4) and "<b>one" in lead.workspace.guidelines.toPlainText()
    lead.command("hand out")
    lead.dialog.names.setPlainText("A\nB\nC")
    lead.press("Ctrl+Return")
    assert "C: 4 items" in lead.read_message()

    files = [tmp_path / f"banks.{name}.senses" for name in "ABC"]
    for path, keys in zip(files, ["2211", "2120", "21U3"], strict=True):
        lead.drop(path)
        assert lead.session.who.name == path.stem[-1] and lead.workspace.guidelines.isVisible()
        lead.press(*keys)
        assert "Send this file back" in lead.said and not list_runs(lead.session.project)
    lead.drop(tmp_path / "work.senses")
    assert lead.session.who.name == "Ann"
    lead.press("Ctrl+M")
    lead.type(" ".join(f'"{path.name}"' for path in files))
    lead.press("Return")
    assert "4 decisions by B" in lead.dialog.text() and not Ledger(lead.session.project).entries
    click(lead, "Merge")
    lead.read_message()

    lead.press("Ctrl+7", "Return")
    view = lead.workspace.adjudicate
    assert "1 of 3" in view.heading.text() and [card.name.text()[-1] for card in view.cards] == list("ABC")
    lead.command("majority vote")
    click(lead, "Settle")
    assert "1 of 2" in view.heading.text()
    lead.press("C", "Ctrl+Z", "B", "0")
    assert "Everything" in lead.said
    lead.command("publish")
    lead.press("Return")
    assert "Published 3 gold items" in lead.read_message()
    gold = read_keys(tmp_path / "banks-release" / "banks.gold.key.txt")
    assert list(gold.values()) == [(MONEY_BANK,), (RIVER_BANK,), (MONEY_BANK,)]

    lead.press("Ctrl+8")
    table = lead.workspace.agreement.overall
    table.setFocus()
    lead.press("Down", "Up", "Return")
    assert table.table.rows[0][:2] == ["Headline", "4"] and len(lead.lines) == 4
    assert any("A" in candidate.backers for candidate in lead.senses)


def test_each_annotator_has_their_own_order_of_senses_in_every_view(lead):
    task = banks(lead.session.project, terms=Terms(shuffled=True))
    in_lexicon = [candidate.sense.key for candidate in lead.senses]
    enter(lead, task)
    anns = [candidate.sense.key for candidate in lead.senses]
    lead.press("1", "Ctrl+3")
    assert [candidate.sense.key for candidate in lead.senses] == anns != in_lexicon
    lead.command("change annotator")
    lead.fill("Bob")
    enter(lead, task)
    assert [candidate.sense.key for candidate in lead.senses] not in (anns, in_lexicon)


def test_seeing_a_dispute_ends_blindness_on_that_target_alone(lead):
    project = lead.session.project
    for name, label in [("A", MONEY), ("B", RIVER._replace(note="by the <i>water"))]:
        decide(project, name, {"money.d000.s0.t0": label})
    lead.restart()
    lead.press("Ctrl+7", "Return")
    assert lead.workspace.adjudicate.cards[1].note.text() == "Note: by the <i>water"
    lead.press("Ctrl+1", "1", "1")
    assert [lead.reading.sheet.decision(at).method for at in (0, 1)] == ["chosen", "blind"]


def test_likely_errors_are_agreed_labels_that_a_system_disputes(lead, monkeypatch):
    monkeypatch.setattr("annotator.project.adjudication.SURE", 0.2)
    for name in "AB":
        decide(lead.session.project, name, {"money.d000.s0.t0": GAMBLING})
    lead.restart()
    lead.press("Ctrl+7", "Return", "L")
    assert "Combined" in lead.workspace.adjudicate.cards[2].name.text()
    lead.press("C")
    [entry] = Ledger(lead.session.project).entries
    assert entry.verdict.mode == "assisted" and entry.verdict.senses == (entry.verdict.ruling.suggested,)
    lead.press("L", "L", "A", "3")
    [entry] = Ledger(lead.session.project).entries
    assert entry.verdict.mode == "assisted" and entry.verdict.ruling.system == "combined"


@pytest.mark.parametrize("key, left", [("A", "bank"), ("B", "bank_rate")])
def test_a_conflict_is_settled_either_way_after_asking(lead, tmp_path, key, left):
    project = lead.session.project
    with copy_of(project, tmp_path / "copy.senses") as copy:
        step = reshape(copy, load_document(copy, 1), [((1, 2), Word("bank_rate", "NOUN"))])
        record(copy, enrol(copy, "A"), step.changes, step.edits)
        decide(
            copy,
            "A",
            dict.fromkeys(spots(copy, "bank_rate"), MONEY._replace(senses=("bank_rate%1:21:00::",))),
        )
        decide(project, "B", {"money.d000.s0.t0": MONEY})
        merge(project, [copy.path])
    lead.restart()
    lead.press("Ctrl+7", "Return")
    assert "A ruling here removes “bank rate”" in lead.workspace.adjudicate.heading.text()
    lead.press(key)
    click(lead, "Withdraw")
    if key == "A":
        lead.press("Down", "0")
        assert "2 settled" in lead.workspace.adjudicate.heading.text()
    [entry] = Ledger(lead.session.project).entries
    assert entry.word.lemma == left and entry.verdict.senses
