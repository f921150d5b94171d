"""How often were agencies credited, and which?"""

import pandas as pd

from analytics.cautions.column import cautioned, sound_rows
from analytics.corpus import EVERYTHING, Corpus, Selection
from analytics.corpus.database import literal, one_of
from analytics.corpus.grouping import GROUP
from analytics.corpus.inferred_part import tells_inferred
from analytics.corpus.selection import conditions
from analytics.dimensions import SPLITS
from analytics.errors import SelectionError
from analytics.labels.catalogue import KINDS
from analytics.labels.over_time import label_trends
from analytics.periods import TimeScale
from analytics.uncertainty import FEW_MENTIONS, rate, share

PERIODS = {
    "year": "year",
    "decade": "year // 10 * 10",
    "month": "printf('%04d-%02d', year, month)",
    "week": "date_trunc('week', try(make_date(year, month, day)))::DATE::VARCHAR",
    "day": "try(make_date(year, month, day))::VARCHAR",
}
_STEPS = {"month": "month", "week": "day", "day": "day"}
_MOST_YEARS = {"week": 30, "day": 5}


@tells_inferred
def trends(
    corpus: Corpus, selection: Selection = EVERYTHING, *, by: str = "year", split: str | None = "agency"
) -> pd.DataFrame:
    """Mentions, rates and shares for each period and each value of the split (or of none).

    A digitised period without mentions has a row of zeros; a period with nothing digitised has no row.
    `share` is the row's part of all mentions in the period. `own_share`, for a newspaper, country or
    language, is the selected agencies' part of its own mentions. Columns ending in `_low` and `_high` bound
    a 95% interval.
    """
    if split in KINDS:
        period, _, step = period_and_split(by, None)
        check_span(corpus, selection, by)
        return label_trends(corpus, selection, split, by, period, step)
    period, group, step = period_and_split(by, split)
    check_span(corpus, selection, by)
    selection = corpus.resolve(selection)
    chosen = conditions(selection)[2]
    # Agencies share their period's pages; every other split has pages of its own.
    pages, grid = group, "pages"
    if shares_pages(selection, split):
        listed = "counted"
        if split == "agency" and selection.agencies:
            listed = f"agencies WHERE {one_of('agency', selection.agencies)}"
        elif split == "group" and selection.groups:
            listed = f"(VALUES {', '.join(f'({literal(name)})' for name in selection.groups)}) chosen({GROUP})"
        elif split == "group" and selection.agencies:
            listed = "counted WHERE mentions > 0"
        pages, grid = "", f"pages CROSS JOIN (SELECT DISTINCT {group[1:]} FROM {listed})"
    table = corpus.query(
        f"""WITH counted AS MATERIALIZED (
                SELECT {period} AS period {group}, sum(mentions) AS own,
                       sum(mentions) FILTER ({chosen}) AS mentions,
                       sum(mentions) FILTER ({chosen} AND has_words) AS with_words,
                       sum(mentions) FILTER ({chosen} AND has_issues) AS with_issues
                FROM all_agencies GROUP BY ALL),
            pages AS (
                SELECT {period} AS period {pages}, sum(words)::BIGINT AS words, sum(issues)::BIGINT AS issues
                FROM digitised GROUP BY ALL),
            totals AS (SELECT period, sum(own) AS total FROM counted GROUP BY period)
            SELECT period {group}, words, issues, coalesce(COLUMNS('^(own|total|mentions|with_)'), 0)::BIGINT
            FROM {grid} LEFT JOIN counted USING (period {group}) LEFT JOIN totals USING (period)
            WHERE period IS NOT NULL ORDER BY period {group}""",
        selection,
        step=step,
        pooled=split != "newspaper",
    )
    sums = {name: table[name].array for name in table}
    columns = {name: sums[name] for name in ("period", split, "mentions", "words") if name}
    # The rate's own numerator is worth a column only where some mentions lack coverage.
    if corpus.has_words and not sums["with_words"].equals(sums["mentions"]):
        columns["mentions_with_words"] = sums["with_words"]
    columns |= rate("per_million_words", sums["with_words"], sums["words"], per=1e6)
    columns |= {"issues": sums["issues"], **rate("per_issue", sums["with_issues"], sums["issues"])}
    columns |= {"all_mentions": sums["total"], **share("share", sums["mentions"], sums["total"])}
    if pages:
        columns |= {"own_mentions": sums["own"], **share("own_share", sums["mentions"], sums["own"])}
    return cautioned(corpus, selection, corpus.titled(pd.DataFrame(columns, copy=False)), by)


