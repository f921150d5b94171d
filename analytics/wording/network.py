"""What the network's tables show, in sentences."""

import pandas as pd

from analytics.network.communities import NONE, SIGNIFICANCE, Division
from analytics.network.graph import AGENCY, NEWSPAPER, Snapshot
from analytics.network.periods import Periods
from analytics.wording import say, sentences


def network_words(network: Snapshot) -> str:
    papers, links = network.of_kind(NEWSPAPER), network.links
    silent = int((papers["degree"] == 0).sum())
    quiet = say("network.silent", count=silent) if silent else ""
    if len(links) < 2:
        return sentences(*(say("network.one_link", **link) for link in links.to_dict("records")), quiet)
    sizes = {"links": len(links), "newspapers": len(papers) - silent, "agencies": len(network.of_kind(AGENCY))}
    return sentences(say("network.summary", mentions=links["weight"].sum(), **sizes), quiet)


def node_words(node: pd.Series) -> str:
    return say(f"network.standing_{node['kind']}" if node["degree"] else "network.unlinked", **node)


def link_changes_words(periods: Periods, changes: pd.DataFrame) -> str:
    before, after = periods.years
    fates = {fate: (changes["change"] == fate).sum() for fate in ("kept", "lost", "gained")}
    archival = (~changes["digitised_in_both"]).sum()
    return sentences(
        say("periods.changes", before=before, after=after, **fates),
        say("periods.archival", count=archival) if archival else "",
    )


def density_words(densest: pd.DataFrame, years: int) -> str:
    """A table of `densest_year`, out of so many `years`."""
    for row in densest.to_dict("records"):
        first = say("density.first", year=row["first_year"]) if row["first_year"] < row["year"] else ""
        return sentences(first, say("density.densest" if years > 1 else "density.only", **row))
    return say("density.none")


def structure_words(table: pd.DataFrame) -> str:
    return say("density.most_links" if table["links"].any() else "density.none", **table.loc[table["links"].idxmax()])


def verdict_words(network: Snapshot, division: Division, alignment: pd.DataFrame) -> str:
    sparse = division.verdict == NONE and network.of_kind(NEWSPAPER)["degree"].median() < 2
    return sentences(
        say(f"communities.{division.verdict}", count=division.count),
        say("communities.single_links") if sparse else "",
        *(
            say(f"communities.{_follows(test.p_value)}", trait=say(f"singular.{test.trait}"))
            for test in alignment.itertuples()
        ),
    )


def verdict_without_words(verdict: str, alignment: pd.DataFrame) -> str:
    """The verdict on the same network without the agencies to which the detector is blind."""
    tests = alignment.loc[alignment["trait"] == "language", "p_value"]
    return sentences(say(f"communities.without_{verdict}"), *(say(f"communities.without_{_follows(p)}") for p in tests))


def _follows(p_value: float) -> str:
    return "follow" if p_value <= SIGNIFICANCE else "follow_not"


def evidence_words(division: Division, alignment: pd.DataFrame) -> str:
    return sentences(
        say("communities.evidence", **division.evidence()),
        say("communities.p_value", p=division.p_value) if division.p_value else "",
        *(
            say("communities.test", trait=say(f"singular.{t.trait}"), cramers_v=t.cramers_v, p=t.p_value)
            for t in alignment.itertuples()
        ),
    )


def likeness_words(closest: pd.Series, kind: str, languages: pd.DataFrame) -> str:
    """The first row of a projection's table, and its ties within languages with and without the blind spots."""
    pair = say(
        "likeness.closest", one=closest[f"{kind}_label"], other=closest["other_label"], likeness=closest["likeness"]
    )
    keys = ("likeness.languages", "likeness.languages_without")
    return sentences(pair, *(say(key, **row) for key, row in zip(keys, languages.to_dict("records"), strict=False)))
