"""What is in this corpus, and where should a reader start?"""

from dataclasses import dataclass

from analytics.corpus import EVERYTHING, Corpus
from analytics.holdings import Holdings
from analytics.newspapers import ranked
from analytics.wording import rounded, span


@dataclass(frozen=True)
class Question:
    text: str
    page: str
    address: dict[str, str]


def headline(held: Holdings) -> dict[str, str]:
    figures = {
        "Mentions": f"{held.mentions:,}",
        "Newspapers": f"{held.newspapers:,}",
        "Named agencies": f"{held.agencies:,}",
        "Years": span(held.first_year, held.last_year),
    }
    amounts = {"Issues": held.issues, "Words": held.words}
    return figures | {name: rounded(amount) for name, amount in amounts.items() if amount}


def questions(corpus: Corpus) -> list[Question]:
    """Ready-made views, put in the corpus's own names."""
    asked = [Question("When did newspapers begin to name their sources?", "trends", {"split": "none", "events": "on"})]
    agencies = [code for code in ranked(corpus, EVERYTHING, "agency") if corpus.agencies.at[code, "named"]]
    closed = [code for code in agencies if (corpus.agencies["closed"] < corpus.years[1]).fillna(False)[code]]
    for agency in closed[:1]:
        asked.append(Question(f"Who took over from {agency}?", "agencies", {"view": "heirs", "focus": agency}))
    if len(corpus.names["language"]) > 1:
        asked.append(Question("Did the languages rely on different agencies?", "compare", {"between": "language"}))
    asked.append(Question("Which newspapers changed their supplier, and when?", "newspapers", {"view": "changes"}))
    if corpus.years[0] <= 1940 <= corpus.years[1]:
        asked.append(Question("Who supplied whom in the 1940s?", "network", {"decade": "1940"}))
    asked.append(Question("What did the occupation do to Luxembourg’s press?", "luxembourg", {}))
    asked.append(Question("Where should I not trust a count?", "sources", {}))
    return asked
