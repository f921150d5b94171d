"""Who is in which group, and what is in none?"""

import pandas as pd

from analytics.cautions.column import cautioned
from analytics.corpus import Corpus, Selection
from analytics.corpus.grouping import NO_GROUP
from analytics.corpus.merged import MergedCorpus
from analytics.errors import SelectionError


def members(corpus: Corpus, selection: Selection) -> pd.DataFrame:
    """Each group's members, with their mentions while they belong to it; the largest group first."""
    if not selection.grouping:
        raise SelectionError("Members are those of a grouping: choose one, as with --groups.")
    kind = selection.grouping.kind
    table = corpus.query(
        f"""SELECT *, (sum(mentions) OVER (PARTITION BY "group"))::BIGINT AS group_mentions,
                   mentions / sum(mentions) OVER () AS share
            FROM (SELECT "group", {kind}, sum(mentions)::BIGINT AS mentions FROM selected GROUP BY ALL)
            ORDER BY group_mentions DESC, "group", mentions DESC, {kind}""",
        selection,
        pooled=True,
    )
    return cautioned(corpus, selection, corpus.titled(table))


def with_groups(corpus: Corpus, selection: Selection, table: pd.DataFrame) -> pd.DataFrame:
    """Add `group` to a table by agency or newspaper. A row that spans a change of group names each, joined by `|`."""
    grouping = selection.grouping
    if not grouping or "group" in table or grouping.kind not in table:
        return table
    if isinstance(corpus, MergedCorpus):
        groups = table[grouping.kind].map({code: name for name, code in corpus.codes.items()}).fillna(NO_GROUP)
    else:
        rows = f'SELECT DISTINCT {grouping.kind} AS member, newspaper, year, "group" FROM '
        held = corpus.query(rows + ("all_agencies" if grouping.kind == "agency" else "digitised"), selection)
        held = held[held["group"].isin(selection.groups)] if selection.groups else held
        keys = pd.DataFrame({"member": table[grouping.kind]})
        if grouping.names_titles and "newspaper" in table:
            keys["newspaper"] = table["newspaper"]
        if dated := next((name for name in ("period", "year", "date") if name in table), None):
            keys["year"] = table[dated].astype("str").str[:4].astype("Int64")
            if dated == "period" and (keys["year"] % 10 == 0).all() and table[dated].dtype.kind == "i":
                held["year"] = held["year"] // 10 * 10
        named = held.sort_values("year").groupby(list(keys))["group"].agg(lambda names: "|".join(dict.fromkeys(names)))
        groups = keys.join(named, on=list(keys))["group"]
    table.insert(table.columns.get_loc(grouping.kind), "group", groups)
    return table
