"""Which column holds what, whatever the case, accents, spacing or language of its name."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

# For each field, the names that its column may have, the likeliest first.
Known = Mapping[str, Sequence[str]]


def _names(listed: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in listed.split(","))


COLUMN_NAMES: Known = {
    "newspaper": _names(
        """newspaper, newspaper id, newspaper code, media code, journal, zeitung, newspaper name, newspaper title,
        nom du journal, titre du journal, zeitungstitel, zeitungsname, name der zeitung, paper title, paper,
        newspapers, journaux, zeitungen, periodical, périodique, zeitschrift, publication, publikation, quotidien,
        titre de presse, blatt, media, medium, series"""
    ),
    "date": _names(
        """date, datum, publication date, date of publication, issue date, date of issue, date de publication,
        date de parution, parution, erscheinungsdatum, publikationsdatum, ausgabedatum, published, pub date,
        period, période, zeitraum"""
    ),
    "year": _names("year, année, an, jahr, publication year, année de parution, erscheinungsjahr, years, années"),
    "month": _names("month, mois, monat"),
    "day": _names("day, jour, tag"),
    "agency": _names(
        """agency, agence, agentur, news agency, press agency, agence de presse, nachrichtenagentur, presseagentur,
        agency id, agency name, nom de l'agence, agency credited, credited agency, agence citée, agenturname,
        newsagencies mentioned, news agencies, agencies, agences, agences de presse, agenturen,
        nachrichtenagenturen, wire service, wire, entity"""
    ),
    "mentions": _names(
        """mentions, count, counts, number of mentions, mention count, n mentions, nombre de mentions, nb mentions,
        nb de mentions, nombre, occurrences, anzahl, nennungen, erwähnungen, anzahl nennungen, anzahl der nennungen,
        anzahl erwähnungen, anzahl der erwähnungen, häufigkeit, frequency, fréquence, freq, treffer, hits, weight,
        total, total mentions"""
    ),
    "article_id": _names(
        """article id, ci id, content item id, id article, id de l'article, identifiant de l'article, artikel id,
        artikelnummer, artikel nr, article number, article no, numéro d'article, document id, doc id, article,
        artikel, uid, id, identifiant"""
    ),
    "language": _names("language, langue, sprache, language code, lang, lg, main language"),
    "country": _names("country, pays, land, country code, staat"),
    "title": _names("title, titre, titel, name, nom, full title, newspaper title, titre du journal, zeitungstitel"),
    "surface": _names(
        "surface, surface form, spelling, as printed, forme, forme de surface, graphie, schreibweise, wortlaut"
    ),
    "start": _names("start, l article offset, l offset, start offset, offset, début, anfang"),
    "end": _names("end, r article offset, r offset, end offset, fin, ende"),
    "context": _names("context, contexte, kontext, snippet, quotation, quote, citation, extrait, zitat, auszug"),
    "confidence": _names("confidence, confidence ner, confiance, konfidenz"),
}
TEXT_NAMES = _names(
    """text, ft, full text, plain page full text, transcript, article text, ocr text, plain text, texte,
    texte intégral, volltext, artikeltext, content, contenu, inhalt, body, ocr, transcription, page text, ocr eng,
    texte de l'article, text des artikels, text of the article"""
)
COVERAGE_NAMES: Known = {
    "issues": _names("issues, number of issues, numéros, nombre de numéros, éditions, ausgaben, anzahl ausgaben"),
    "items": _names("items, content items, articles, number of articles, nombre d'articles, artikel, anzahl artikel"),
    "words": _names("words, tokens, word count, number of words, mots, nombre de mots, wörter, woerter, anzahl wörter"),
    "withheld": _names("withheld"),
}
NEWSPAPER_NAMES: Known = {
    "newspaper": (*COLUMN_NAMES["newspaper"][:6], "id", "code", *COLUMN_NAMES["newspaper"][6:]),
    **{field: COLUMN_NAMES[field] for field in ("title", "country", "language")},
    "listed_from": _names("listed from"),
    "listed_to": _names("listed to"),
}
AGENCY_NAMES: Known = {
    "agency": (*COLUMN_NAMES["agency"], "id", "code"),
    "name": _names("name, full name, nom, nom complet, vollständiger name"),
    "country": COLUMN_NAMES["country"],
    "wikidata": _names("wikidata, wikidata id, qid"),
    "founded": _names("founded, from, fondation, fondée, création, gegründet, gründung"),
    "closed": _names("closed, to, fermeture, fermée, geschlossen, aufgelöst, auflösung"),
    "plausible_from": _names("plausible from"),
    "plausible_to": _names("plausible to"),
    "successor": _names("successor, successeur, nachfolger"),
    "colour": _names("colour, color, couleur, farbe"),
    "spellings": _names("spellings, aliases, variants, graphies, variantes, schreibweisen, varianten"),
    "note": _names("note, notes, remarque, bemerkung"),
}
_TELLING = {
    "newspaper": ("newspaper", "journal", "zeitung", "periodical", "periodique", "zeitschrift"),
    "date": ("date", "datum"),
    "agency": ("agency", "agencies", "agence", "agences", "agentur", "agenturen", "nachrichtenagentur"),
}


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Letters and digits alone, without case or accents: the same for “A.F.P.” and “afp”."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))


def match_loosely(columns: Iterable[str], fields: Iterable[str]) -> dict[str, str]:
    """For each field, the only column whose name has a word for it, as “Agence de presse citée” has."""
    words = {column: set(map(fold, re.findall(r"\w+", column))) for column in columns}
    named = {field: [c for c in words if not words[c].isdisjoint(_TELLING[field])] for field in fields}
    return {field: found[0] for field, found in named.items() if len(found) == 1}


def match_columns(columns: Iterable[str], known: Known = COLUMN_NAMES) -> dict[str, str]:
    """For each field that the table has, the column that holds it. No column serves two fields."""
    last_first = list(columns)[::-1]
    # A remark in brackets, as in “Date (dd/mm/yyyy)”, is no part of the name.
    free = {fold(re.sub(r"[(\[].*[)\]]", "", column)): column for column in last_first}
    free |= {fold(column): column for column in last_first}
    matched: dict[str, str] = {}
    for field, names in known.items():
        found = (free.get(fold(name)) for name in names)
        if column := next((column for column in found if column and column not in matched.values()), None):
            matched[field] = column
    return matched
