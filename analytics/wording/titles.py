"""What is known of a newspaper."""

import pandas as pd

from analytics.corpus import Corpus, Selection
from analytics.corpus.schema import UNKNOWN
from analytics.groups.shipped import shipped_table
from analytics.published import is_the_study
from analytics.wording import name_of, say, sentences
from analytics.wording.messages import section


def about_title(corpus: Corpus, newspaper: str) -> str:
    """Its place, language and years; for the study's titles also the leaning and what the study tells."""
    corpus = getattr(corpus, "members", corpus)
    row = corpus.newspapers.loc[newspaper]
    facts = [name_of(corpus, kind, row[kind]) for kind in ("country", "language") if row[kind] != UNKNOWN]
    years = corpus.digitised_years(Selection(newspapers=newspaper))
    facts += [say("about.digitised", years=years)] if years else []
    parts = [say("about.title", title=name_of(corpus, "newspaper", newspaper), facts="; ".join(facts))]
    if not is_the_study(corpus):
        return parts[0]
    if pd.notna(row["listed_from"]) and pd.notna(row["listed_to"]):
        listed = int(row["listed_from"]), int(row["listed_to"])
        parts.append(say("about.listed", years=listed) if listed != years else "")
    leanings = shipped_table("leaning").set_index("newspaper")
    if newspaper in leanings.index:
        key = "about.leaning" if leanings.at[newspaper, "group"] else "about.doubtful_leaning"
        parts.append(say(key, leaning=leanings.at[newspaper, "as_worded"]))
    else:
        parts.append(say("about.no_leaning"))
    return sentences(*parts, say(f"about_title.{newspaper}") if newspaper in section("about_title") else "")
