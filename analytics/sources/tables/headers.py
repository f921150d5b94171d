"""Which rows of a sheet are headers, and what they call each column."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from analytics.files.columns import Known, match_columns
from analytics.files.dates import month_number
from analytics.files.sheet import Sheet
from analytics.names import UNNAMED, AgencyNames, fold, is_empty
from analytics.sources.tables.heads import SPAN, TIER, YEAR

KEY, NAME, AGENCY, PERIOD, NUMBER, TEXT = "key", "name", "agency", "period", "number", "text"
_KEYS = ("newspaper", "date", "year", "month", "day", "agency")
_PERIOD = re.compile(rf"{YEAR}|{SPAN.pattern}|\d+[-./]\d+[-./]\d+.*|\d\d?[./]{YEAR}|(\d\d?\S* )?\S+ {YEAR}")
_NUMBER = re.compile(r"[-+]?\d[\d.,'’\s]*[%*]?|[xX×✓]")


def cells_of(row: Sequence[str], left: int, width: int) -> list[str]:
    return [*row[left : left + width], *[""] * width][:width]


class Grid:
    """A sheet's cells, each sorted into a few kinds."""

    def __init__(self, sheet: Sheet, known: Known) -> None:
        self.sheet, self._names = sheet, AgencyNames()
        keys = {field: names for field, names in known.items() if field.removeprefix("chosen ") in _KEYS}
        self._keys = {fold(name) for names in keys.values() for name in names}
        self._known = {fold(name) for names in known.values() for name in names}
        self.field = cache(lambda text: next(iter(match_columns([text], keys)), ""))
        self.width = max(map(len, sheet.grid))
        self.text = [[cell.strip() for cell in row] for row in sheet.grid]
        kind = cache(self._kind)
        self.kinds = [list(map(kind, row)) for row in self.text]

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

    def kinds_in(self, row: int, columns: range) -> list[str]:
        return cells_of(self.kinds[row], columns.start, len(columns)) if 0 <= row < len(self.kinds) else []

    def words_in(self, row: int, columns: range) -> list[str]:
        return cells_of(self.text[row], columns.start, len(columns))

    def headers(self, rows: range, columns: range) -> list[range]:
        found: list[range] = []
        for row in rows:
            if (not found or row >= found[-1].stop) and self._is_header(row, rows, columns):
                found.append(self.tiers(row, range(found[-1].stop if found else rows.start, rows.stop), columns))
        return found

    def _is_header(self, row: int, rows: range, columns: range) -> bool:
        kinds = self.kinds_in(row, columns)
        filled = [kind for kind in kinds if kind]
        if not filled or NUMBER in filled or (PERIOD in filled and AGENCY in filled):
            return False
        if KEY in filled and filled.count(KEY) + filled.count(NAME) > 1 and PERIOD not in filled:
            return True
        under = next((r for r in range(row + 1, min(row + 4, rows.stop)) if self._has_numbers(r, columns)), None)
        if under is None or self.kinds_in(row + 1, columns)[0] == KEY or (KEY in filled[1:] and filled[0] != KEY):
            return False
        below = self.kinds_in(under, columns)
        over = [
            kind
            for kind, lower in zip(kinds, below, strict=True)
            if kind and (lower == NUMBER or (lower == kind == PERIOD and filled[0] == KEY))
        ]
        opens = row == rows.start or sum(map(bool, self.kinds_in(row - 1, columns))) < 2
        words = [word for word, kind in zip(self.words_in(row, columns), kinds, strict=True) if kind == PERIOD]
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
        labels = [word for word in self.words_in(row, columns) if not is_empty(word)]
        return opens and AGENCY not in filled and len(labels) > (1 if not kinds[0] else 2)

    def _has_numbers(self, row: int, columns: range) -> bool:
        kinds = self.kinds_in(row, columns)
        return NUMBER in kinds or kinds.count(PERIOD) > 1

    def tiers(self, row: int, rows: range, columns: range) -> range:
        """The rows of the header that this row is part of."""
        top = last = row
        if NUMBER in self.kinds_in(row, columns):
            return range(row, row + 1)
        while last + 1 < rows.stop and last - top < 2 and self._continues(last, columns):
            last += 1
        left = next((n for n, kind in enumerate(self.kinds_in(row, columns)) if kind), 0)
        while top > rows.start and last - top < 2:
            kinds = self.kinds_in(top - 1, columns)
            after = kinds[left] in ("", KEY) or (left > 0 and not any(kinds[:left]))
            spans = kinds[left] != KEY or sum(map(bool, kinds)) > 2
            if NUMBER in kinds or any(kinds[:left]) or not any(kinds[left:]) or not (after and spans):
                break
            if top - 2 >= rows.start and sum(map(bool, self.kinds_in(top - 2, columns))) > 1 and AGENCY in kinds:
                break
            top -= 1
        return range(top, last + 1)

    def _continues(self, row: int, columns: range) -> bool:
        upper, lower, kinds = (
            self.words_in(row, columns),
            self.words_in(row + 1, columns),
            self.kinds_in(row + 1, columns),
        )
        first = next((n for n, word in enumerate(upper) if word), 0)
        if NUMBER in kinds or not any(kinds) or (PERIOD in kinds and AGENCY in kinds):
            return False
        if KEY in kinds and (set(kinds) <= {KEY, ""} or not upper[0]):
            return True
        if (any(lower[:first]) and kinds[0] != KEY) or (
            self.field(upper[first]) and lower[first] not in ("", upper[first]) and kinds[first] != KEY
        ):
            return False
        if lower[0] and kinds[0] != KEY:
            return False
        return any(
            low and (not up or up in upper[:n])
            for n, (up, low) in enumerate(zip(upper, lower, strict=True))
            if n > first
        )

    def names(self, header: range, columns: range) -> tuple[list[str], list[str]]:
        """A name for each column, and the captions among the header's rows."""
        tiers = [self.words_in(row, columns) for row in header]
        lowest = [next((word for word in reversed(words) if word), "") for words in zip(*tiers, strict=True)]
        counted = [n for n, word in enumerate(lowest) if word and not self.field(word) and (n or len(tiers) == 1)]
        parts: list[list[str]] = [[] for _ in columns]
        captions = []
        for depth, tier in enumerate(tiers, 1):
            filled = [n for n, word in enumerate(tier) if word]
            alone = len(filled) == 1 and depth < len(tiers) and not self.field(tier[filled[0]])
            if alone and filled[0] <= min(counted, default=len(tier)):
                captions.append(tier[filled[0]])
                continue
            carried = ""
            for n, word in enumerate(tier):
                if n not in counted:
                    carried = ""
                    captions += [word] if word and word != lowest[n] and not self.field(word) else []
                    continue
                carried = word or (carried if any(lower[n] for lower in tiers[depth:]) else "")
                parts[n] += [carried] if carried and carried not in parts[n] else []
        return [TIER.join(names) or word for names, word in zip(parts, lowest, strict=True)], captions
