"""A target's state, and how it is drawn: by shape as well as by colour."""

from typing import Literal, NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from annotator.gui.session import Session
from annotator.gui.theme import colours, scaled
from annotator.gui.widgets import draw_bar
from annotator.project.decisions import Decision, Method

State = Literal["undecided", "accepted", "corrected", "flagged", "bulk"]

DOUBT = 0.5
_SIGNS: dict[str, list[list[tuple[float, float]]]] = {  # strokes in a unit square
    "accepted": [[(0, 0.55), (0.35, 0.95), (1, 0.1)]],
    "corrected": [[(0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5), (0.5, 0)]],
    "bulk": [[(0, 0.3), (1, 0.3)], [(0, 0.8), (1, 0.8)]],
    "flagged": [[(0.1, 0.1), (0.9, 0.9)], [(0.9, 0.1), (0.1, 0.9)]],
}


class Mark(NamedTuple):
    state: State
    confidence: float | None = None


def state_of(decision: Decision) -> State:
    states: dict[str, State] = {Method.CORRECTED: "corrected", Method.BULK: "bulk"}
    return "flagged" if decision.flag else states.get(decision.method, "accepted")


def draw_sign(painter: QPainter, square: QRectF, state: State) -> None:
    side = square.width()
    painter.setPen(
        QPen(getattr(colours(), state), side / 4.5, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
    )
    for stroke in _SIGNS[state]:
        painter.drawPolyline([square.topLeft() + QPointF(x, y) * side for x, y in stroke])


def draw_mark(painter: QPainter, word: QRectF, mark: Mark, current: bool = False) -> None:
    """Behind and under the rectangle of a word that is still to be drawn."""
    palette, unit = colours(), word.height() / 20
    colour = palette.accent if mark.state == "undecided" else getattr(palette, mark.state)
    if current or mark.state != "undecided":
        painter.setPen(QPen(palette.accent, 1.8 * unit) if current else Qt.PenStyle.NoPen)
        painter.setBrush(palette.tint(colour))
        painter.drawRoundedRect(word.adjusted(-2 * unit, -unit / 2, 2 * unit, unit / 2), 3 * unit, 3 * unit)
    top = word.bottom() + (3 if current else 0) * unit
    if mark.state != "undecided":
        side = 5.5 * unit
        draw_sign(
            painter, QRectF(word.center().x() - side / 2, word.bottom() + 2.5 * unit, side, side), mark.state
        )
    elif mark.confidence is not None:
        colour = palette.doubtful if mark.confidence < DOUBT else palette.tint(palette.accent, 0.75)
        draw_bar(painter, QRectF(word.left(), top, word.width(), 2 * unit), mark.confidence, colour)
    elif not current:
        painter.setPen(QPen(palette.muted, unit, Qt.PenStyle.DotLine))
        painter.drawLine(QPointF(word.left(), top + unit), QPointF(word.right(), top + unit))


class Legend(QWidget):
    _ENTRIES = (
        ("confident", Mark("undecided", 0.85)),
        ("doubtful", Mark("undecided", 0.3)),
        ("undecided", Mark("undecided")),
        ("decided", Mark("accepted")),
        ("corrected", Mark("corrected")),
        ("flagged", Mark("flagged")),
        ("in bulk", Mark("bulk")),
    )

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        session.following.connect(self.update)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(0, round(1.9 * self.fontMetrics().height()))

    def paintEvent(self, event: QPaintEvent) -> None:
        font = scaled(self.font(), 0.92)
        metrics = QFontMetricsF(font)
        left = gap = metrics.height()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(font)
            painter.fillRect(self.rect(), colours().page)
            painter.fillRect(0, 0, self.width(), 1, colours().faint)
            for text, mark in self._ENTRIES[0 if self._session.showing else 2 :]:
                rect = QRectF(left, 0.4 * gap, metrics.horizontalAdvance(text), gap)
                if rect.right() < self.width():
                    draw_mark(painter, rect, mark)
                    painter.setPen(colours().muted)
                    painter.drawText(rect, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)
                left = rect.right() + gap
