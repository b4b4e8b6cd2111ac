"""Segments along a ruler, with a row for each person."""

import math
from collections.abc import Sequence

from PyQt6.QtCore import QLineF, QPointF, QRectF, Qt
from PyQt6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PyQt6.QtWidgets import QWidget

from converters.annotations.segment import Segment
from converters.colours import person_colour

RULER, ROW, GUTTER = 22, 32, 76
_TICKS = (0.1, 0.2, 0.5, 1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600)
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


def clock(seconds: float, decimals: int = 0) -> str:
    minutes, rest = divmod(round(seconds, decimals), 60)
    return f"{minutes:.0f}:{rest:0{2 + decimals + bool(decimals)}.{decimals}f}"


class Timeline(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Timeline")
        self.segments: Sequence[Segment] = ()
        self.start, self.span = 0.0, 30.0
        """The stretch of time that is shown."""
        self.set_people(1)

    def set_people(self, count: int) -> None:
        self.people = count
        self.setFixedHeight(RULER + ROW * count + 2)

    def x_of(self, time: float) -> float:
        return GUTTER + (time - self.start) / self.span * (self.width() - GUTTER)

    def time_at(self, x: float) -> float:
        return self.start + (x - GUTTER) / (self.width() - GUTTER) * self.span

    def box(self, segment: Segment) -> QRectF:
        left, right = (
            min(max(self.x_of(t), -9), self.width() + 9) for t in (segment.start, segment.end)
        )
        return QRectF(left, RULER + ROW * segment.person + 3, max(right - left - 1, 1), ROW - 6)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        with QPainter(self) as painter:
            for person in range(self.people):
                lane = QRectF(0, RULER + ROW * person + 1, self.width(), ROW - 2)
                painter.drawText(lane, _LEFT, f"Person {person}")
                painter.fillRect(lane.adjusted(GUTTER, 0, 0, 0), self.palette().base())
            painter.setClipRect(self.rect().adjusted(GUTTER, 0, 0, 0))
            self._draw_ruler(painter)
            self.draw_content(painter)

    def draw_content(self, painter: QPainter) -> None:
        end, reached = self.start + self.span, [-math.inf] * self.people
        pixel = self.span / (self.width() - GUTTER)
        for segment in self.segments:
            if segment.end < self.start or segment.start > end or segment.person >= self.people:
                continue
            # Zoomed far out, many segments share a pixel, and one of them is enough.
            if not 0 <= segment.end - reached[segment.person] < pixel:
                self.draw_segment(painter, segment)
                reached[segment.person] = segment.end

    def draw_segment(self, painter: QPainter, segment: Segment) -> None:
        box = self.box(segment)
        painter.fillRect(box, QColor(person_colour(segment.person)))
        box.setLeft(max(box.left(), GUTTER) + 5)
        if box.width() > 20:
            painter.setPen(QColor("black"))
            elide = Qt.TextElideMode.ElideRight
            painter.drawText(
                box, _LEFT, painter.fontMetrics().elidedText(segment.label, elide, int(box.width()))
            )

    def _draw_ruler(self, painter: QPainter) -> None:
        least = 70 * self.span / (self.width() - GUTTER)
        tick = next((tick for tick in _TICKS if tick >= least), least)
        faint = self.palette().text().color()
        faint.setAlpha(50)
        for step in range(max(int(self.start / tick), 0), int((self.start + self.span) / tick) + 1):
            x, text = self.x_of(step * tick), clock(step * tick, int(tick < 1))
            painter.setPen(QPen(faint))
            painter.drawLine(QLineF(x, 4, x, self.height() - 3))
            if x >= GUTTER and x + 4 + painter.fontMetrics().horizontalAdvance(text) < self.width():
                painter.setPen(self.palette().windowText().color())
                painter.drawText(QPointF(x + 4, RULER - 7), text)
