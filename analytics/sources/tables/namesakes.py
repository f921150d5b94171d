"""Newspapers of different countries that share a title."""

from collections import defaultdict
from dataclasses import replace

from analytics.files.questions import Question
from analytics.names import AgencyNames, catalogue, country_code, fold
from analytics.sources.choices import Choices
from analytics.sources.tables.layouts import Layout


def told_apart(layouts: list[Layout], choices: Choices) -> list[Layout]:
    countries: dict[str, set[str]] = defaultdict(set)
    doubtful: dict[str, tuple[int, str]] = {}
    for place, layout in enumerate(layouts):
        if layout.fields.keys() >= {"newspaper", "country"} and layout.kind != "newspapers" and layout.sheet.whole:
            columns = [layout.fields.get(name, layout.fields["country"]) for name in ("newspaper", "country", "agency")]
            batches = layout.sheet.batches(columns)
            rows = {row for b in batches for row in zip(*(b[column].to_pylist() for column in columns), strict=True)}
            of_agencies = all(_is_from(agency, country) for _, country, agency in rows if AgencyNames().known(agency))
            for title, country, _ in sorted(rows):
                if code := country_code(country):
                    countries[fold(title)].add(code)
                    # Beside a mention, the country may be the story's; beside its agency, the agency's.
                    if layout.kind == "mentions" or (of_agencies and "agency" in layout.fields):
                        doubtful[fold(title)] = place, title
    shared = frozenset(title for title, codes in countries.items() if title and len(codes) > 1)
    if not shared or choices.namesakes == "together":
        return layouts
    layouts = [replace(layout, namesakes=shared) if "country" in layout.fields else layout for layout in layouts]
    if not choices.namesakes and (asked := shared & doubtful.keys()):
        place, title = doubtful[min(asked)]
        text = f"In {layouts[place].sheet.name}, “{title}” stands with more than one country."
        answers = {"apart": "They are different newspapers", "together": "It is one newspaper"}
        layouts[place] = replace(
            layouts[place], problems=(*layouts[place].problems, Question(text, "namesakes", answers))
        )
    return layouts


def _is_from(agency: str, country: str) -> bool:
    return country_code(str(catalogue()["country"].get(AgencyNames().known(agency)))) == country_code(country)
