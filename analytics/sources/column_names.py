"""The names that a column may have, in English, French and German, for every kind of table."""

import re
from collections.abc import Iterable

from analytics.files.columns import Known
from analytics.names import fold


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
    "article_key": _names("article key"),
    "role": _names("role"),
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
ARTICLE_NAMES: Known = {
    "article_id": (*COLUMN_NAMES["article_id"], "page id", "item id", "identifier"),
    "newspaper": (*COLUMN_NAMES["newspaper"], "media uid", "lccn"),
    "date": (*COLUMN_NAMES["date"], "d"),
    **{field: COLUMN_NAMES[field] for field in ("year", "month", "day", "language", "country")},
    "newspaper_title": ("media title", "newspaper title", "newspaper name", "paper title"),
    "edition": ("edition", "ausgabe", "issue", "issue id"),
    "type": ("type", "tp", "item type", "article type", "typ"),
    "available": ("is content available",),
}
_TELLING = {
    "newspaper": ("newspaper", "journal", "zeitung", "periodical", "periodique", "zeitschrift"),
    "date": ("date", "datum"),
    "agency": ("agency", "agencies", "agence", "agences", "agentur", "agenturen", "nachrichtenagentur"),
}


def match_loosely(columns: Iterable[str], fields: Iterable[str]) -> dict[str, str]:
    """For each field, the only column whose name has a word for it, as “Agence de presse citée” has."""
    words = {column: set(map(fold, re.findall(r"\w+", column))) for column in columns}
    named = {field: [c for c in words if not words[c].isdisjoint(_TELLING[field])] for field in fields}
    return {field: found[0] for field, found in named.items() if len(found) == 1}
