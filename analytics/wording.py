"""Selections, numbers and lists in plain words."""

from collections.abc import Iterable

from analytics.corpus import Corpus, Selection

_MOST_NAMED = 4


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def rounded(number: float) -> str:
    """11.8 billion, 4.42 million or 600,716."""
    for size, word in ((1e9, "billion"), (1e6, "million")):
        if number >= size:
            return f"{number / size:.3g} {word}"
    return f"{number:,.0f}"


def percent(share: float) -> str:
    """A whole percentage that never rounds something down to nothing."""
    return "<1%" if 1e-9 < share < 0.005 else f"{abs(share):.0%}"


def listed(words: Iterable[str], conjunction: str = "and") -> str:
    *first, last = list(words) or [""]
    return f"{', '.join(first)} {conjunction} {last}" if first else last


def span(first: int, last: int) -> str:
    return str(first) if first == last else f"{first}–{last}"


def titles_of(corpus: Corpus, newspapers: Iterable[str], most: int = 3) -> str:
    """The first few titles by name, and the number of the rest."""
    titles = [corpus.names["newspaper"][code] for code in newspapers]
    return listed(titles if len(titles) <= most + 1 else [*titles[:most], f"{len(titles) - most:,} other titles"])


def describe(corpus: Corpus, selection: Selection) -> str:
    """A selection as a caption: "Luxembourg; German; 1940–1944; DNB"."""
    selection = corpus.resolve(selection)

    def named(kind: str, codes: tuple[str, ...], plural: str) -> str:
        if len(codes) > _MOST_NAMED:
            return f"{len(codes)} selected {plural}"
        return listed(corpus.names[kind][code] for code in codes)

    press = [
        named("country", selection.countries, "countries"),
        named("language", selection.languages, "languages"),
        named("newspaper", selection.newspapers, "newspapers"),
    ]
    parts = [
        *(press if any(press) else ["All newspapers"]),
        span(*(selection.years or _digitised_years(corpus, selection))),
        named("agency", selection.agencies, "agencies"),
        "implausible mentions kept" if selection.keep_implausible else "",
    ]
    return "; ".join(filter(None, parts))


def _digitised_years(corpus: Corpus, selection: Selection) -> tuple[int, int]:
    years = corpus.query("SELECT min(year), max(year) FROM digitised HAVING count(*) > 0", selection, pooled=True)
    return (int(years.iat[0, 0]), int(years.iat[0, 1])) if len(years) else corpus.years


def source_of(corpus: Corpus) -> str:
    """Whom to credit for the corpus's numbers."""
    return corpus.description.credit or corpus.description.title
