"""The formats that corrections come back in."""

from pathlib import Path

from converters.annotations.csv import read_csv
from converters.annotations.eaf import read_eaf
from converters.annotations.json import read_json
from converters.annotations.segment import Labelling
from converters.errors import InputError

READERS = {
    ".json": read_json,
    ".jsonl": read_json,
    ".csv": read_csv,
    ".tsv": read_csv,
    ".eaf": read_eaf,
}


def read_annotations(path: Path) -> list[Labelling]:
    if path.suffix.lower() not in READERS:
        raise InputError(f"{path}: segments are read from {', '.join(READERS)} files only")
    return READERS[path.suffix.lower()](path)
