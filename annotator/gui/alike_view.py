"""Under the senses: the decided sentences that are most like the current one."""

from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QTextBrowser

from annotator.gui.session import Session
from annotator.gui.tasks import Task
from annotator.gui.theme import colours
from annotator.project.decisions import Decision
from annotator.project.excerpts import Excerpt, Excerpts
from annotator.project.judging import Case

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

    def refresh(self, case: Case | None, order: list[str]) -> None:
        """`order` has the keys of the senses in the list above, so that each label shows its digit."""
        if self.isHidden():
            return
        if self._reading:
            self._reading.cancel()
        self.setFixedHeight(_LINES * self.fontMetrics().height())
        session, advice = self._session, self._session.advice
        if not session.showing:
            self._show_note("Hidden while you label blind.")
        elif not (case and advice and case.spot.document_id in advice.documents):
            self._show_note("They show once Combined has read this document." * bool(case))
        elif not (spots := advice.most_alike(case.spot.target_id, _COUNT)):
            self._show_note("None yet." if len(order) > 1 else "")
        else:
            labels = {spot: advice.standing.of(spot.target_id) for spot in spots}
            others = (spot.document_id for spot in spots if labels[spot].keys() - {session.who.id})
            session.exposure.record("labels", others)
            self._show([])
            self._reading = session.tasks.start(
                "",
                lambda progress: self._excerpts.of(spots),
                lambda found: self._show([self._entry(found[spot], labels[spot], order) for spot in found]),
            )

    def _entry(self, excerpt: Excerpt, decisions: dict[int, Decision], order: list[str]) -> str:
        session, said = self._session, []
        for who, decision in decisions.items():
            for key in decision.senses:
                digit = f"{order.index(key) + 1}: " if key in order[:9] else ""
                name = f" ({session.name_of(who)})" * (who != session.who.id)
                said.append(f"{digit}{session.project.inventory.gloss(key)}{name}")
        before, words, after = map(escape, excerpt)
        label = f'<span style="color:{colours().accent.name()}">{escape(" · ".join(said))}</span>'
        return f"{before}<b>{words}</b>{after}<br>{label}"

    def _show_note(self, note: str) -> None:
        self._show([f'<span style="color:{colours().muted.name()}">{note}</span>'])

    def _show(self, entries: list[str]) -> None:
        paragraphs = ["<b>Decided sentences like this one</b>", *entries]
        self.setHtml("".join(f'<p style="margin:0 0 6px">{each}</p>' for each in paragraphs))
