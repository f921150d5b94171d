"""The groupings that come with Wire Atlas. Their names, notes and sources are in the wording."""

from functools import cache, lru_cache

import pandas as pd

from analytics.corpus import Corpus
from analytics.corpus.grouping import EARLIEST, LATEST, LONGEST_NAME, MOST_GROUPS, Grouping, Membership
from analytics.names import tidy
from analytics.paths import DATA
from analytics.published import is_the_study
from analytics.wording import in_language, say

_KEYS = ("home-country", "first-world-war", "second-world-war", "leaning", "ag-as-ats")
# These name impresso's titles, whose ids may mean others elsewhere.
_OF_THE_STUDY = ("leaning", "ag-as-ats")


@cache
def shipped_table(key: str) -> pd.DataFrame:
    return pd.read_csv(DATA / "groupings" / f"{key}.csv", dtype="str").fillna("")


@lru_cache(maxsize=4)
def shipped_groupings(corpus: Corpus) -> list[Grouping]:
    """Those with a member in the corpus."""
    found = []
    for key in _KEYS:
        kind = "newspaper" if key == "leaning" else "agency"
        memberships = _by_country(corpus) if key == "home-country" else _listed(key, kind)
        held = any(one.member in corpus.names[kind] for one in memberships)
        if held and (key not in _OF_THE_STUDY or is_the_study(corpus)):
            with in_language("en"):
                name, source = say(f"grouping.{key}"), say(f"grouping_source.{key}")
            found.append(Grouping(name, kind, tuple(memberships), source, key, tuple(corpus.names[kind])))
    return found


def _listed(key: str, kind: str) -> list[Membership]:
    return [
        Membership(
            row["group"],
            row[kind],
            int(row.get("from") or EARLIEST),
            int(row.get("to") or LATEST),
            row.get("newspaper", "") if kind == "agency" else "",
        )
        for row in shipped_table(key).to_dict("records")
        if row["group"]
    ]


def _by_country(corpus: Corpus) -> list[Membership]:
    countries = (
        corpus.agencies["country"].dropna().map(lambda name: tidy(name[:LONGEST_NAME])).sort_values(kind="stable")
    )
    kept = countries[countries.isin(countries.unique()[:MOST_GROUPS]) & (countries != "")]
    return [Membership(country, str(agency)) for agency, country in kept.items()]
