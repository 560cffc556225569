"""Drives the real window as a person does: keys go to whatever has the focus."""

from PySide6.QtCore import QEvent, QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from annotator.gui.window import Window


class User:
    def __init__(self, qtbot, folder):
        self.qtbot, self.folder = qtbot, folder

    def start(self, *paths, demo=False):
        self.window = Window()
        self.window.show()
        self.window.start(list(paths), demo)
        self.settle()

    def quit(self):
        self.window.close()
        self.window.wait()
        QApplication.processEvents()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def restart(self):
        self.quit()
        self.start()

    def until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=300_000)  # first use compiles the kernels

    def settle(self):
        """Until no task is running."""
        QApplication.processEvents()
        self.until(
            lambda: not any(tasks.running for tasks in self.window.findChildren(type(self.window.tasks)))
        )
        QApplication.processEvents()

    @property
    def dialog(self):
        return QApplication.activeModalWidget()

    def _focus(self):
        """With no window manager, nothing hands the keyboard to a dialog, or back."""
        QApplication.processEvents()
        top = self.dialog or self.window
        if not top.isActiveWindow():
            top.activateWindow()
            self.until(top.isActiveWindow)
        return QApplication.focusWidget() or top

    def press(self, *keys, wait=True):
        for key in keys:
            combination = QKeySequence(key)[0]
            QTest.keyClick(self._focus(), combination.key(), combination.keyboardModifiers())
            if key.startswith("Alt+"):  # Qt's own timer presses the button, after 100 ms
                self.qtbot.wait(120)
            if wait:
                self.settle()

    def type(self, text):
        """In place of what the field holds."""
        self.press("Ctrl+A")
        QTest.keyClicks(self._focus(), str(text))

    def drop(self, *paths, wait=True):
        files = QMimeData()
        files.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
        how = Qt.DropAction.CopyAction, files, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
        for event in (QDragEnterEvent, QDropEvent):
            QApplication.sendEvent(self.window, event(QPointF(300, 300), *how))
        if wait:
            self.settle()

    def new_project(self, blind=False):
        self.press("Ctrl+N")
        self.type("Ann")
        self.press("Tab")
        self.type(self.folder / "work")
        self.press(*["Alt+T"] * blind, "Return")

    def command(self, words):
        """Through the palette."""
        self.press("Ctrl+K")
        self.type(words)
        self.press("Return")

    def go_to(self, word):
        """The next target of this lemma, in the Read view."""
        for _ in self.reading.sheet.target_ids:
            self.press("Right")
            if self.word == word:
                return
        raise AssertionError(f"no {word} ahead")

    def choose(self, gloss, key="1"):
        self.press("/")
        self.type(gloss)
        self.press(key)

    def look_up(self, query):
        self.press("Ctrl+L")
        self.type(query)
        self.press("Return")

    def fill(self, *texts):
        """The fields of a dialog in turn, from the current one. None leaves one as it is."""
        for at, text in enumerate(texts):
            self.press(*["Tab"] * bool(at))
            if text is not None:
                self.type(text)
        self.press("Ctrl+Return")

    @property
    def said(self):
        return self.window.status.message.text()

    @property
    def lines(self):
        """Of the concordance, each with a few words on either side."""
        concordance = self.workspace.concordance
        return ["|".join(concordance.listing.lines.context(line, 14)) for line in concordance.lines]

    @property
    def decisions(self):
        """Of the concordance's lines."""
        return list(map(self.workspace.concordance.decision, range(len(self.lines))))

    @property
    def targets(self):
        """Of the open document."""
        return [f"{target.lemma} {target.pos}" for target in self.reading.sheet.document.targets]

    def read_message(self):
        text = self.dialog.text()
        self.press("Return")
        return text

    @property
    def workspace(self):
        return self.window.workspace

    @property
    def session(self):
        return self.workspace.session

    @property
    def reading(self):
        return self.workspace.reading

    @property
    def word(self):
        return self.workspace.panel.heading.text()

    @property
    def senses(self):
        return self.workspace.panel.senses.candidates
