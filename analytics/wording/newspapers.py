"""What a newspaper's tables show, in sentences."""

from typing import Any

import pandas as pd

from analytics.corpus import Corpus
from analytics.lifecycles import REGULAR_YEARS
from analytics.wording import name_of, number, say, sentences
from analytics.wording.messages import significant


def title_words(regular: pd.Series, decades: pd.DataFrame) -> str:
    """A title's row of `regular_crediting`, and its `variety_by_decade`."""
    year = regular["regular_from"]
    habit = "not_regular" if pd.isna(year) else "already_regular" if year == regular["first_year"] else "regular"
    parts = [
        say("caution.too_few_years", years=REGULAR_YEARS)
        if regular["too_few_years"]
        else say(
            f"newspaper.{habit}", title=regular["title"], years=(regular["first_year"], regular["last_year"]), year=year
        )
    ]
    ranked = [
        ((row.first_year, row.last_year), row.effective_agencies)
        for row in decades.sort_values("effective_agencies").itertuples()
    ]
    if len(ranked) > 1:
        (least, low), *_, (most, high) = ranked
        parts.append(say("newspaper.varied", most=most, high=high, least=least, low=low))
    elif ranked:
        parts.append(say("newspaper.one_variety", years=ranked[0][0], variety=ranked[0][1]))
    return sentences(*parts)


def mean_variety_words(means: pd.DataFrame) -> str:
    keys = {"effective_agencies": "newspaper.mean_variety", "without_blind_spots": "newspaper.mean_variety_without"}
    known = means.dropna(axis="columns") if len(means) > 1 else {}
    return sentences(
        *(
            say(key, numbers=[number(n, ".1f") for n in means[column]])
            for column, key in keys.items()
            if column in known
        )
    )


def similar_words(row: Any) -> str:
    """A row of `similar_titles`."""
    words = say(
        "newspaper.similar", title=row.title, overlap=row.overlap, years=row.years, span=(row.first_year, row.last_year)
    )
    blind = row.caution and pd.notna(row.without_blind_spots)
    return say("newspaper.similar_without", words=words, overlap=row.without_blind_spots) if blind else words


def handover_words(corpus: Corpus, change: Any) -> str:
    former, new = (name_of(corpus, "agency", code) for code in (change.from_agency, change.to_agency))
    return sentences(say("changes.handover_words", former=former, new=new, **change._asdict()), change.caution)


def break_words(corpus: Corpus, change: Any) -> str:
    rates = {
        side: number(rate) if rate >= 10 else significant(rate)
        for side, rate in (("before", change.before), ("after", change.after))
    }
    company = say("changes.company", count=change.alongside) if change.alongside else ""
    key = "changes.break_jump" if change.after > change.before else "changes.break_fall"
    return sentences(say(key, company=company, **change._asdict() | rates), change.caution)
