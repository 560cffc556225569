from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication


def test_pasted_text_is_stored_exactly(user):
    text = "<b>The\u00a0bank</b> & =SUM(A1)\r\n\r\nraised its rate.\x07"
    user.new_project()
    QApplication.clipboard().setText(text)
    user.press("Ctrl+V")
    user.type("Notes")
    user.press("Return")
    assert [info.title for info in user.session.documents] == ["Notes"]
    assert user.reading.sheet.document.text == text
    assert "bank NOUN" in user.targets


def test_an_import_ends_with_what_failed_and_the_concordance_shows_metadata(user, write):
    user.new_project()
    user.drop(write("news.csv", "id,author,text\nn1,<b>Ann</b>,The bank closed.\n"), write("scan.pdf", "x"))
    assert "scan.pdf: damaged" in user.read_message()
    user.look_up("bank")
    view = user.workspace.lines
    assert view.described.isVisible() and view.described.text() == "id: n1 · author: <b>Ann</b>"
    assert view.described.textFormat() == Qt.TextFormat.PlainText
