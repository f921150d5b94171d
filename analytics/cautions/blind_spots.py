"""Where the study's detector cannot be told from blind, and what it filed under the wrong label."""

from collections.abc import Collection
from functools import cache

import pandas as pd

from analytics.corpus import Corpus, Selection
from analytics.corpus.grouping import EARLIEST, LATEST
from analytics.corpus.merged import by_member
from analytics.corpus.schema import PLAUSIBLE
from analytics.paths import DATA
from analytics.published import is_the_study, published

# Language to agencies.
BlindSpots = dict[str, tuple[str, ...]]
UNDERCOUNTED = "DNB"


@cache
def _recorded() -> BlindSpots:
    return {
        str(language): tuple(rows["agency"])
        for language, rows in pd.read_csv(DATA / "blind_spots.csv").groupby("language")
    }


def blind_spots(corpus: Corpus) -> BlindSpots:
    """Only the study's corpus has any on record. A zero in a historian's own count is a finding."""
    return _recorded() if is_the_study(corpus) else {}


def blind_spots_in(corpus: Corpus, *selections: Selection, named_only: bool = True) -> BlindSpots:
    """Those of agencies that were alive while the selections had titles in that language."""
    spots: dict[str, dict[str, None]] = {}
    for asked in selections if blind_spots(corpus) else ():
        members, selection = by_member(corpus, asked)
        alive = members.query(
            f"""SELECT DISTINCT language, agency FROM digitised JOIN agencies ON {PLAUSIBLE}
                WHERE named OR {not named_only} ORDER BY ALL""",
            selection,
            pooled=True,
        )
        for language, agency in alive.to_numpy():
            if agency in blind_spots(corpus).get(language, ()):
                spots.setdefault(language, {})[agency] = None
    return {language: tuple(agencies) for language, agencies in spots.items()}


def of_selected_agencies(corpus: Corpus, selection: Selection) -> BlindSpots:
    """Those of the agencies that a selection names, or that its groups would hide."""
    corpus, selection = by_member(corpus, selection)
    agencies = named_agencies(selection)
    return among(blind_spots_in(corpus, selection, named_only=False) if agencies else {}, agencies)


def named_agencies(selection: Selection) -> tuple[str, ...]:
    """The selected agencies, or else those that are in a group in the selected years."""
    if selection.agencies or not (grouping := selection.groups_of("agency")):
        return selection.agencies
    first, last = selection.years or (EARLIEST, LATEST)
    return tuple(one.member for one in grouping.memberships if one.first <= last and first <= one.last)


def among(spots: BlindSpots, agencies: Collection[str]) -> BlindSpots:
    kept = {language: tuple(agency for agency in blind if agency in agencies) for language, blind in spots.items()}
    return {language: blind for language, blind in kept.items() if blind}


def agencies_of(spots: BlindSpots) -> tuple[str, ...]:
    return tuple(sorted({agency for agencies in spots.values() for agency in agencies}))


@cache
def mislabelled() -> int:
    """The credits to DNB that the study found under `unk`."""
    names = published("unidentified_names")
    return int(names.loc[names["agency"] == UNDERCOUNTED, "mentions"].sum())


def mentions_by_language(corpus: Corpus) -> pd.DataFrame:
    """The evidence: every label's plausible mentions in each language, in the whole corpus."""
    table = corpus.query(
        """SELECT agency, language, coalesce(sum(mentions), 0)::BIGINT AS mentions
           FROM (SELECT agency FROM agencies) CROSS JOIN (SELECT DISTINCT language FROM digitised)
           LEFT JOIN selected USING (agency, language) GROUP BY ALL ORDER BY ALL""",
        pooled=True,
    )
    spots = blind_spots(corpus)
    return table.assign(detectable=[row.agency not in spots.get(row.language, ()) for row in table.itertuples()])
