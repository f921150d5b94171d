"""Which of two groups was credited more, and when did that tip?"""

import numpy as np
import pandas as pd

from analytics.cautions.column import cautioned, sound_rows
from analytics.corpus import EVERYTHING, Corpus, Selection
from analytics.corpus.database import literal
from analytics.corpus.grouping import GROUP, NO_GROUP
from analytics.dimensions import OF_PAGES
from analytics.errors import SelectionError
from analytics.trends import check_span, period_and_split
from analytics.uncertainty import FEW_MENTIONS, share

_COLLAPSE = 0.1


def two_groups(corpus: Corpus, selection: Selection) -> tuple[str, str]:
    """The two selected groups, or else the grouping's first two."""
    selection = corpus.resolve(selection)
    if not selection.grouping:
        raise SelectionError("A balance is between two groups: choose a grouping, as with --groups.")
    groups = selection.groups or selection.grouping.present[:2]
    if len(groups) != 2:
        raise SelectionError("A balance is between two groups. Choose two different ones.")
    return groups[0], groups[1]


def by_rate(corpus: Corpus, selection: Selection) -> bool:
    """Groups of newspapers differ in size, so their rates are weighed against each other where words are known."""
    return bool(selection.groups_of("newspaper")) and corpus.has_words


def balance(
    corpus: Corpus, selection: Selection = EVERYTHING, *, by: str = "year", split: str | None = None
) -> pd.DataFrame:
    """`share` is group `one`'s part of the `mentions` of it and the `other`, with a 95% interval.

    A group has the `lead` where there are 30 mentions or more and the interval lies to its side of a half.
    The balance has `tipped` in a period whose lead differs from the last one before it; that is `suspect` if
    detection is weak then, half of the text is missing, or the mentions have fallen to a tenth.
    """
    one, other = two_groups(corpus, selection)
    if split and split not in OF_PAGES:
        raise SelectionError(f"A balance is split by {', '.join(OF_PAGES)}; not by “{split}”.")
    period, part, step = period_and_split(by, split)
    check_span(corpus, selection, by)
    everyone = corpus.resolve(selection).but(groups=())
    rates = by_rate(corpus, everyone)
    first, second = (f"{GROUP} = {literal(name)}" for name in (one, other))
    words = f", sum(words) FILTER ({first}) AS one_words, sum(words) FILTER ({second}) AS other_words"
    table = corpus.query(
        f"""WITH counted AS (
                SELECT {period} AS period {part}, sum(mentions) FILTER ({first}) AS one_mentions,
                       sum(mentions) FILTER ({second}) AS other_mentions,
                       sum(mentions) FILTER ({GROUP} = '{NO_GROUP}') AS ungrouped_mentions,
                       sum(mentions) AS all_mentions
                FROM selected WHERE {"has_words" if rates else "true"} GROUP BY ALL),
            pages AS (SELECT {period} AS period {part} {words * rates}, count(*) AS present FROM digitised GROUP BY ALL)
            SELECT period {part}, coalesce(COLUMNS('_(mentions|words)$'), 0)::BIGINT
            FROM pages LEFT JOIN counted USING (period {part}) WHERE period IS NOT NULL ORDER BY period {part}""",
        everyone,
        step=step,
        pooled=split != "newspaper",
    )
    table.insert(1 + bool(split), "one", one)
    table.insert(2 + bool(split), "other", other)
    table = _weighed(table)
    clear = table["mentions"] >= FEW_MENTIONS
    leads = [clear & (table["share_low"] > 0.5), clear & (table["share_high"] < 0.5)]
    lead = pd.Series(np.select(leads, [one, other], ""), dtype="str").replace("", None)
    parts = table[split] if split else np.zeros(len(table))
    earlier = lead.groupby(parts).ffill().groupby(parts).shift()
    table = table.assign(lead=lead, tipped=lead.notna() & earlier.notna() & (lead != earlier))
    both = everyone.but(groups=(one, other))
    # When a press all but stops crediting, stray errors of detection can outnumber what is left.
    thin = (
        table["mentions"]
        < _COLLAPSE * table["mentions"].where(lead.notna()).groupby(parts).ffill().groupby(parts).shift()
    )
    table["suspect"] = (
        table["tipped"] & (thin | ~sound_rows(corpus, both, table, by)) if table["tipped"].any() else False
    )
    return cautioned(corpus, both, corpus.titled(table), by)


def _weighed(table: pd.DataFrame) -> pd.DataFrame:
    mentions = table["one_mentions"] + table["other_mentions"]
    shares = share("share", table["one_mentions"], mentions)
    if "one_words" in table:
        one, other = (table[name].where(table[name] > 0).to_numpy(float) for name in ("one_words", "other_words"))
        # Given their sum, two Poisson counts are binomial; its interval carries over to the ratio of their rates.
        shares = {name: part / one / (part / one + (1 - part) / other) for name, part in shares.items()}
    return table.assign(mentions=mentions, **shares)


def overall(table: pd.DataFrame, split: str | None = None) -> pd.DataFrame:
    """From a `balance`, for each part, the largest first: its whole `share`, and the period `closest` to even."""
    rows = []
    for code, own in table.dropna(subset="share").groupby(split or "one"):
        sound = own[own["mentions"] >= FEW_MENTIONS]
        nearest = sound.loc[(sound["share"] - 0.5).abs().sort_values(kind="stable").index[:1]]
        rows.append(
            {split or "one": code, **own.filter(regex="_(mentions|words)$").sum()}
            | {"closest": next(iter(nearest["period"]), None), "closest_share": nearest["share"].max()}
        )
    if not rows:
        return pd.DataFrame()
    whole = _weighed(pd.DataFrame(rows, dtype=object).convert_dtypes())
    whole["other_share"] = 1 - whole["share"]
    return whole.sort_values("mentions", ascending=False, kind="stable").reset_index(drop=True)
