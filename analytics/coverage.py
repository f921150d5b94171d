"""What is digitised, and in which years is too much of it missing?"""

import pandas as pd

from analytics.cautions.column import with_cautions
from analytics.cautions.flags import UNITS, Flag, flagged, judged_years
from analytics.cautions.lost_text import expected_text
from analytics.corpus import EVERYTHING, Corpus, Selection
from analytics.wording import say


def coverage(corpus: Corpus, selection: Selection = EVERYTHING) -> pd.DataFrame:
    """One row per newspaper and digitised year. `flag` is empty when the year looks sound.

    `found` is the year's amount in `unit`, and `expected` what a flagged year was held against.
    Flags are judged on the whole corpus, so no selection changes them.
    """
    table = corpus.within(judged_years(corpus), selection)
    cautions = [((table["flag"] == flag).to_numpy(), say(f"flag_caution.{flag.name}")) for flag in Flag if flag]
    return with_cautions(_worded(corpus, table), cautions)


def _worded(corpus: Corpus, table: pd.DataFrame) -> pd.DataFrame:
    flags = pd.array([say(f"flag.{flag.name}") if flag else "" for flag in Flag], dtype="str")
    units = pd.array([*(say(f"unit.{unit}") for unit in UNITS), ""], dtype="str")
    table = table.assign(flag=flags.take(table["flag"]), unit=units.take(table["unit"]))
    return corpus.titled(table.round({"found": 1, "expected": 1}))


def flagged_spells(corpus: Corpus, selection: Selection = EVERYTHING) -> pd.DataFrame:
    """Runs of years with the same flag, with their median amounts; those that miss most text first.

    `cause` is the flag's name in `Flag`.
    """
    years = corpus.within(flagged(corpus), selection)
    years = years.merge(expected_text(corpus, selection)[["newspaper", "year", "missing"]].astype({"newspaper": "str"}))
    kind = years[["newspaper", "flag", "unit"]]
    opens = (kind != kind.shift()).any(axis="columns") | (years["year"].diff() != 1)
    spells = years.groupby([opens.cumsum().rename("spell"), "newspaper", "flag", "unit"]).agg(
        first_year=("year", "min"),
        last_year=("year", "max"),
        years=("year", "size"),
        found=("found", "median"),
        expected=("expected", "median"),
        missing=("missing", "sum"),
    )
    spells = spells.droplevel("spell").sort_values("missing", ascending=False).drop(columns="missing").reset_index()
    return _worded(corpus, spells.assign(cause=[Flag(flag).name for flag in spells["flag"]]))
