"""Result tables as files, in which text stays text and simulated data says so."""

import io
from collections.abc import Mapping

import pandas as pd

from analytics.errors import WireAtlasError

SIMULATED = "Simulated"
_EXCEL_ROWS, _EXCEL_COLUMNS = 1_048_575, 16_384
# A spreadsheet runs a CSV cell that starts like this as a formula.
_FORMULA = r"^([=+\-@\t\r])"


def labelled(table: pd.DataFrame, simulated: bool) -> pd.DataFrame:
    return table.assign(data=SIMULATED) if simulated else table


def to_csv(table: pd.DataFrame, *, for_excel: bool = False) -> bytes:
    """UTF-8; for Excel with the byte-order mark without which it garbles accents."""
    text = {name: _inert(table[name]) for name in table.select_dtypes(["str", "object", "category"])}
    safe = table.assign(**text).set_axis(_inert(pd.Series(table.columns)), axis="columns")
    return safe.to_csv(index=False, lineterminator="\n").encode("utf-8-sig" if for_excel else "utf-8")


def _inert(column: pd.Series) -> pd.Series:
    text = column.astype("str")
    # Long columns repeat a few values, which are quicker to look through.
    if not text.drop_duplicates().str.match(_FORMULA).any():
        return text
    return text.str.replace(_FORMULA, r"'\1", regex=True)


def to_xlsx(tables: pd.DataFrame | Mapping[str, pd.DataFrame], about: Mapping[str, str] | None = None) -> bytes:
    """A workbook with the table, or with a sheet for each, and a last sheet that says where they come from."""
    buffer = io.BytesIO()
    options = {"strings_to_formulas": False, "strings_to_urls": False, "in_memory": True}
    with pd.ExcelWriter(buffer, engine="xlsxwriter", engine_kwargs={"options": options}) as workbook:
        for name, table in ({"Table": tables} if isinstance(tables, pd.DataFrame) else tables).items():
            if len(table) > _EXCEL_ROWS or len(table.columns) > _EXCEL_COLUMNS:
                raise WireAtlasError("This table is larger than an Excel sheet. Save it as CSV, or select less.")
            table.to_excel(workbook, sheet_name=name, index=False, freeze_panes=(1, 0))
            workbook.sheets[name].set_column(0, len(table.columns), 16)
            for place in (place for place, heading in enumerate(table) if heading in ("Text", "snippet")):
                workbook.sheets[name].set_column(place, place, 90, workbook.book.add_format({"text_wrap": True}))
        if about:
            pd.Series(about).to_excel(workbook, sheet_name="About", header=False)
            workbook.sheets["About"].set_column(0, 0, 14)
            workbook.sheets["About"].set_column(1, 1, 120)
    return buffer.getvalue()
