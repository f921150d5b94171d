"""What an agency's tables show, in sentences."""

import pandas as pd

from analytics.corpus import Corpus
from analytics.lifecycles import REGULAR_YEARS
from analytics.names import catalogue
from analytics.published import WEAK_BEFORE, is_the_study
from analytics.wording import name_of, say, sentences
from analytics.wording.messages import section


def about_agency(corpus: Corpus, agency: str) -> str:
    """What it was, with the source. For a lesser one, what the catalogue knows."""
    if agency in section("about_agency"):
        return say(f"about_agency.{agency}")
    row = corpus.agencies.loc[agency]
    if pd.isna(row["country"]):
        return ""
    listed = agency in catalogue().index and catalogue().at[agency, "country"] == row["country"]
    words = say("about.agency", name=row["name"], country=name_of(None, "group", row["country"]))
    return sentences(words, say("about.source", source=catalogue().at[agency, "source"]) if listed else "")


def life_words(corpus: Corpus, life: pd.Series, opening: int) -> str:
    """A row of `lifecycles`, for a selection whose first digitised year is `opening`."""
    note, parts = corpus.agencies["note"].fillna("")[life["agency"]], []
    if pd.notna(life["founded"]):
        # The catalogue's note may tell the closing in its own words.
        untold = pd.notna(life["closed"]) and str(life["closed"]) not in note
        parts.append(say("life.founded_and_closed" if untold else "life.founded", **life))
    parts += [note, _regularity(life, opening)]
    if is_the_study(corpus) and pd.notna(life["regular_from"]) and life["regular_from"] < WEAK_BEFORE:
        parts.append(say("caution.weak", year=WEAK_BEFORE))
    if pd.notna(life["peak_year"]):
        parts.append(say("life.peak", year=life["peak_year"], mentions=life["peak_mentions"]))
    outside = [say(f"life.outside_{side}", count=life[side]) for side in ("before", "after") if life[side]]
    return sentences(*parts, say("life.outside_sentence", sides=outside) if outside else "")


def _regularity(life: pd.Series, opening: int) -> str:
    year, lag = life["regular_from"], life["lag"]
    if pd.isna(year):
        return say("caution.too_few_years", years=REGULAR_YEARS) if life["too_few_years"] else say("life.not_regular")
    if pd.isna(lag) or lag < 0:
        return say("life.already_regular" if year == opening else "life.regular", year=year)
    return say("life.regular_after" if lag else "life.regular_at_once", year=year, lag=lag)


def heirs_words(corpus: Corpus, agency: str, clients: int, heirs: pd.DataFrame) -> str:
    """A table of `ranked_heirs`. Every former client is accounted for."""
    ranked = [row | {"agency": name_of(corpus, "agency", row["agency"])} for row in heirs.to_dict("records")]
    heirless = clients - heirs["titles"].sum()
    return sentences(
        say("heirs.clients", count=clients, agency=name_of(corpus, "agency", agency)),
        say("heirs.winners", winners=[say("heirs.winner", **heir) for heir in ranked]) if ranked else "",
        say("heirs.heirless", count=heirless) if heirless else "",
        *(say("heirs.average", **heir) for heir in ranked[:1]),
    )
