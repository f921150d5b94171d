"""What the network's numbers say, in sentences."""

from statistics import fmean

import pandas as pd

from analytics.network.communities import LEAST_MARGIN, SIGNIFICANCE, Division
from analytics.network.graph import AGENCY, NEWSPAPER, Snapshot
from analytics.network.periods import Periods
from analytics.wording import counted


def summary(network: Snapshot) -> str:
    papers, agencies = network.of_kind(NEWSPAPER), network.of_kind(AGENCY)
    silent = int((papers["degree"] == 0).sum())
    quiet = f" {counted(silent, 'digitised title has', 'digitised titles have')} no link." if silent else ""
    if network.links.empty:
        return quiet.strip()
    if len(network.links) == 1:
        link = network.links.iloc[0]
        return (
            f"There is only one link, too little to call a network: {link['title']} credits {link['agency']} "
            f"{counted(link['mentions'], 'time')}.{quiet}"
        )
    return (
        f"{len(network.links):,} links join {counted(len(papers) - silent, 'newspaper')} and "
        f"{counted(len(agencies), 'agency', 'agencies')}, with {network.links['weight'].sum():,} mentions.{quiet}"
    )


def standing(node: pd.Series) -> str:
    if not node["degree"]:
        return f"{node['label']} was digitised, but has no link in this period."
    partners = ("agency", "agencies") if node["kind"] == NEWSPAPER else ("newspaper", "newspapers")
    return (
        f"{node['label']} is linked with {counted(node['degree'], *partners)} by "
        f"{counted(node['strength'], 'mention')}; its centrality is {node['centrality']:.2f}."
    )


def turnover(periods: Periods, changes: pd.DataFrame) -> str:
    before, after = periods.years
    kept, lost, gained = (int((changes["change"] == fate).sum()) for fate in ("kept", "lost", "gained"))
    archival = int((~changes["digitised_in_both"]).sum())
    caveat = f" Titles digitised in only one of the periods account for {archival:,} of these changes."
    return (
        f"From {before} to {after} the network kept {counted(kept, 'link')}, lost {lost:,} and gained {gained:,}."
        + (caveat if archival else "")
    )


def verdict(network: Snapshot, division: Division) -> str:
    shuffles, papers = len(division.shuffled), network.of_kind(NEWSPAPER)
    if len(network.links) == 1:
        return summary(network)
    chance = f" ({_p(division.p_value)})" if division.p_value else ""
    evidence = (
        f"Its modularity is {division.modularity:.3f}, against {fmean(division.shuffled):.3f} on average for "
        f"{shuffles} shuffled networks, of which {division.matched or 'none'} did as well{chance}."
    )
    if division.count:
        return f"The network falls into {division.count} communities. {evidence}"
    if division.matched < SIGNIFICANCE * shuffles:
        evidence += f" A lead of less than {LEAST_MARGIN} is too small to matter."
    elif papers["degree"].median() < 2:
        evidence += " Most titles have a single link, which gives the test little to go on; try a lower threshold."
    return f"This network shows no real community structure. {evidence}"


def allegiance(alignment: pd.DataFrame) -> str:
    tests = [
        f"{test.trait} {'more' if test.p_value <= SIGNIFICANCE else 'no more'} than chance would "
        f"(Cramér’s V {test.cramers_v:.2f}, {_p(test.p_value)})"
        for test in alignment.itertuples()
    ]
    return f"The communities follow {', and '.join(tests)}." if tests else ""


def _p(value: float) -> str:
    text = "p < 0.001" if value < 0.001 else f"p = {value:.2g}"
    return text.replace(" ", "\N{NO-BREAK SPACE}")
