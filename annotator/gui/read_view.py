"""The document as a page of text. Only the paragraphs in view are laid out, so its length costs nothing."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import (
    QFont,
    QFontMetricsF,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextLayout,
    QTextLine,
    QTextOption,
)
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from annotator.gui.marks import Mark, draw_mark, state_of
from annotator.gui.paragraphs import Paragraph
from annotator.gui.reading import Reading
from annotator.gui.theme import colours, scaled
from annotator.gui.widgets import repainter

_MEASURE = 72  # characters to a line, at most
_LEADING = 1.65
_KEPT = 300  # laid-out paragraphs


class _Laid(NamedTuple):
    layout: QTextLayout
    words: dict[int, list[QRectF]]  # by target, within the paragraph


class ReadView(QAbstractScrollArea):
    def __init__(self, reading: Reading) -> None:
        super().__init__()
        self._reading = reading
        self._paragraphs: list[Paragraph] = []
        self._shown: int | None = None  # the document, and how far it was scrolled
        self._scrolled = 0
        self._laid: dict[int, _Laid] = {}
        self._tops = np.zeros(1)  # of each paragraph, then the end: estimates until they are laid out
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Document")
        self.viewport().setMouseTracking(True)
        self._repaint = repainter(self.viewport())
        reading.sheet_changed.connect(self._reset)
        reading.moved.connect(self._follow)
        reading.marks_changed.connect(self._repaint)
        self._reset()

    def _reset(self) -> None:
        if self._paragraphs:
            self._scrolled = self.verticalScrollBar().value()
        self._font = scaled(self.font(), 1.4)
        self._font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
        metrics = QFontMetricsF(self._font)
        self._line = round(metrics.height() * _LEADING)
        letter = metrics.horizontalAdvance("the quick brown fox ") / 20
        self._width = max(5 * letter, min(_MEASURE * letter, self.viewport().width() - 1.6 * self._line))
        self._laid.clear()
        self._current: list[QRectF] = []  # where the current target was last, in the viewport
        self.viewport().update()
        setting = self._reading.setting
        self._paragraphs = setting.paragraphs if setting else []
        lengths = setting.lengths if setting else np.zeros(0)
        heights = (np.ceil(lengths * letter / self._width) + 0.5) * self._line
        self._tops = 0.8 * self._line + np.concatenate([[0], np.cumsum(heights)])
        self._fit_bar()
        if setting:  # a document that was only edited stays where it was
            is_same, self._shown = self._shown == self._reading.document_id, self._reading.document_id
            self.verticalScrollBar().setValue(self._scrolled if is_same else 0)
        self._follow()

    def _fit_bar(self) -> None:
        bar, height = self.verticalScrollBar(), self.viewport().height()
        bar.setRange(0, max(0, round(self._tops[-1] + self._line - height)))
        bar.setPageStep(height - self._line)
        bar.setSingleStep(self._line)

    def _lay_out(self, index: int) -> _Laid:
        if index in self._laid:
            return self._laid[index]
        setting, paragraph = self._reading.setting, self._paragraphs[index]
        assert setting
        text, offsets = setting.text(paragraph)
        layout, option = QTextLayout(text, self._font), QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(option)
        layout.setCacheEnabled(True)
        layout.beginLayout()
        lines: list[QTextLine] = []
        while (line := layout.createLine()).isValid():
            line.setLineWidth(self._width)
            line.setPosition(QPointF(0, len(lines) * self._line))
            lines.append(line)
        layout.endLayout()

        starts = [line.textStart() for line in lines]
        targets, words = setting.document.targets, {}
        first, stop = (bisect_left(targets, end, key=lambda target: target.tokens[0]) for end in paragraph)
        for place in range(first, stop):
            rects: list[QRectF] = []
            for token in (token for token in targets[place].tokens if token < paragraph.stop):
                start, end = offsets[token - paragraph.first]
                for line in lines[bisect_right(starts, start) - 1 : bisect_left(starts, end)]:
                    left, right = sorted(line.cursorToX(at)[0] for at in (start, end))  # type: ignore[index]
                    rect = QRectF(left, line.y(), right - left, line.height())
                    joined = rects and token - 1 in targets[place].tokens and rects[-1].y() == rect.y()
                    rects.append(rects.pop().united(rect) if joined else rect)
            words[place] = rects

        self._tops[index + 1 :] += self._tops[index] + (len(lines) + 0.5) * self._line - self._tops[index + 1]
        if len(self._laid) > _KEPT:
            del self._laid[next(iter(self._laid))]
        self._laid[index] = _Laid(layout, words)
        return self._laid[index]

    def _origin(self, index: int) -> QPointF:
        left = round((self.viewport().width() - self._width) / 2)
        return QPointF(left, round(self._tops[index]) - self.verticalScrollBar().value())

    def _in_view(self) -> Iterator[tuple[QPointF, _Laid]]:
        first = max(0, int(np.searchsorted(self._tops, self.verticalScrollBar().value(), "right")) - 1)
        for index in range(first, len(self._paragraphs)):
            if self._origin(index).y() > self.viewport().height():
                break
            yield self._origin(index), self._lay_out(index)
        self._fit_bar()

    def word_rects(self, place: int) -> list[QRectF]:
        """Where a target is in the viewport, or beyond its edges."""
        assert self._reading.sheet
        token = self._reading.sheet.document.targets[place].tokens[0]
        index = bisect_right(self._paragraphs, token, key=lambda paragraph: paragraph.first) - 1
        for near in range(max(0, index - 12), index + 1):  # so that nothing in view above it moves afterwards
            laid = self._lay_out(near)
        return [rect.translated(self._origin(index)) for rect in laid.words[place]]

    def _follow(self) -> None:
        """Keep the current target and the lines around it in view, scrolling as seldom as possible."""
        place, height = self._reading.place, self.viewport().height()
        rects, earlier = [] if place is None else self.word_rects(place), self._current
        if rects:
            self._fit_bar()
            if not min(self._line, height / 4) < rects[0].y() < height - min(3 * self._line, height / 2):
                bar = self.verticalScrollBar()
                bar.setValue(bar.value() + round(rects[0].y() - height / 3))
        self._current = rects
        for rect in earlier + rects:  # the rest follows in a moment
            self.viewport().update(self._around(rect))
        self._repaint()

    def _around(self, rect: QRectF) -> QRect:
        """With its marks."""
        room = self._line / 3
        return rect.adjusted(-room, -room, room, room).toAlignedRect()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            area = QRectF(event.rect())
            for origin, laid in self._in_view():
                top, bottom = (
                    area.top() - origin.y() - self._line,
                    area.bottom() - origin.y() + self._line / 3,
                )
                if bottom < 0 or top > laid.layout.boundingRect().bottom():
                    continue
                for place, rects in laid.words.items():
                    in_view = rects and top < rects[-1].y() and rects[0].y() < bottom
                    if in_view and (mark := self._mark(place)):
                        for rect in rects:
                            draw_mark(painter, rect.translated(origin), mark, place == self._reading.place)
                painter.setPen(colours().text)
                laid.layout.draw(painter, origin)

    def _mark(self, place: int) -> Mark | None:
        """None for a word that the headword list or the task leaves out."""
        sheet, shown = self._reading.sheet, self._reading.shown_suggestions
        assert sheet
        if decision := sheet.decision(place):
            return Mark(state_of(decision))
        if place != self._reading.place and not self._reading.holds(place):
            return None
        if shown is None or len(sheet.candidates(place)) < 2:
            return Mark("undecided")
        return Mark("undecided", shown.confidence(sheet.target_ids[place]))

    def _target_at(self, point: QPointF) -> int | None:
        slack = self._line / 8
        for origin, laid in self._in_view():
            for place, rects in laid.words.items():
                if any(rect.adjusted(0, -slack, 0, slack).contains(point - origin) for rect in rects):
                    return place
        return None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (place := self._target_at(event.position())) is not None:
            self._reading.go_to(place)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        over = self._target_at(event.position()) is not None
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if over else Qt.CursorShape.ArrowCursor)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._reset()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._reset()
        super().changeEvent(event)
