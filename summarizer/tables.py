"""CSV as spreadsheets and people save it: with any delimiter, blank rows, and a title above the header."""

import csv
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

_HEADER_LINES = 20


@dataclass(frozen=True, slots=True)
class Header:
    line: int
    delimiter: str
    names: list[str]
    """In lower case."""


class BadRow(Exception):
    def __init__(self, line: int, reason: str) -> None:
        super().__init__(reason)
        self.line = line


def find_header(lines: Iterable[str], columns: Collection[str]) -> Header | None:
    """The first line that names all these columns."""
    for number, line in enumerate(islice(lines, _HEADER_LINES), 1):
        for delimiter in ",;\t|":
            cells = line.rstrip(f'{delimiter}" \n').split(delimiter)
            names = [cell.strip().strip('"').strip().lower() for cell in cells]
            if all(column in names for column in columns):
                return Header(number, delimiter, names)
    return None


def rows_under(header: Header, lines: Iterable[str]) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not blank, with its first line and a cell for every name. Lines keep their ends."""
    body = islice(lines, header.line, None)
    reader = csv.reader(body, delimiter=header.delimiter, skipinitialspace=True, strict=True)
    line, width = header.line + 1, len(header.names)
    try:
        for row in reader:
            cells = [*map(str.strip, row)]
            if len(cells) != width:
                if any(cells[width:]):
                    raise BadRow(line, "more cells than the header")
                cells = (cells + [""] * width)[:width]
            if any(cells):
                yield line, cells
            line = header.line + reader.line_num + 1
    except csv.Error as error:
        raise BadRow(line, str(error)) from None
