"""The commands that correct segments, and the field for the selected one's label."""

from collections.abc import Callable

from PyQt6.QtCore import Qt, pyqtSignal
from PyQt6.QtGui import QAction
from PyQt6.QtWidgets import QComboBox, QLineEdit, QWidget

from app.window.player import Player
from app.window.review.timeline import EditingTimeline
from app.window.widgets import captioned, command, plain_label, row
from converters.annotations.segment import Segment
from mtrgcn.labelling.editing import Editor


class Tools(QWidget):
    said = pyqtSignal(str)

    def __init__(self, page: QWidget, timeline: EditingTimeline, player: Player) -> None:
        super().__init__()
        self._timeline, self._player = timeline, player
        self._doubted: Segment | None = None

        def edit(text: str, keys: str, run: Callable[[Editor], object]) -> QAction:
            return command(page, text, keys, lambda: self._run(run))

        self.add = edit("Add", "A", self._add)
        self.split = edit("Split", "S", self._split)
        self.delete = edit("Delete", "Del Backspace", Editor.delete)
        self.set_start = edit("Start here", "I", lambda editor: editor.resize(start=player.time))
        self.set_end = edit("End here", "O", lambda editor: editor.resize(end=player.time))
        self.undo = edit("Undo", "Ctrl+Z", Editor.undo)
        self.redo = edit("Redo", "Ctrl+Shift+Z Ctrl+Y", Editor.redo)
        self.previous = edit("Previous", "Up", lambda editor: self._go(editor, -1))
        self.next = edit("Next", "Down", lambda editor: self._go(editor, 1))
        self.doubtful = edit("Least confident", "C", self._go_to_doubtful)
        edit("Next person's row", "N", self._next_row)
        command(page, "Relabel", "L", self._focus_label)

        self.label, self._field, self.about = QComboBox(), QLineEdit(), plain_label()
        self.label.setLineEdit(self._field)
        self.label.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.label.setMinimumWidth(170)
        self.label.activated.connect(self._relabel)
        self._field.editingFinished.connect(self._relabel)
        self._field.returnPressed.connect(timeline.setFocus)
        layout = row(
            *(self.previous, self.next, self.doubtful, None, *captioned("La&bel", self.label)),
            *(self.set_start, self.set_end, self.split, self.delete, self.add, None),
            *(self.undo, self.redo),
        )
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        timeline.edited.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        editor = self._timeline.editor
        selected = editor.selected if editor else None
        for action in (self.add, self.previous, self.next, self.doubtful):
            action.setEnabled(bool(editor))
        for needs_one in (self.split, self.delete, self.set_start, self.set_end, self.label):
            needs_one.setEnabled(bool(selected))
        self.undo.setEnabled(bool(editor and editor.can_undo))
        self.redo.setEnabled(bool(editor and editor.can_redo))
        self.label.clear()
        self.label.addItems(editor.labelling.labels if editor else ())
        self.label.setCurrentText(selected.label if selected else "")
        self._field.setModified(False)
        self.about.setText(
            f"{selected.label}: {selected.start:.2f} to {selected.end:.2f} s,"
            f" confidence {selected.confidence:.0%}"
            if selected
            else ""
        )
        self._timeline.setAccessibleDescription(self.about.text())
        if editor:
            self._timeline.segments = editor.segments
        if selected:
            self._timeline.person = selected.person
        self._timeline.update()

    def _run(self, change: Callable[[Editor], object]) -> None:
        if editor := self._timeline.editor:
            change(editor)
            self._timeline.edited.emit()

    def _relabel(self) -> None:
        editor, text = self._timeline.editor, self.label.currentText()
        if editor and editor.selected and text != editor.selected.label:
            self._run(lambda editor: editor.relabel(text))

    def _focus_label(self) -> None:
        self.label.setFocus(Qt.FocusReason.ShortcutFocusReason)
        self._field.selectAll()

    def _add(self, editor: Editor) -> None:
        label = (
            editor.selected.label if editor.selected else [*editor.labelling.labels, "action"][0]
        )
        if not editor.add(self._timeline.person, self._player.time, label):
            self.said.emit("There is no room here; move to a time between segments")

    def _split(self, editor: Editor) -> None:
        if not editor.split(self._player.time):
            self.said.emit("Move to a time within the selected segment to split it")

    def _next_row(self, editor: Editor) -> None:
        self._timeline.person = (self._timeline.person + 1) % self._timeline.people
        editor.selected = None

    def _go(self, editor: Editor, step: int) -> None:
        editor.select_neighbour(step, self._player.time)
        self._show(editor.selected)

    def _go_to_doubtful(self, editor: Editor) -> None:
        editor.select_least_confident(after=self._doubted)
        self._doubted = editor.selected
        self._show(editor.selected)

    def _show(self, segment: Segment | None) -> None:
        if segment:
            self._player.seek(segment.start)
            if self._timeline.span > 60 * segment.seconds:  # it would be too thin to work on
                self._timeline.zoom(self._timeline.span / 20 / segment.seconds)
