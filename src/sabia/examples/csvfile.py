"""Examples in CSV, as spreadsheets save it: the columns `text` and `intent`, in any order, among any others."""

from __future__ import annotations

import csv
import io
from pathlib import Path

from sabia.errors import FileError
from sabia.examples.record import Example, tidy
from sabia.yamlfile import read_text

_DELIMITERS = ",;\t|"
_TITLE_LINES = 20


def read_csv(path: Path) -> list[Example]:
    lines = io.StringIO(read_text(path), newline=None).readlines()
    start, delimiter, columns = _find_header(lines, str(path))
    rows = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True, strict=True)
    examples = []
    line = start + 1
    try:
        for row in rows:
            cells = [tidy(cell) for cell in row]
            if any(cells) and [cell.lower() for cell in cells] != columns:
                examples.append(_example(cells, columns, delimiter))
            line = start + rows.line_num + 1
    except csv.Error as error:
        problem = f'a quote is out of place ({error}); inside quotes, write a quote as ""'
        raise FileError(str(path), line, problem) from None
    except ValueError as error:
        raise FileError(str(path), line, str(error)) from None
    return examples


def _find_header(lines: list[str], source: str) -> tuple[int, str, list[str]]:
    """The number of lines up to and including the header, its delimiter, and its columns."""
    for number, line in enumerate(lines[:_TITLE_LINES], start=1):
        for delimiter in _DELIMITERS:
            columns = [tidy(cell).strip('"').lower() for cell in line.split(delimiter)]
            if "text" in columns and "intent" in columns:
                if columns.count("text") + columns.count("intent") > 2:
                    raise FileError(source, number, "the header names the column text or intent twice")
                return number, delimiter, columns
    raise FileError(source, 1, "there is no header with the columns text and intent")


def _example(cells: list[str], columns: list[str], delimiter: str) -> Example:
    named = max(position for position, name in enumerate(columns) if name) + 1
    if any(cells[named:]):
        raise ValueError(f"the row has more cells than the header; put quotes around text that has {delimiter!r}")
    row = dict(zip(columns, cells, strict=False))
    for column in ("text", "intent"):
        if not row.get(column):
            raise ValueError(f"the row has no {column}")
    return Example(row["text"], row["intent"])
