"""The current label, and bars for the likeliest classes."""

from PyQt6.QtCore import QRectF, Qt
from PyQt6.QtGui import QColor, QPainter, QPaintEvent, QPalette
from PyQt6.QtWidgets import QLabel, QVBoxLayout, QWidget

from app.window.view import BARS, View
from converters.colours import person_colour

_ROW = 44


def plain_label(points: int | None = None, *, wrap: bool = False) -> QLabel:
    """A label that never reads its text as markup: class and file names are the user's."""
    label = QLabel()
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setWordWrap(wrap)
    if points:
        font = label.font()
        font.setPointSize(points)
        font.setBold(True)
        label.setFont(font)
    return label


class Bars(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(BARS * _ROW)
        self.setAccessibleName("Likeliest classes")
        self.bars: list[tuple[str, float]] = []

    def paintEvent(self, event: QPaintEvent | None) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for row, (name, chance) in enumerate(self.bars):
                line = QRectF(0, row * _ROW, self.width(), 20)
                name = painter.fontMetrics().elidedText(
                    name, Qt.TextElideMode.ElideRight, self.width() - 50
                )
                painter.setPen(self.palette().text().color())
                painter.drawText(line, Qt.AlignmentFlag.AlignLeft, name)
                painter.drawText(line, Qt.AlignmentFlag.AlignRight, f"{chance:.0%}")
                painter.setPen(Qt.PenStyle.NoPen)
                for share, colour in (
                    (1, QColor(128, 128, 128, 50)),
                    (chance, QColor(person_colour(0))),
                ):
                    painter.setBrush(colour)
                    painter.drawRoundedRect(
                        QRectF(0, line.bottom(), share * line.width(), 10), 4, 4
                    )


class Panel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedWidth(330)
        self.label, self.bars, self.hint = (
            plain_label(26, wrap=True),
            Bars(),
            plain_label(wrap=True),
        )
        self.label.setMinimumHeight(100)
        column = QVBoxLayout(self)
        column.setContentsMargins(20, 10, 20, 20)
        column.addWidget(self.label)
        column.addWidget(self.bars)
        column.addStretch()
        column.addWidget(self.hint)

    def display(self, view: View | None) -> None:
        self.label.setText(view.label if view else "")
        role = QPalette.ColorRole
        self.label.setForegroundRole(
            role.WindowText if view and view.acting else role.PlaceholderText
        )
        self.hint.setText(view.hint if view else "")
        self.bars.bars = view.bars if view else []
        self.bars.update()
