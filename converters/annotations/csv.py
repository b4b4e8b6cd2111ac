"""Segments as a spreadsheet's rows, written plainly and read back however they were saved."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from converters.annotations.segment import Labelling, Segment, in_order
from converters.errors import reading

_COLUMNS = ("source", "person", "label", "start", "end", "confidence")
_SYNONYMS = {"video": "source", "file": "source", "action": "label", "class": "label"}
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
"""A spreadsheet would run a cell that starts so; an apostrophe before it keeps it text."""


def as_rows(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )
    return text.getvalue()


def to_csv(*results: Labelling) -> str:
    rows = [
        (result.source, s.person, s.label, s.start, s.end, s.confidence)
        for result in results
        for s in result.segments
    ]
    return as_rows([_COLUMNS, *rows])


def read_csv(path: Path) -> list[Labelling]:
    """One result for each source that is named. Without any, the file's own name is the source."""
    by_source: dict[str, list[Segment]] = defaultdict(list)
    unnamed = []
    with reading(path, "usable segments", csv.Error):
        for place, cells in _rows(path.read_text("utf-8-sig")):
            segment = _segment(cells, place)
            if source := cells.get("source"):
                by_source[source].append(segment)
            else:
                unnamed.append((place, segment))
        if unnamed and len(by_source) > 1:
            raise ValueError(f"{unnamed[0][0]} does not say which source it belongs to")
    by_source[next(iter(by_source), path.stem)] += [segment for _, segment in unnamed]
    return [Labelling(source, 0, "", in_order(found)) for source, found in by_source.items()]


def _rows(text: str) -> Iterator[tuple[str, dict[str, str]]]:
    """The rows under the header, by column. The header also tells the separator."""
    for separator in ",;\t|":
        rows, header = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True), []
        for row in rows:
            names = [_column(cell) for cell in row]
            if {"label", "start", "end"} <= {*names}:
                if twice := [name for name in _COLUMNS if names.count(name) > 1]:
                    raise ValueError(f"two columns are called {twice[0]}")
                header = names
            elif header and "".join(row).strip():
                place = f"line {rows.line_num}"
                if "".join(row[len(header) :]).strip():
                    raise ValueError(f"{place} has more cells than the header")
                cells = dict(zip(header, map(_unguarded, row), strict=False))
                for text in (cells.get("start", ""), cells.get("end", "")):
                    if separator == "," and re.fullmatch(r"[1-9]\d{0,2},\d{3}", text):
                        raise ValueError(f"{place}: the comma in {text} could mark thousands")
                yield place, cells
        if header:
            return
    raise ValueError("no row names the columns label, start and end")


def _column(cell: str) -> str:
    """ "Start time (s)" is `start`; "start (ms)" and "start frame" are not."""
    name = re.sub(r"([\s_]+time)?([\s_]*[(\[]?\b(s|sec|seconds)[)\]]?)?$", "", cell.strip().lower())
    return _SYNONYMS.get(name, name)


def _unguarded(cell: str) -> str:
    return (cell.removeprefix("'") if _FORMULA.match(cell) else cell).strip()


def _segment(cells: dict[str, str], place: str) -> Segment:
    def number(column: str, default: str = "") -> float:
        text = cells.get(column) or default
        try:
            parts = [float(part) for part in text.removesuffix("%").replace(",", ".").split(":")]
        except ValueError:
            raise ValueError(f"{place}: {column} is {text!r}, not a number") from None
        value = sum(part * 60.0**power for power, part in enumerate(reversed(parts)))
        return value / 100 if text.endswith("%") else value

    if not (person := number("person", "0")).is_integer():
        raise ValueError(f"{place}: person is {person}, not a whole number")
    times, confidence = (number("start"), number("end")), number("confidence", "1")
    return Segment(cells.get("label", ""), *times, int(person), confidence).checked(place)
