"""Labels, commands and buttons, made the same way on every page."""

from collections.abc import Callable

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QAction, QKeySequence
from PyQt6.QtWidgets import QHBoxLayout, QLabel, QMessageBox, QToolButton, QWidget

_PRESSED = "QToolButton { background: #56b4e9; color: black; border-radius: 3px; padding: 3px; }"
"""In a dark theme, Qt's own look hardly shows that a button is on."""


def plain_label(text: str = "", *, points: int = 0, wrap: bool = False) -> QLabel:
    """A label that never reads its text as markup: class and file names are the user's."""
    label = QLabel()
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setText(text)
    label.setWordWrap(wrap)
    if points:
        font = label.font()
        font.setPointSize(points)
        font.setBold(True)
        label.setFont(font)
    return label


def heading(text: str) -> QLabel:
    return plain_label(text, points=10)


def captioned(text: str, field: QWidget) -> list[QWidget]:
    """`field` after its caption, in which & marks the letter that goes to it with Alt."""
    caption = QLabel(text)
    caption.setBuddy(field)
    field.setAccessibleName(text.replace("&", ""))
    return [caption, field]


def command(
    page: QWidget, text: str, keys: str, run: Callable[[], object], *, toggle: bool = False
) -> QAction:
    """Its `keys` work while `page` is shown."""
    action = QAction(text, page)
    action.setShortcuts([QKeySequence(one) for one in keys.split()])
    action.setToolTip(
        f"{text} ({action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)})"
    )
    if text.endswith("…"):  # which Qt would leave off a button
        action.setIconText(text)
    action.setCheckable(toggle)
    (action.toggled if toggle else action.triggered).connect(lambda: run())
    page.addAction(action)
    return action


def button(action: QAction) -> QToolButton:
    made = QToolButton()
    made.setDefaultAction(action)
    made.setAccessibleName(action.text())
    made.setMinimumHeight(30)
    if action.isCheckable():
        action.toggled.connect(lambda on: made.setStyleSheet(_PRESSED if on else ""))
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return made


def row(*items: QAction | QWidget | None) -> QHBoxLayout:
    """Side by side. None is a gap that takes up the spare room."""
    layout = QHBoxLayout()
    for item in items:
        if item is None:
            layout.addStretch()
        else:
            layout.addWidget(button(item) if isinstance(item, QAction) else item)
    return layout


Answer = QMessageBox.StandardButton


def ask_to_save(parent: QWidget, question: str) -> Answer:
    answers = Answer.Save | Answer.Discard | Answer.Cancel
    box = QMessageBox(QMessageBox.Icon.Warning, "Unsaved changes", question, answers, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    return Answer(box.exec())
