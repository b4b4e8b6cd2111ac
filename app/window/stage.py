"""The picture, with each person's skeleton over it; or a message where there is no picture."""

from PyQt6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PyQt6.QtGui import QColor, QImage, QPainter, QPaintEvent, QPen
from PyQt6.QtWidgets import QWidget

from app.window.view import Figure, View
from converters.colours import person_colour

_BACKDROP = QColor("#14171c")


class Stage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setMinimumSize(480, 320)
        self.setAccessibleName("Picture")
        self.view: View | None = None
        self.message = ""

    def display(self, view: View | None, message: str = "") -> None:
        self.view, self.message = view, message
        self.setAccessibleDescription(message)
        self.update()

    def paintEvent(self, event: QPaintEvent | None) -> None:
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            font = painter.font()
            font.setPointSize(15)
            painter.setFont(font)
            painter.fillRect(self.rect(), _BACKDROP)
            if self.view:
                area = self._draw_picture(painter, self.view)
                painter.setClipRect(area)
                for figure in self.view.figures:
                    _draw_figure(painter, figure, area, named=len(self.view.figures) > 1)
            else:
                painter.setPen(QColor("#dfe3ea"))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.rect().adjusted(40, 0, -40, 0), flags, self.message)

    def _draw_picture(self, painter: QPainter, view: View) -> QRectF:
        height, width, _ = view.picture.shape
        pixels = view.picture.tobytes()
        image = QImage(pixels, width, height, 3 * width, QImage.Format.Format_RGB888)
        size = QSizeF(width, height).scaled(QSizeF(self.size()), Qt.AspectRatioMode.KeepAspectRatio)
        area = QRectF(QPointF(), size)
        area.moveCenter(QRectF(self.rect()).center())
        painter.drawImage(area, image.mirrored(True, False) if view.mirrored else image)
        return area


def _draw_figure(painter: QPainter, figure: Figure, area: QRectF, *, named: bool) -> None:
    if not len(figure.bones):
        return
    bones = figure.bones * (area.width(), area.height()) + (area.left(), area.top())
    colour, width = QColor(person_colour(figure.person)), max(2.0, area.height() / 160)
    painter.setPen(QPen(colour, width, cap=Qt.PenCapStyle.RoundCap))
    for bone in bones:
        painter.drawLine(QLineF(*bone.ravel()))
    painter.setPen(QPen(QColor("white"), width * 1.6, cap=Qt.PenCapStyle.RoundCap))
    for joint in bones.reshape(-1, 2):
        painter.drawPoint(QPointF(*joint))
    if named:
        text = f"{figure.person}: {figure.label}"
        tag = QRectF(painter.fontMetrics().boundingRect(text)).adjusted(-8, -3, 8, 3)
        tag.moveCenter(
            QPointF(bones[..., 0].mean(), max(bones[..., 1].min() - 40, area.top() + 18))
        )
        painter.fillRect(tag, colour)
        painter.setPen(_BACKDROP)
        painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, text)
