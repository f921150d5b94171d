"""The findings of the Stories page."""

import pandas as pd

from analytics.corpus import Corpus
from analytics.wording.messages import listed, month_name, say, sentences
from analytics.wording.selections import name_of, titles_of

# With fewer, a percentage would say more than is known.
_FEWEST_TRIED = 20


def day_in_words(day: object, *, year: bool = True) -> str:
    date = pd.Timestamp(day).date()
    return (
        say("stories.day", day=date)
        if year
        else say("stories.short_day", day=date.day, month=month_name(date.month, "abbreviated"))
    )


def agencies_in_words(corpus: Corpus, codes: str) -> str:
    """For ids joined by `|`."""
    return listed(name_of(corpus, "agency", code) for code in codes.split("|"))


def supplier_in_words(corpus: Corpus, agencies: object, basis: object) -> str:
    if not (isinstance(agencies, str) and agencies):
        return say("stories.no_agency")
    return say(f"stories.as_{basis}", agency=agencies_in_words(corpus, agencies))


def reliability_words(row: pd.DataFrame) -> str:
    fields = row.to_dict("records")[0]
    return say("stories.trial" if fields["inferred"] >= _FEWEST_TRIED else "stories.no_trial", **fields)


def crediting_words(total: pd.DataFrame, *, of_some_agencies: bool) -> str:
    fields = total.to_dict("records")[0]
    return sentences(
        say("stories.crediting" if fields["inferred"] else "stories.nothing_inferred", **fields),
        say("stories.only_chosen") if of_some_agencies else "",
    )


def uncompared_words(corpus: Corpus, table: pd.DataFrame) -> str:
    """For the titles of `crediting` that seem to credit all only because nothing of theirs is found elsewhere."""
    alone = table.loc[(table["reprinted"] == 0) & (table["credited"] > 0), "newspaper"]
    return say("stories.some_not_compared", titles=titles_of(corpus, alone)) if len(alone) else ""


def spread_words(table: pd.DataFrame, kind: str) -> str:
    top = table.iloc[0]
    return say(
        f"stories.{kind}_finding", count=len(table), titles=top["titles_printing"], day=day_in_words(top["date"])
    )


def printings_words(corpus: Corpus, table: pd.DataFrame, sums: pd.DataFrame) -> str:
    first = table.loc[table["days_later"] == 0, "newspaper"].unique()
    row, day = sums.iloc[0], day_in_words(table["date"].min())
    credited = table[table["basis"] == "credited"]
    agencies = credited["agency"].str.split("|").explode().value_counts().index
    return sentences(
        say("stories.printed", titles=row["titles_printing"]),
        say("stories.first", day=day, titles=titles_of(corpus, first))
        if len(first) <= 3
        else say(
            "stories.first_all" if len(first) == row["titles_printing"] else "stories.first_many",
            day=day,
            count=len(first),
        ),
        say(
            "stories.credited_by",
            titles=row["titles_crediting"],
            agencies=listed((name_of(corpus, "agency", code) for code in agencies), "or"),
        )
        if len(credited)
        else say("stories.credited_by_none"),
    )


def habits_words(top: pd.Series, order: str) -> str:
    return say(f"stories.finding_{order}", **top.to_dict())


def sharing_words(table: pd.DataFrame) -> str:
    top, led = table.iloc[0].to_dict(), table[table["leads"]].nlargest(1, "earlier_with").to_dict("records")
    return sentences(say("stories.sharing", **top), say("stories.leads", **led[0]) if led else say("stories.no_lead"))
