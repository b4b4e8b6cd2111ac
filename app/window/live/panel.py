"""Beside the picture: the label, the likeliest classes, and all that the model knows."""

from PyQt6.QtCore import QRectF, Qt
from PyQt6.QtGui import QColor, QPainter, QPaintEvent
from PyQt6.QtWidgets import QListView, QListWidget, QListWidgetItem, QVBoxLayout, QWidget

from app.window.live.view import BARS, View
from app.window.widgets import heading, plain_label
from converters.colours import person_colour

WIDTH = 330
_ROW = 33


class Bars(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(BARS * _ROW)
        self.setAccessibleName("Likeliest classes")
        self.bars: list[tuple[str, float]] = []
        self.colour = person_colour(0)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for row, (name, chance) in enumerate(self.bars):
                line = QRectF(0, row * _ROW, self.width(), 18)
                name = painter.fontMetrics().elidedText(
                    name, Qt.TextElideMode.ElideRight, self.width() - 50
                )
                painter.setPen(self.palette().windowText().color())
                painter.drawText(line, Qt.AlignmentFlag.AlignLeft, name)
                painter.drawText(line, Qt.AlignmentFlag.AlignRight, f"{chance:.0%}")
                painter.setPen(Qt.PenStyle.NoPen)
                for share, colour in (
                    (1, QColor(128, 128, 128, 60)),
                    (chance, QColor(self.colour)),
                ):
                    painter.setBrush(colour)
                    painter.drawRoundedRect(QRectF(0, line.bottom(), share * line.width(), 8), 4, 4)


class Known(QListWidget):
    """Each action with its count. Those that the framing rules out are greyed."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Known actions")
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self._shown: object = None

    def display(self, counts: dict[str, int], out_of_view: tuple[str, ...]) -> None:
        if self._shown == (counts, out_of_view):
            return
        self._shown = counts, out_of_view
        if self.count() != len(counts):
            self.clear()
            self.addItems(counts)
        narrow = max(map(len, counts), default=0) <= 15
        for row, (name, count) in enumerate(counts.items()):
            item = self.item(row) or QListWidgetItem()
            item.setText(f"{name}  ×{count}" if count else name)
            size = self.fontMetrics().size(0, name)
            size.setWidth((WIDTH - 40) // (2 if narrow else 1))
            size.setHeight(size.height() + 6)
            item.setSizeHint(size)
            font = item.font()
            font.setBold(count > 0)
            item.setFont(font)
            item.setFlags(
                Qt.ItemFlag.NoItemFlags if name in out_of_view else Qt.ItemFlag.ItemIsEnabled
            )


class Panel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedWidth(WIDTH)
        self.label, self.hint = plain_label(points=22, wrap=True), plain_label(wrap=True)
        self.label.setMinimumHeight(44)
        self.hint.setMinimumHeight(36)
        self.bars, self.known = Bars(), Known()
        column = QVBoxLayout(self)
        column.setContentsMargins(10, 0, 0, 0)
        for widget in (self.label, self.bars, heading("Known actions"), self.known, self.hint):
            column.addWidget(widget)

    def display(self, view: View | None) -> None:
        first = view.moment.people[0] if view and view.moment.people else None
        self.label.setText(view.moment.label if view else "")
        self.hint.setText((first and first.hint) or "")
        self.hint.setVisible(bool(self.hint.text()))
        if view:
            self.known.display(view.counts, first.out_of_view if first else ())
        if self.bars.bars != (bars := view.bars if view else []):
            self.bars.bars, self.bars.colour = bars, person_colour(first.person if first else 0)
            self.bars.update()
