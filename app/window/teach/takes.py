"""The takes of a lessons folder, by action."""

from pathlib import Path

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QTreeWidget, QTreeWidgetItem

_PATH = Qt.ItemDataRole.UserRole


class Takes(QTreeWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Takes")
        self.setHeaderHidden(True)

    @property
    def chosen(self) -> Path | None:
        return next((item.data(0, _PATH) for item in self.selectedItems()), None)

    def display(self, takes: dict[str, list[Path]]) -> None:
        self.clear()
        for action, paths in takes.items():
            count = "1 take" if len(paths) == 1 else f"{len(paths)} takes"
            parent = QTreeWidgetItem(self, [f"{action}  ({count})"])
            for path in paths:
                QTreeWidgetItem(parent, [path.stem]).setData(0, _PATH, path)
        self.expandAll()
