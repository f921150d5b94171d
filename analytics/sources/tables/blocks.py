"""The tables of a sheet, found by their structure: below or beside each other, under headers of one or more rows."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import pairwise

import pyarrow as pa
import pyarrow.compute as pc

from analytics.files.columns import Known, match_columns
from analytics.files.dates import month_number
from analytics.files.sheet import FAULT, ROW, SAMPLE_ROWS, Advance, Place, Sheet, in_batches, name_columns
from analytics.names import UNNAMED, AgencyNames, fold, is_empty, is_total
from analytics.sources.tables.heads import SPAN, TIER, YEAR

KEY, NAME, AGENCY, PERIOD, NUMBER, TEXT = "key", "name", "agency", "period", "number", "text"
_KEYS = ("newspaper", "date", "year", "month", "day", "agency")
_PERIOD = re.compile(rf"{YEAR}|{SPAN.pattern}|\d+[-./]\d+[-./]\d+.*|\d\d?[./]{YEAR}|(\d\d?\S* )?\S+ {YEAR}")
_NUMBER = re.compile(r"[-+]?\d[\d.,'’\s]*[%*]?|[xX×✓]")


@dataclass(frozen=True)
class _Block:
    place: Place
    header: list[str]
    heading: str


def tables_of(sheet: Sheet, known: Known) -> list[Sheet]:
    blocks = list(_Grid(sheet, known).blocks()) if sheet.grid else []
    if not blocks:
        return [sheet]
    tables = []
    for part, block in enumerate(blocks, 1):
        place, columns = block.place, name_columns(block.header)
        table = replace(sheet, place=place, heading=block.heading, part=part if len(blocks) > 1 else 0)
        plain = (place.first, place.end, place.left) == (sheet.place.first, sheet.place.end, 0)
        if len(blocks) > 1 or not plain or columns != sheet.columns:
            rows = [_cells(row, place.left, len(columns)) for row in sheet.grid[place.first : place.end]]
            read = partial(_batches, sheet, place, columns, rows)
            table = replace(table, columns=columns, sample=rows[:SAMPLE_ROWS], read=read)
        tables.append(table)
    if sheet.whole and not sheet.tab and tables[0].read != sheet.read:
        # Only reading a CSV file shows an unclosed quotation mark or a change of encoding.
        deque(sheet.batches(), maxlen=0)
    return tables


def _cells(row: Sequence[str], left: int, width: int) -> list[str]:
    return [*row[left : left + width], *[""] * width][:width]


def _batches(
    sheet: Sheet, place: Place, columns: Sequence[str], rows: list[list[str]], wanted: Sequence[str], advance: Advance
) -> Iterator[pa.Table]:
    lines = ((n, row, None) for n, row in enumerate(rows, place.first + 1) if "".join(row).strip())
    yield from in_batches(lines, columns)
    if not sheet.whole and place.end == len(sheet.grid):
        for batch in sheet.batches(None, advance):
            cells = [*batch.columns[2 + place.left :], *[pa.repeat("", len(batch))] * len(columns)][: len(columns)]
            filled = pc.not_equal(pc.binary_join_element_wise(*cells, ""), "")
            below = pc.and_(filled, pc.greater(batch[ROW], place.end))
            yield pa.table([batch[ROW], batch[FAULT], *cells], [ROW, FAULT, *columns]).filter(below)


class _Grid:
    """A sheet's cells, each sorted into a few kinds."""

    def __init__(self, sheet: Sheet, known: Known) -> None:
        self._sheet, self._names = sheet, AgencyNames()
        keys = {field: names for field, names in known.items() if field.removeprefix("chosen ") in _KEYS}
        self._keys = {fold(name) for names in keys.values() for name in names}
        self._known = {fold(name) for names in known.values() for name in names}
        self._field = cache(lambda text: next(iter(match_columns([text], keys)), ""))
        self._width = max(map(len, sheet.grid))
        self._text = [[cell.strip() for cell in row] for row in sheet.grid]
        kind = cache(self._kind)
        self._kinds = [list(map(kind, row)) for row in self._text]

    def _kind(self, text: str) -> str:
        if not text or len(text) > 80:
            return TEXT if text else ""
        if _PERIOD.fullmatch(text) and not self._names.known(text.split()[0]):
            return PERIOD
        if _NUMBER.fullmatch(text):
            return NUMBER
        name = fold(re.sub(r"[(\[].*[)\]]", "", text))
        if name in self._known:
            return KEY if name in self._keys else NAME
        return PERIOD if month_number(text) else TEXT if self._names.known(text) in (None, *UNNAMED) else AGENCY

    def _row(self, row: int, columns: range) -> list[str]:
        return _cells(self._kinds[row], columns.start, len(columns)) if 0 <= row < len(self._kinds) else []

    def _words(self, row: int, columns: range) -> list[str]:
        return _cells(self._text[row], columns.start, len(columns))

    def blocks(self) -> Iterator[_Block]:
        return self._cut(range(len(self._text)), range(self._width))

    def _cut(self, rows: range, columns: range) -> Iterator[_Block]:
        headers = self._headers(rows, columns)
        if len(rows) == len(self._text) and len(columns) == self._width:
            # A header of unknown names is known only by where it stands.
            usual = self._sheet.place.first - 1
            if not headers or usual < headers[0].start - 1:
                headers.insert(0, self._tiers(usual, rows, columns))
        if not headers:
            return
        if edge := self._edge(rows, columns):
            yield from self._cut(rows, range(columns.start, edge))
            yield from self._cut(rows, range(edge, columns.stop))
            return
        starts = [rows.start, *(self._heading_start(header.start, columns) for header in headers[1:]), rows.stop]
        above: list[str] = []
        for header, start, end in zip(headers, starts, starts[1:], strict=False):
            if len(headers) > 1 and self._edge(range(start, end), columns):
                yield from self._cut(range(start, end), columns)
                continue
            names, captions = self._header(header, columns)
            # A later header may name only the columns that change.
            if above and not any(map(self._field, names)):
                names = [old if self._field(old) and not new else new for old, new in zip(above, names, strict=True)]
            above = names
            lines = [" ".join(filter(None, self._words(row, columns))) for row in range(start, header.start)]
            yield from self._sections(header, end, columns, names, [*filter(None, lines), *captions])

    def _headers(self, rows: range, columns: range) -> list[range]:
        found: list[range] = []
        for row in rows:
            if (not found or row >= found[-1].stop) and self._is_header(row, rows, columns):
                found.append(self._tiers(row, range(found[-1].stop if found else rows.start, rows.stop), columns))
        return found

    def _is_header(self, row: int, rows: range, columns: range) -> bool:
        kinds = self._row(row, columns)
        filled = [kind for kind in kinds if kind]
        if not filled or NUMBER in filled or (PERIOD in filled and AGENCY in filled):
            return False
        if KEY in filled and filled.count(KEY) + filled.count(NAME) > 1 and PERIOD not in filled:
            return True
        under = next((r for r in range(row + 1, min(row + 4, rows.stop)) if self._has_numbers(r, columns)), None)
        if under is None or self._row(row + 1, columns)[0] == KEY or (KEY in filled[1:] and filled[0] != KEY):
            return False
        below = self._row(under, columns)
        over = [
            kind
            for kind, lower in zip(kinds, below, strict=True)
            if kind and (lower == NUMBER or (lower == kind == PERIOD and filled[0] == KEY))
        ]
        opens = row == rows.start or sum(map(bool, self._row(row - 1, columns))) < 2
        words = [word for word, kind in zip(self._words(row, columns), kinds, strict=True) if kind == PERIOD]
        if filled[0] == KEY:
            return len(filled) > 1 and (PERIOD in over if PERIOD in filled else opens or bool(over))
        if AGENCY in over or not over:
            return bool(over)
        if PERIOD in filled:
            # A row of counts may look like years too, but years follow each other closely.
            years = [int(word) for word in words if word.isdigit()]
            close = all(0 <= later - year <= 10 for year, later in pairwise(years))
            first = next(n for n, kind in enumerate(below) if kind)
            return (
                opens
                and close
                and PERIOD in over
                and (not kinds[first] or len(words) > 1)
                and kinds[first] in ("", TEXT)
            )
        labels = [word for word in self._words(row, columns) if not is_empty(word)]
        return opens and AGENCY not in filled and len(labels) > (1 if not kinds[0] else 2)

    def _has_numbers(self, row: int, columns: range) -> bool:
        kinds = self._row(row, columns)
        return NUMBER in kinds or kinds.count(PERIOD) > 1

    def _tiers(self, row: int, rows: range, columns: range) -> range:
        """The rows of the header that this row is part of."""
        top = last = row
        if NUMBER in self._row(row, columns):
            return range(row, row + 1)
        while last + 1 < rows.stop and last - top < 2 and self._continues(last, columns):
            last += 1
        left = next((n for n, kind in enumerate(self._row(row, columns)) if kind), 0)
        while top > rows.start and last - top < 2:
            kinds = self._row(top - 1, columns)
            after = kinds[left] in ("", KEY) or (left > 0 and not any(kinds[:left]))
            spans = kinds[left] != KEY or sum(map(bool, kinds)) > 2
            if NUMBER in kinds or any(kinds[:left]) or not any(kinds[left:]) or not (after and spans):
                break
            if top - 2 >= rows.start and sum(map(bool, self._row(top - 2, columns))) > 1 and AGENCY in kinds:
                break
            top -= 1
        return range(top, last + 1)

    def _continues(self, row: int, columns: range) -> bool:
        upper, lower, kinds = self._words(row, columns), self._words(row + 1, columns), self._row(row + 1, columns)
        first = next((n for n, word in enumerate(upper) if word), 0)
        if NUMBER in kinds or not any(kinds) or (PERIOD in kinds and AGENCY in kinds):
            return False
        if KEY in kinds and (set(kinds) <= {KEY, ""} or not upper[0]):
            return True
        if (any(lower[:first]) and kinds[0] != KEY) or (
            self._field(upper[first]) and lower[first] not in ("", upper[first]) and kinds[first] != KEY
        ):
            return False
        if lower[0] and kinds[0] != KEY:
            return False
        return any(
            low and (not up or up in upper[:n])
            for n, (up, low) in enumerate(zip(upper, lower, strict=True))
            if n > first
        )

    def _header(self, header: range, columns: range) -> tuple[list[str], list[str]]:
        """A name for each column, and the captions among the header's rows."""
        tiers = [self._words(row, columns) for row in header]
        lowest = [next((word for word in reversed(words) if word), "") for words in zip(*tiers, strict=True)]
        counted = [n for n, word in enumerate(lowest) if word and not self._field(word) and (n or len(tiers) == 1)]
        parts: list[list[str]] = [[] for _ in columns]
        captions = []
        for depth, tier in enumerate(tiers, 1):
            filled = [n for n, word in enumerate(tier) if word]
            alone = len(filled) == 1 and depth < len(tiers) and not self._field(tier[filled[0]])
            if alone and filled[0] <= min(counted, default=len(tier)):
                captions.append(tier[filled[0]])
                continue
            carried = ""
            for n, word in enumerate(tier):
                if n not in counted:
                    carried = ""
                    captions += [word] if word and word != lowest[n] and not self._field(word) else []
                    continue
                carried = word or (carried if any(lower[n] for lower in tiers[depth:]) else "")
                parts[n] += [carried] if carried and carried not in parts[n] else []
        return [TIER.join(names) or word for names, word in zip(parts, lowest, strict=True)], captions

    def _heading_start(self, row: int, columns: range) -> int:
        """Lone cells above a header are its heading."""
        start = row
        for above in range(row - 1, max(row - 5, 0), -1):
            words = [word for word in self._words(above, columns) if word]
            if len(words) > 1 or NUMBER in self._row(above, columns):
                break
            start = above
        return start

    def _edge(self, rows: range, columns: range) -> int | None:
        """The column at which a second table begins beside the first."""
        headers = self._headers(rows, columns)
        if not headers:
            return None
        body = range(headers[0].start, rows.stop)
        used = [any(n < len(self._kinds[row]) and self._kinds[row][n] for row in body) for n in columns]
        words = self._header(headers[0], columns)[0]
        fields = list(map(self._field, words))
        for n in range(1, len(columns) - 1):
            if not used[n] or not any(used[:n]):
                continue
            left, right = range(columns.start, columns[n]), range(columns[n], columns.stop)
            again = fields[n] and fields[n] == next(filter(None, fields)) and words[n] in words[:n]
            if again and any(field and field != fields[n] and field in fields[:n] for field in fields[n:]):
                return columns[n]
            if (
                (again or not used[n - 1])
                and (own := self._headers(rows, right))
                and (first := self._headers(rows, left))
            ):
                names = self._header(own[0], right)[0]
                keys = set(filter(None, map(self._field, names)))
                apart = own[0].start >= first[0].stop or own[0].stop <= first[0].start
                complete = "agency" in fields[:n] and {"date", "year"} & set(fields[:n]) and "newspaper" in fields[:n]
                if (keys and apart) or (fields[n] and (complete or keys & set(fields[:n]))) or not names[0]:
                    return columns[n]
        return None

    def _sections(
        self, header: range, end: int, columns: range, names: list[str], heading: list[str]
    ) -> Iterator[_Block]:
        """A lone cell between the rows of a table heads those below it."""
        left = next(
            (
                n
                for n in range(len(names))
                if names[n] or any(self._row(r, columns)[n] for r in range(header.stop, min(end, header.stop + 20)))
            ),
            0,
        )
        titles: list[int] = []
        for row in range(header.stop, end - 1) if len(names) - left > 1 else ():
            kinds = self._row(row, columns)
            if kinds[left] in (TEXT, PERIOD, AGENCY, NAME) and not any(kinds[left + 1 :]):
                below = self._row(row + 1, columns)
                parted = titles or row == header.stop or not any(self._row(row - 1, columns))
                if parted and below[left] and any(below[left + 1 :]) and not is_total(self._words(row, columns)[left]):
                    titles.append(row)
        if not self._sheet.whole:
            titles = []
        # Cells to the right of a CSV file's header are a fault of their row.
        if len(columns) == self._width and len(header) == 1 and header.stop == self._sheet.place.first:
            names = names[: len(self._sheet.columns)]
        left = left if len(columns) < self._width else 0
        for start, stop in zip([header.stop - 1, *titles], [*titles, end], strict=True):
            own = [word for word in self._words(start, columns) if word] if start in titles else []
            if stop > start + 1 or not titles:
                place = Place(header.start, start + 1, stop, columns.start + left)
                yield _Block(place, names[left:], "\n".join([*heading, *own]))
