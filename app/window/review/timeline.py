"""The timeline as a tool: scrub, select, drag a segment's ends, zoom."""

from PyQt6.QtCore import QLineF, QPointF, Qt, pyqtSignal
from PyQt6.QtGui import QColor, QMouseEvent, QPainter, QPen, QWheelEvent

from app.window.timeline import GUTTER, ROW, RULER, Timeline
from converters.annotations.segment import Segment
from mtrgcn.labelling.editing import Editor

_GRIP = 6
"""Pixels either side of an end within which it can be dragged."""
_CLOSEST = 1.0
"""The fewest seconds that zooming shows."""


class EditingTimeline(Timeline):
    sought = pyqtSignal(float)
    edited = pyqtSignal()
    """The segments or the selection have changed."""

    def __init__(self) -> None:
        super().__init__()
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.editor: Editor | None = None
        self.time = self.duration = 0.0
        self.person = 0
        """The row that a new segment goes into."""
        self._dragged: str | None = None
        self._draft: Segment | None = None

    def show_time(self, time: float) -> None:
        self.time = time
        if not self.start <= time <= self.start + self.span:
            self._look_from(time - self.span / 10)
        self.update()

    def set_duration(self, duration: float) -> None:
        if duration != self.duration:
            whole, self.duration = self.span >= self.duration, duration
            self.span = max(duration, _CLOSEST) if whole else self.span
            self._look_from(self.start)

    def zoom(self, factor: float, around: float | None = None) -> None:
        around = self.time if around is None else around
        share = (around - self.start) / self.span
        self.span = max(min(self.span / factor, self.duration), _CLOSEST)
        self._look_from(around - share * self.span)

    def _look_from(self, start: float) -> None:
        self.start = max(min(start, self.duration - self.span), 0)
        self.update()

    def draw_content(self, painter: QPainter) -> None:
        ink = self.palette().windowText().color()
        selected = self._draft or (self.editor and self.editor.selected)
        super().draw_content(painter)
        if self._draft and self.editor and self.editor.selected:
            painter.fillRect(self.box(self.editor.selected), self.palette().base())
        if selected:
            self.draw_segment(painter, selected)
            painter.setPen(QPen(ink, 2.5, join=Qt.PenJoinStyle.MiterJoin))
            painter.drawRect(self.box(selected))
        x = min(max(self.x_of(self.time), GUTTER + 1), self.width() - 1)
        painter.setPen(QPen(QColor("#d55e00"), 2))
        painter.drawLine(QLineF(x, 0, x, self.height()))
        if self.people > 1:
            painter.setClipping(False)
            painter.fillRect(GUTTER - 7, RULER + ROW * self.person + 6, 4, ROW - 12, ink)

    def _row_at(self, point: QPointF) -> int | None:
        row = int((point.y() - RULER) // ROW)
        return row if 0 <= row < self.people else None

    def _end_at(self, point: QPointF) -> tuple[Segment, str] | None:
        """Where two segments meet, it is the one that the pointer is within."""
        row, time, reach = (
            self._row_at(point),
            self.time_at(point.x()),
            self.time_at(GUTTER + _GRIP) - self.start,
        )
        near = [
            (not segment.start <= time <= segment.end, abs(at - time), segment, end)
            for segment in (self.editor.segments if self.editor else ())
            if segment.person == row and segment.start - reach <= time <= segment.end + reach
            for end, at in (("start", segment.start), ("end", segment.end))
            if abs(at - time) <= reach
        ]
        return min(near, key=lambda found: found[:2])[2:] if near else None

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        if not event or event.button() != Qt.MouseButton.LeftButton:
            return
        point = event.position()
        if self.editor and (row := self._row_at(point)) is not None:
            within = self.editor.at(row, self.time_at(point.x())), None
            self.person = row
            self.editor.selected, self._dragged = self._end_at(point) or within
            self.edited.emit()
        if not self._dragged:
            self.sought.emit(self.time_at(point.x()))

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        if not event:
            return
        time = self.time_at(event.position().x())
        if not event.buttons() & Qt.MouseButton.LeftButton:
            at_end = self._end_at(event.position())
            self.setCursor(Qt.CursorShape.SizeHorCursor if at_end else Qt.CursorShape.ArrowCursor)
            return
        if self._dragged and self.editor and (old := self.editor.selected):
            times = {"start": old.start, "end": old.end, self._dragged: time}
            self._draft = self.editor.resized(old, **times)
            time = getattr(self._draft, self._dragged)
        self.sought.emit(time)

    def mouseReleaseEvent(self, event: QMouseEvent | None) -> None:
        draft, self._draft, self._dragged = self._draft, None, None
        if draft and self.editor:
            self.editor.resize(draft.start, draft.end)
            self.edited.emit()

    def wheelEvent(self, event: QWheelEvent | None) -> None:
        """The wheel zooms around the pointer; sideways or with Shift, it scrolls."""
        if not event:
            return
        across, along = event.angleDelta().x(), event.angleDelta().y()
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier or abs(across) > abs(along):
            self._look_from(self.start - (across or along) / 1200 * self.span)
        else:
            self.zoom(1.3 ** (along / 120), self.time_at(event.position().x()))