@tells_inferred
def article_share(
    corpus: Corpus, selection: Selection = EVERYTHING, *, by: str = "year", split: str | None = None
) -> pd.DataFrame:
    """The part of all articles that credit at least one selected agency. Each article counts once."""
    if not (corpus.has_articles and corpus.has_items):
        raise SelectionError(
            "The share of articles needs an article id for every mention, and coverage that counts articles; "
            f"the corpus “{corpus.name}” lacks one of these."
        )
    period, group, step = period_and_split(by, split)
    if step == "day":
        raise SelectionError("Articles are counted by month at the finest.")
    selection = corpus.resolve(selection)
    credited, pages, grid = "crediting", group, "pages"
    if shares_pages(selection, split):
        part = f"{selection.grouping.sql} AS {GROUP}" if selection.grouping and split == "group" else "agency"
        # An article that credits two members of a group counts once for it.
        credited = f"""(SELECT DISTINCT crediting.*, {part} FROM crediting JOIN combinations USING (combination)
                        WHERE {conditions(selection)[2]})"""
        pages, grid = "", f"pages CROSS JOIN (SELECT DISTINCT {group[1:]} FROM counted)"
    table = corpus.query(
        f"""WITH counted AS MATERIALIZED (
                SELECT {period} AS period {group}, sum(articles) AS credited
                FROM {credited} WHERE has_items GROUP BY ALL),
            pages AS (
                SELECT {period} AS period {pages}, sum(items)::BIGINT AS articles
                FROM digitised WHERE items > 0 GROUP BY ALL)
            SELECT period {group}, coalesce(credited, 0)::BIGINT AS articles_with_agency, articles
            FROM {grid} LEFT JOIN counted USING (period {group}) ORDER BY period {group}""",
        selection,
        step=step,
        pooled=split != "newspaper",
        also="crediting",
    )
    table = table.assign(**share("share", table["articles_with_agency"], table["articles"]))
    return cautioned(corpus, selection, corpus.titled(table), by)


def highest(corpus: Corpus, selection: Selection, table: pd.DataFrame, column: str, by: str) -> pd.DataFrame:
    """The sound row of a table over time with the highest `value`, if any differ; others may have `exceeded` it."""
    counts = table.filter(regex="^mentions$|_with_agency$").iloc[:, 0]
    table = table.assign(value=table[column].astype(float))
    sound = table[sound_rows(corpus, selection, table, by) & (counts >= FEW_MENTIONS)].dropna(subset="value")
    top = sound.nlargest(int(sound["value"].nunique() > 1), "value")
    return top.assign(exceeded=top["value"] < table["value"].max())


def undated_mentions(corpus: Corpus, selection: Selection = EVERYTHING, by: str = "month") -> int:
    """Mentions that are not dated finely enough for these periods."""
    total = "SELECT coalesce(sum(mentions), 0)::BIGINT FROM selected"
    return int(corpus.query(total, selection).iat[0, 0] - corpus.query(total, selection, step=_STEPS[by]).iat[0, 0])


def natural_period(corpus: Corpus) -> str:
    """Months for a corpus of a year or two, if they lose neither mentions nor rates; otherwise years."""
    if not corpus.has_months or corpus.years[1] - corpus.years[0] > 1 or undated_mentions(corpus):
        return "year"
    yearly_coverage = corpus.sql("FROM coverage WHERE month IS NULL LIMIT 1")
    return "month" if yearly_coverage.empty else "year"


def period_and_split(by: str, split: str | None) -> tuple[str, str, str]:
    """The period as SQL, the split as a further column, and the time step to read."""
    if by not in PERIODS:
        raise SelectionError(f"Periods are by {', '.join(PERIODS)}; not by “{by}”.")
    if split and split not in (*SPLITS, "group"):
        raise SelectionError(f"A split is by {', '.join(SPLITS)} or group; not by “{split}”.")
    return PERIODS[by], f', "{split}"' if split else "", _STEPS.get(by, "year")


def shares_pages(selection: Selection, split: str | None) -> bool:
    """Whether a split is of agencies, singly or in groups, which all have the same pages."""
    if split == "group" and not selection.grouping:
        raise SelectionError("A split by group needs a grouping: choose one, as with --groups.")
    return split == "agency" or (split == "group" and bool(selection.groups_of("agency")))


def check_span(corpus: Corpus, selection: Selection, by: str) -> None:
    first, last = TimeScale.of(corpus, selection, by).years
    if by in _MOST_YEARS and last - first >= _MOST_YEARS[by]:
        raise SelectionError(f"Select at most {_MOST_YEARS[by]} years to see them by {by}.")
