"""A target's candidates: each with its key to press, confidence, gloss, synonyms and examples."""

from dataclasses import dataclass
from html import escape

from PySide6.QtCore import QAbstractListModel, QModelIndex, QRectF, QSize, Qt
from PySide6.QtGui import QAbstractTextDocumentLayout, QFontMetricsF, QPainter, QPalette, QPen, QTextDocument
from PySide6.QtWidgets import QFrame, QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from annotator.gui.theme import colours, scaled
from annotator.gui.widgets import Index, as_tooltip, draw_bar
from annotator.lexicon import Sense

_EXAMPLES = 2


@dataclass(frozen=True)
class Candidate:
    sense: Sense
    probability: float | None
    remark: str  # in place of a confidence
    backers: list[str]  # the systems and people who chose it
    chosen: bool  # by this annotator

    @property
    def description(self) -> str:
        sense = self.sense
        return "\n".join(filter(None, [sense.gloss, ", ".join(sense.synonyms), *sense.examples]))


class SenseList(QListView):
    def __init__(self, is_numbered: bool) -> None:
        super().__init__()
        self.is_numbered = is_numbered  # as in the lexicon, which would undo a shuffle
        self._model = _Model(self)
        self._delegate = _Delegate(self)
        self.setModel(self._model)
        self.setItemDelegate(self._delegate)
        self.setAccessibleName("Senses")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMouseTracking(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWordWrap(True)

    @property
    def candidates(self) -> list[Candidate]:
        return self._model.candidates

    @property
    def highlighted(self) -> int | None:
        return next((index.row() for index in self.selectedIndexes()), None)

    def show_candidates(self, candidates: list[Candidate]) -> None:
        self._model.beginResetModel()
        self._model.candidates = candidates
        self._model.endResetModel()
        self._delegate.bodies.clear()

    def highlight(self, row: int) -> None:
        self.setCurrentIndex(self._model.index(row))
        self.scrollTo(self.currentIndex())


class _Model(QAbstractListModel):
    def __init__(self, parent: SenseList) -> None:
        super().__init__(parent)
        self.candidates: list[Candidate] = []

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return len(self.candidates)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            candidate = self.candidates[index.row()]
            text = candidate.description
            return (
                text if role == Qt.ItemDataRole.DisplayRole else as_tooltip(f"{text}\n{candidate.sense.key}")
            )
        return None


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: SenseList) -> None:
        super().__init__(view)
        self._view = view
        self.bodies: dict[int, QTextDocument] = {}

    def _unit(self) -> float:
        return self._view.fontMetrics().height()

    def _body(self, row: int, unit: float) -> QTextDocument:
        if row not in self.bodies:
            candidate, palette = self._view.candidates[row], colours()
            sense, muted = candidate.sense, f'<span style="color:{palette.muted.name()}">'
            lines = [escape(sense.gloss)]
            if sense.synonyms:
                lines[0] = f"<b>{escape(', '.join(sense.synonyms))}</b>: {lines[0]}"
            if sense.examples:
                lines.append(
                    f"{muted}<i>{escape('  '.join(f'“{e}”' for e in sense.examples[:_EXAMPLES]))}</i></span>"
                )
            if candidate.backers:
                backers = " · ".join(escape(name).replace(" ", "&nbsp;") for name in candidate.backers)
                lines.append(f'<span style="color:{palette.accent.name()}">{backers}</span>')
            body = self.bodies[row] = QTextDocument()
            body.setDocumentMargin(0)
            body.setDefaultFont(self._view.font())
            body.setHtml("<br>".join(lines))
        body, width = self.bodies[row], self._view.viewport().width() - 2.9 * unit
        if body.textWidth() != width:
            body.setTextWidth(width)
        return body

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        unit = self._unit()
        return QSize(
            self._view.viewport().width(), round(self._body(index.row(), unit).size().height() + 2.2 * unit)
        )

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, unit, palette = index.row(), self._unit(), colours()
        candidate, rect = self._view.candidates[row], QRectF(option.rect)
        selected = bool(option.state & QStyle.StateFlag.State_Selected)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if selected or option.state & QStyle.StateFlag.State_MouseOver:
            painter.fillRect(rect, palette.tint(palette.accent, 0.12 if selected else 0.04))
        if selected:
            painter.fillRect(QRectF(rect.x(), rect.y(), 0.2 * unit, rect.height()), palette.accent)
        painter.fillRect(QRectF(rect.x(), rect.bottom() - 1, rect.width(), 1), palette.faint)

        key = QRectF(rect.x() + 0.6 * unit, rect.y() + 0.4 * unit, 1.2 * unit, 1.2 * unit)
        painter.setFont(scaled(option.font, 1, bold=True))
        if row < 9:
            painter.setPen(QPen(palette.accent if selected else palette.muted, 1))
            painter.setBrush(palette.accent if selected else palette.page)
            painter.drawRoundedRect(key, 0.2 * unit, 0.2 * unit)
            painter.setPen(palette.page if selected else palette.text)
            painter.drawText(key, Qt.AlignmentFlag.AlignCenter, str(row + 1))

        line = QRectF(rect.x() + 2.4 * unit, key.y(), rect.width() - 2.9 * unit, key.height())
        words = [candidate.remark]
        if candidate.probability is not None:
            bar = QRectF(
                line.x(), line.center().y() - 0.22 * unit, min(6 * unit, line.width() / 3), 0.44 * unit
            )
            draw_bar(painter, bar, candidate.probability, palette.accent)
            line.setLeft(bar.right() + 0.4 * unit)
            words = [percent(candidate.probability)]
        text = "  ".join(filter(None, [*words, "✓ your choice" * candidate.chosen]))
        painter.setPen(palette.accepted if candidate.chosen else palette.text)
        painter.drawText(line, Qt.AlignmentFlag.AlignVCenter, text)
        line.setLeft(line.left() + QFontMetricsF(painter.font()).horizontalAdvance(text) + 0.5 * unit)
        painter.setFont(scaled(option.font, 0.9))
        painter.setPen(palette.muted)
        sense = candidate.sense
        number = f"#{sense.number}" * self._view.is_numbered
        about = (
            f"{number} {sense.supersense.removesuffix('.all').partition('.')[2]}"
            if sense.number
            else sense.supersense
        )
        about = painter.fontMetrics().elidedText(
            about.strip(), Qt.TextElideMode.ElideRight, int(line.width())
        )
        painter.drawText(line, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight, about)

        painter.translate(rect.x() + 2.4 * unit, rect.y() + 1.7 * unit)
        painter.setPen(palette.text)
        context = QAbstractTextDocumentLayout.PaintContext()
        context.palette.setColor(QPalette.ColorRole.Text, palette.text)
        self._body(row, unit).documentLayout().draw(painter, context)
        painter.restore()


def percent(probability: float) -> str:
    """Never 0% or 100%: no system is that sure."""
    return "<1%" if probability < 0.005 else f"{min(probability, 0.99):.0%}"
