"""The Profile view: one word's senses by collection, with examples."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QHBoxLayout, QVBoxLayout, QWidget

from annotator.corpus import Word
from annotator.gui.forms import pick
from annotator.gui.session import Session
from annotator.gui.tasks import Task
from annotator.gui.theme import colours
from annotator.gui.transfers import Transfers
from annotator.gui.widgets import button, text_page
from annotator.project.usage import usage_of
from annotator.report.profile import Profile, profile_of, profile_page, save_profile

_KINDS = {".html": "Web pages (*.html)", ".csv": "Spreadsheets (*.csv)"}


class ProfileView(QWidget):
    def __init__(self, session: Session, transfers: Transfers) -> None:
        super().__init__()
        self._session, self._transfers = session, transfers
        self.word: Word | None = None
        self.profile: Profile | None = None
        self._task: Task | None = None
        self.page = text_page("Word profile", 16)
        self.setFocusProxy(self.page)
        layout, buttons = QVBoxLayout(self), QHBoxLayout()
        layout.setContentsMargins(0, 0, 0, 6)
        buttons.setContentsMargins(8, 0, 8, 0)
        buttons.addStretch()
        buttons.addWidget(button("Save as HT&ML…", partial(self.save, ".html")))
        buttons.addWidget(button("Save as CSV…", partial(self.save, ".csv")))
        layout.addWidget(self.page)
        layout.addLayout(buttons)
        for changed in (session.stepped, session.advised, session.following, session.edited):
            changed.connect(lambda *_: self.refresh())

    def show_word(self, word: Word | None) -> None:
        self.word, self.profile = word, None
        self.page.setPlainText("Counting…" if word else "Choose a word from the list of words.")
        self.refresh()

    def refresh(self) -> None:
        session = self._session
        if self._task:
            self._task.cancel()
        if self.word and self.isVisible():
            usage = usage_of(session.counted(), self.word, session.shown_advice, session.showing)
            self._task = session.tasks.start("", partial(profile_of, session.project, usage), self._show)

    def _show(self, profile: Profile) -> None:
        usage = profile.usage
        self._session.expose_uses(
            [use for uses in (*usage.decided.values(), *usage.suggested.values()) for use in uses]
        )
        palette, bar = colours(), self.page.verticalScrollBar()
        shades = {
            "text": palette.text,
            "muted": palette.muted,
            "faint": palette.tint(palette.text, 0.08),
            "other": palette.doubtful,
        }
        shades |= {"strong": palette.accent, "pale": palette.tint(palette.accent, 0.4)}
        scrolled, self.profile = bar.value(), profile
        self.page.setHtml(profile_page(profile, {name: shade.name() for name, shade in shades.items()}))
        bar.setValue(scrolled)

    def save(self, suffix: str) -> None:
        session, profile = self._session, self.profile
        if not profile:
            return

        def picked(paths: list[Path]) -> None:
            path = paths[0] if paths[0].suffix.lower() in (*_KINDS, ".htm") else Path(f"{paths[0]}{suffix}")
            self._transfers.write(
                "Saving the profile",
                lambda replace, progress: save_profile(profile, path, replace),
                lambda _: session.said.emit(f"Saved {path}"),
            )

        word = profile.usage.word
        name = "".join(letter if letter.isalnum() else "-" for letter in f"{word.lemma} {word.kind}")
        start = session.project.path.absolute().with_name(f"{name}{suffix}")
        pick(self, "Save the profile", start, QFileDialog.FileMode.AnyFile, _KINDS[suffix], picked)
