"""Ids and selections in plain words."""

from collections.abc import Iterable, Mapping

from analytics.corpus import Corpus, Selection
from analytics.corpus.grouping import Grouping
from analytics.corpus.merged import SEVERAL, MergedCorpus, by_member
from analytics.dimensions import DIMENSIONS
from analytics.names import english_names
from analytics.wording.labels import filter_words
from analytics.wording.messages import listed, locale, say, section, span

_MOST_NAMED = 10


def name_of(corpus: Corpus | None, kind: str, code: str) -> str:
    """What a figure calls a newspaper, agency, country, language or group."""
    if kind == "group":
        return _group_name(code)
    if isinstance(corpus, MergedCorpus):
        if kind == corpus.grouping.kind and code in corpus.codes.values():
            return _group_name(code)
        if code == SEVERAL and kind in ("country", "language"):
            return say(f"several.{kind}")
        corpus = corpus.members
    if kind != "newspaper" and code in section("name").get(kind, ()):
        return str(section("name")[kind][code])
    known: Mapping[str, str] = {"country": locale().territories, "language": locale().languages}.get(kind) or {}
    return str(known.get(code) or (corpus.names[kind][code] if corpus else code))


def _group_name(name: str) -> str:
    """The shipped groups have names in every language; a user's own stay as they are."""
    if name in section("name")["group"] or locale().language == "en":
        return str(section("name")["group"].get(name, name))
    country = next((code for code, english in english_names("country").items() if english == name), "")
    return str(locale().territories.get(country, name))


def grouping_name(grouping: Grouping) -> str:
    return say(f"grouping.{grouping.key}") if grouping.key else grouping.name


def titles_of(corpus: Corpus, newspapers: Iterable[str], most: int = 3) -> str:
    """The first few titles by name, and the number of the rest."""
    titles = [name_of(corpus, "newspaper", code) for code in newspapers]
    return listed(
        titles if len(titles) <= most + 1 else [*titles[:most], say("scope.others", count=len(titles) - most)]
    )


def describe(corpus: Corpus, selection: Selection, periods: Iterable[str] = ()) -> str:
    """A selection as a caption: "Luxembourg; German; 1940–1944; DNB". `periods` take the place of its years."""
    merged = say(f"scope.merged_{corpus.grouping.kind}") if isinstance(corpus, MergedCorpus) else ""
    corpus, selection = by_member(corpus, corpus.resolve(selection))
    named = {kind: _names(corpus, kind, codes) for kind, codes in selection.filters.items()}
    if (grouping := selection.grouping) and selection.groups:
        groups = _names(corpus, "group", selection.groups)
        named[grouping.kind] = f"{named[grouping.kind]} ({groups})" if named[grouping.kind] else groups
    if selection.fixed_panel:
        named["newspaper"] = say(
            "scope.panel", count=len(selection.newspapers), titles=titles_of(corpus, selection.newspapers)
        )
    pages = [words for kind, words in named.items() if words and DIMENSIONS[kind].of_pages]
    parts = [
        *(pages or [say("scope.all")]),
        listed(periods) or span(*(selection.years or corpus.digitised_years(selection) or corpus.years)),
        *(words for kind, words in named.items() if not DIMENSIONS[kind].of_pages),
        say("scope.grouping", name=grouping_name(grouping)) if grouping else "",
        merged,
        corpus.role and say(f"scope.{corpus.role}"),
        filter_words(corpus),
        say("stories.with_inferred") if corpus.credited else "",
        say("scope.kept") if selection.keep_implausible else "",
    ]
    return "; ".join(filter(None, parts))


def _names(corpus: Corpus, kind: str, codes: tuple[str, ...]) -> str:
    if len(codes) <= _MOST_NAMED:
        return listed(name_of(corpus, kind, code) for code in codes)
    first = ", ".join(name_of(corpus, kind, code) for code in codes[:3])
    return say("scope.selected", names=first, count=len(codes) - 3, things=say(f"plural.{kind}"))


def source_of(corpus: Corpus) -> str:
    """Whom to credit for the corpus's numbers."""
    return corpus.description.credit or corpus.description.title
