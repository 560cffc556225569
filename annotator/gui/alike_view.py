"""Under the senses: the decided sentences that are most like the current one."""

from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QTextBrowser

from annotator.gui.session import Session
from annotator.gui.tasks import Task
from annotator.gui.theme import colours
from annotator.project.advice import Spot
from annotator.project.annotators import expose
from annotator.project.decisions import Decision
from annotator.project.excerpts import Excerpt, Excerpts

_COUNT = 3
_LINES = 11  # its height


class AlikeView(QTextBrowser):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._excerpts = session, Excerpts(session.project)
        self._reading: Task | None = None
        self.setAccessibleName("Decided sentences like this one")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.document().setDocumentMargin(10)
        self.hide()

    def refresh(self, order: list[str]) -> None:
        """`order` has the keys of the senses in the list above, so that each label shows its digit."""
        if self.isHidden():
            return
        if self._reading:
            self._reading.cancel()
        self.setFixedHeight(_LINES * self.fontMetrics().height())
        session = self._session
        sheet, place, advice = session.sheet, session.place, session.advice
        if not session.showing:
            self._show_note("Hidden while you label blind.")
        elif not (sheet and advice and place is not None and sheet.id in advice.documents):
            self._show_note("They show once Combined has read this document.")
        elif not (spots := advice.most_alike(sheet.target_ids[place], _COUNT)):
            self._show_note(
                "None yet." if len(sheet.candidates(place)) > 1 else "This word has only one sense."
            )
        else:
            labels = [advice.decisions(spot.target_id) for spot in spots]
            self._show([])
            self._reading = session.tasks.start(
                "",
                lambda progress: list(map(self._read, spots, labels)),
                lambda excerpts: self._show(
                    [self._entry(*each, order) for each in zip(excerpts, labels, strict=True)]
                ),
            )

    def _read(self, spot: Spot, decisions: dict[int, Decision]) -> Excerpt:
        session = self._session
        if decisions.keys() - {session.who.id}:
            expose(session.project, session.who, spot.document_id, "labels")
        return self._excerpts.of(spot)

    def _entry(self, excerpt: Excerpt, decisions: dict[int, Decision], order: list[str]) -> str:
        session, lexicon, said = self._session, self._session.project.lexicon, []
        for who, decision in decisions.items():
            for key in decision.senses:
                sense = lexicon.find(key)
                digit = f"{order.index(key) + 1}: " if key in order[:9] else ""
                name = f" ({session.names.get(who, 'another annotator')})" * (who != session.who.id)
                said.append(f"{digit}{key if sense is None else lexicon.sense(sense).gloss}{name}")
        before, words, after = map(escape, excerpt)
        label = f'<span style="color:{colours().accent.name()}">{escape(" · ".join(said))}</span>'
        return f"{before}<b>{words}</b>{after}<br>{label}"

    def _show_note(self, note: str) -> None:
        self._show([f'<span style="color:{colours().muted.name()}">{note}</span>'])

    def _show(self, entries: list[str]) -> None:
        paragraphs = ["<b>Decided sentences like this one</b>", *entries]
        self.setHtml("".join(f'<p style="margin:0 0 6px">{each}</p>' for each in paragraphs))
