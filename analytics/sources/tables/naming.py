"""One id for each newspaper and agency, however the rows spell it and in whatever order they come."""

import re
from collections import Counter

import pandas as pd

from analytics.corpus.schema import SOURCE_FILE
from analytics.files.questions import Question
from analytics.names import (
    AgencyNames,
    Credit,
    agency_label,
    country_code,
    fold,
    is_empty,
    is_total,
    spellings_of,
    tidy,
    usual_spellings,
)
from analytics.sources.choices import Choices
from analytics.sources.tables.account import some
from analytics.sources.tables.lists import Entry
from analytics.sources.tables.staging import Staged


class Naming:
    def __init__(self, tables: list[Staged], newspapers: list[Entry], agencies: list[Entry], choices: Choices) -> None:
        self._tables = tables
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
        self._agencies = self._name_agencies(own_spellings(agencies, choices), choices)

    def newspaper(self, written: str) -> str:
        return self._newspapers[fold(self._renamed.get(fold(written), written))]

    def credits(self, written: str, raw: bool) -> list[Credit]:
        return self._agencies[written, raw]

    def _name_agencies(self, names: AgencyNames, choices: Choices) -> dict[tuple[str, bool], list[Credit]]:
        found: dict[tuple[str, bool], list[Credit]] = {}
        own: Counter[str] = Counter()
        remarks = _doubtful(self._tables, names) if choices.after_comma == "remark" else {}
        for table in self._tables:
            raw = table.layout.raw
            for written, uses in table.agencies.items():
                if (written, raw) not in found:
                    credits = [Credit(a, "") for a in names.in_raw_strings(written)] if raw else names.credits(written)
                    found[written, raw] = [credit for credit in credits if fold(credit.agency) not in remarks]
                own.update({c.agency: uses for c in found[written, raw] if not names.known(c.agency)})
        usual = usual_spellings(own)
        return {
            key: [c._replace(agency=usual[fold(c.agency)]) if c.agency in own else c for c in credits]
            for key, credits in found.items()
        }

    def interpreted(self) -> list[str]:
        """The cells that say more than agencies' names, each with what it is read as."""
        said = []
        single = {cell for table in self._tables if table.layout.kind == "mentions" for cell in table.agencies}
        for (written, raw), credits in self._agencies.items():
            rest = re.sub(r"\b(and|et|und|via)\b", "", written)
            for credit in credits:
                rest = rest.replace(credit.printed, "", 1) if credit.printed else ""
            if credits and not raw and (fold(rest) or re.search(r"\?| (or|ou|oder) ", written)):
                read = (
                    agency_label(c.agency) + f" {c.times} times" * (c.times > 1 and written in single) for c in credits
                )
                said.append(f"“{tidy(written)}” as {' + '.join(read)}")
        return said

    def spellings(self) -> pd.DataFrame:
        """What each file says of each name, from which the corpus settles titles and countries as it grows."""
        said: Counter[tuple[str, ...]] = Counter()
        for table in self._tables:
            file, raw = table.layout.source_file, table.layout.raw
            spelling = "coverage_spelling" if table.layout.kind == "coverage" else "spelling"
            for (written, country, title), uses in table.press.items():
                name = self._renamed.get(fold(written), tidy(written))
                for field, value in ((spelling, name), ("country", country_code(country)), ("title", tidy(title))):
                    if value and not is_empty(value) and not is_empty(name):
                        said[file, "newspaper", self.newspaper(written), field, value] += uses
            for written, uses in table.agencies.items():
                for credit in self.credits(written, raw):
                    if not AgencyNames().known(credit.agency):
                        value = credit.printed if fold(credit.printed) == fold(credit.agency) else credit.agency
                        said[file, "agency", credit.agency, "spelling", value] += uses
        columns = [SOURCE_FILE, "kind", "name", "field", "value", "uses"]
        return pd.DataFrame([(*key, uses) for key, uses in said.items()], columns=columns)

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
                meant = [credit.agency for credit in self.credits(written, table.layout.raw)]
                if table.layout.raw:
                    parts = filter(str.strip, written.split("|"))
                    rows += [(tidy(part), agency, uses) for part, agency in zip(parts, meant, strict=True)]
                elif meant:
                    rows.append((tidy(written), " | ".join(meant), uses))
        return _by_spelling(rows)


def _doubtful(tables: list[Staged], names: AgencyNames) -> dict[str, str]:
    """Unknown names that stand only ever after a comma, each with one of its cells."""
    cells = {written for table in tables if not table.layout.raw for written in table.agencies}
    if not any("," in written for written in cells):
        return {}
    credits = [(credit, written) for written in sorted(cells) for credit in names.credits(written)]
    alone = {fold(credit.agency) for credit, _ in credits if not credit.doubtful}
    return {fold(credit.agency): written for credit, written in credits if fold(credit.agency) not in alone}


def comma_questions(tables: list[Staged], names: AgencyNames, choices: Choices) -> list[Question]:
    if choices.after_comma or not (cells := _doubtful(tables, names)):
        return []
    text = f"In {some([f'“{tidy(cell)}”' for cell in cells.values()], 4)}, a name beside the agency is not known."
    return [Question(text, "after_comma", {"agency": "It is another agency", "remark": "It is a place or a remark"})]


def own_spellings(agencies: list[Entry], choices: Choices) -> AgencyNames:
    spellings = spellings_of(agencies)
    listed = AgencyNames(spellings)
    chosen = {written: "|".join(listed.in_cell(meant)) for written, meant in choices.agency_names.items()}
    return AgencyNames(spellings | chosen)


def _by_spelling(rows: list[tuple[str, str, int]]) -> pd.DataFrame:
    table = pd.DataFrame(rows, columns=["written", "read_as", "uses"]).groupby(["written", "read_as"]).sum()
    return table.reset_index().sort_values(["read_as", "uses"], ascending=[True, False], ignore_index=True)
