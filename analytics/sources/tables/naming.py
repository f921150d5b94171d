"""One id for each newspaper and agency, however the rows spell it and in whatever order they come."""

from collections import Counter

import pandas as pd
import pyarrow as pa

from analytics.corpus.schema import arrow_schema
from analytics.names import AgencyNames, country_code, fold, is_empty, is_total, spellings_of, tidy, usual_spellings
from analytics.sources.choices import Choices
from analytics.sources.tables.lists import Entry
from analytics.sources.tables.staging import Staged


class Naming:
    def __init__(self, tables: list[Staged], newspapers: list[Entry], agencies: list[Entry], choices: Choices) -> None:
        self._tables, self._listed = tables, newspapers
        self._renamed = {fold(written): tidy(meant) for written, meant in choices.newspaper_names.items()}
        credited: Counter[str] = Counter()
        covered: Counter[str] = Counter()
        for table in tables:
            for (written, _, _), uses in table.press.items():
                name = self._renamed.get(fold(written), tidy(written))
                (covered if table.layout.kind == "coverage" else credited)[name] += uses
        titles = Counter(fold(entry.get("title", "")) for entry in newspapers)
        self._newspapers = (
            usual_spellings(covered)
            | usual_spellings(credited)
            | {fold(e["title"]): e["newspaper"] for e in newspapers if "title" in e and titles[fold(e["title"])] == 1}
            | {fold(entry["newspaper"]): entry["newspaper"] for entry in newspapers}
        )
        self._agencies = self._name_agencies(_own_spellings(agencies, choices))

    def newspaper(self, written: str) -> str:
        return self._newspapers[fold(self._renamed.get(fold(written), written))]

    def agencies(self, written: str, raw: bool) -> list[str]:
        return self._agencies[written, raw]

    def _name_agencies(self, names: AgencyNames) -> dict[tuple[str, bool], list[str]]:
        found: dict[tuple[str, bool], list[str]] = {}
        own: Counter[str] = Counter()
        for table in self._tables:
            raw = table.layout.raw
            for written, uses in table.agencies.items():
                if (written, raw) not in found:
                    found[written, raw] = names.in_raw_strings(written) if raw else names.in_cell(written)
                own.update({agency: uses for agency in found[written, raw] if not names.known(agency)})
        usual = usual_spellings(own)
        return {key: [usual[fold(a)] if a in own else a for a in agencies] for key, agencies in found.items()}

    def newspapers_table(self) -> pa.Table:
        """The list's entries, completed by the country and title that a newspaper's rows give most often."""
        said: Counter[tuple[str, str, str]] = Counter()
        for table in self._tables:
            for (written, country, title), uses in table.press.items():
                for name, value in (("country", country_code(country)), ("title", tidy(title))):
                    if value and not is_empty(value):
                        said[self.newspaper(written), name, value] += uses
        entries: dict[str, Entry] = {}
        for newspaper, name, value in sorted(said, key=lambda key: (said[key], key)):
            entries.setdefault(newspaper, {"newspaper": newspaper})[name] = value
        for entry in self._listed:
            entries.setdefault(entry["newspaper"], {}).update({name: value for name, value in entry.items() if value})
        return pa.Table.from_pylist(list(entries.values()), arrow_schema("newspapers"))

    def newspaper_spellings(self) -> pd.DataFrame:
        """Each spelling, the newspaper that it is read as, and how often it is written."""
        rows = [
            (tidy(written), self.newspaper(written), uses)
            for table in self._tables
            for (written, _, _), uses in table.press.items()
            if not (is_empty(written) or is_total(written)) and table.layout.kind != "coverage"
        ]
        return _by_spelling(rows)

    def agency_spellings(self) -> pd.DataFrame:
        """Likewise for agencies; impresso's raw strings are listed one by one."""
        rows: list[tuple[str, str, int]] = []
        for table in self._tables:
            for written, uses in table.agencies.items():
                meant = self.agencies(written, table.layout.raw)
                if table.layout.raw:
                    parts = filter(str.strip, written.split("|"))
                    rows += [(tidy(part), agency, uses) for part, agency in zip(parts, meant, strict=True)]
                elif meant:
                    rows.append((tidy(written), " | ".join(meant), uses))
        return _by_spelling(rows)


def _own_spellings(agencies: list[Entry], choices: Choices) -> AgencyNames:
    spellings = spellings_of(agencies)
    listed = AgencyNames(spellings)
    chosen = {written: "|".join(listed.in_cell(meant)) for written, meant in choices.agency_names.items()}
    return AgencyNames(spellings | chosen)


def _by_spelling(rows: list[tuple[str, str, int]]) -> pd.DataFrame:
    table = pd.DataFrame(rows, columns=["written", "read_as", "uses"]).groupby(["written", "read_as"]).sum()
    return table.reset_index().sort_values(["read_as", "uses"], ascending=[True, False], ignore_index=True)
