"""What the head of a column of numbers says: whose they are, of when, and what they count."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from analytics.files.columns import match_columns
from analytics.files.dates import month_number
from analytics.names import UNNAMED, AgencyNames, fold, is_empty, is_total
from analytics.sources.column_names import COLUMN_NAMES, COVERAGE_NAMES

# Joins the rows of a header in a column's name.
TIER = " · "
DERIVED = "derived"
YEAR = r"(?:1[5-9]|20)\d\d"
SPAN = re.compile(rf"({YEAR}) ?(?:[-–/]|to|à|bis) ?({YEAR}|\d\d)")
_PERIOD = re.compile(rf"\b(?:{YEAR}-\d\d-\d\d|(?:\d\d?[./]){{1,2}}{YEAR}|{SPAN.pattern}|{YEAR})\b")
# The first that fits is taken: “number of words” is words, and “words per issue” is neither words nor issues.
_MEASURES = {
    DERIVED: r"%|‰|\b(shares?|part|parts|pct|ratio|rate|taux|quote|average|mean|moyenne|rang|rank|lignes?|lines|zeilen"
    r"|cm|colonnes|columns|spalten)\b|per ?cent|prozent|anteil|pour ?cent|durchschnitt|proportion"
    r"|(\b(per|par|pro|pour|je) |/ ?)(million|mille|1000|issue|numéro|ausgabe|page|seite|article|artikel|day|jour|tag)",
    "words": r"\b(words?|mots|tokens)\b|wörter|woerter|wortzahl|wortanzahl",
    "issues": r"\b(issues|numéros|numeros|éditions|ausgaben|nummern|hefte)\b",
    "mentions": r"\b(mentions?|nennungen|erwähnungen|occurrences|citations|credits|hits|treffer)\b",
    "items": r"\b(items|articles|artikel)\b",
}
_UNITS = {
    10**6: r"\b(millions?|millionen|mio|mill)\b|\(m\)",
    1000: r"\b(milliers?|thousands?|tausend(en)?|tsd|k)\b|(?<![\d.,'’])(x ?)?(1[ .,'’]?|['’])?000s?\b",
}
_FILLERS = re.compile(
    r"(?<![\w.])(nb|nbre|nombre|anz|anzahl|zahl|counts?|number|n|abs|absolut|en|in|of|par|per|pro|by|années?|an|years?"
    r"|jahr|mois|month|monat|dépouillés|de(?= *$)|der(?= *$))(?![\w’'])\.?",
    re.I,
)
_SUM = re.compile(r"\b(totale?|totaux|gesamt|summe|insgesamt|sum)\b", re.I)
_NOT_A_COUNT = re.compile(
    r"n[or]?|id|index|rows?|(nb)?pages?|p|s|seiten?|issue|numero|nummer|heft|ausgabe|edition|vol(ume)?|jahrgang|decade"
    r"|decennie|jahrzehnt|notes?|remarks?|comments?|remarques?|commentaires?|bemerkung(en)?|notiz(en)?|kommentar"
    r"|circulation|tirage|auflage|price|prix|preis|col(onne|umn)?|spalte|cote|signatur|week|semaine|woche"
)
NO_CREDIT = re.compile(r"(sans|ohne|without|no|non) (mention|source|credit|crédit|quelle|angabe|nennung)s?", re.I)


@dataclass(frozen=True)
class Head:
    agency: str = ""
    date: str = ""
    month: int | None = None
    measure: str = ""
    unit: int = 1
    total: bool = False
    # The words that are none of these: a newspaper's title, perhaps.
    rest: str = ""


def is_unnamed(column: str) -> bool:
    return bool(
        re.fullmatch(r"\(column \d+\)|Unnamed: \d+|Row Labels|Étiquettes de lignes|Zeilenbeschriftungen", column)
    )


def is_no_count(column: str) -> bool:
    """Pages, prices and the like, and the articles that credit nobody."""
    last = column.split(TIER)[-1]
    return bool(
        _NOT_A_COUNT.fullmatch(fold(last if len(last) > 2 else column)) or NO_CREDIT.fullmatch(last)
    ) or is_empty(column)


def measure_in(text: str) -> str:
    return next((name for name, pattern in _MEASURES.items() if re.search(pattern, text.replace("_", " "), re.I)), "")


def unit_in(text: str) -> int:
    return next((unit for unit, pattern in _UNITS.items() if re.search(pattern, text, re.I)), 1)


@lru_cache(maxsize=4096)
def read_head(column: str, names: AgencyNames) -> Head:
    head = Head()
    for part in [] if is_unnamed(column) else re.sub(r"(?<=\S)( \(\d{1,3}\)|(?<=[a-z])\.\d)$", "", column).split(TIER):
        head = _with_part(head, part, names)
    return head


def _agency(text: str, names: AgencyNames) -> str:
    """The text, if all of it names an agency."""
    agency = names.known(text) if "(" not in text else None
    own = re.fullmatch(r"(?i:agence|agentur|agenzia) [A-ZÉ]\S+|[A-Z]\S+ (?i:news )?(?i:agency)", text)
    return text if own or (agency and (agency not in UNNAMED or fold(text) not in ("agence", "agency"))) else ""


def _with_part(head: Head, part: str, names: AgencyNames) -> Head:
    if match_columns([part], {"agency": COLUMN_NAMES["agency"], "newspaper": COLUMN_NAMES["newspaper"]}):
        return head
    if _agency(part, names):
        return replace(head, agency=part)
    text = part.replace("_", " ")
    if period := _PERIOD.search(text):
        head, text = replace(head, date=period[0]), text.replace(period[0], " ")
    measure = measure_in(text) or next(iter(match_columns([text], COVERAGE_NAMES)), "")
    if measure:
        head = replace(head, measure=DERIVED if head.measure == DERIVED else measure, unit=unit_in(text))
        for pattern in (_MEASURES.get(measure, ".*"), *_UNITS.values()):
            text = re.sub(rf"(\bde |\bd['’]|\bder )?(?:{pattern})", " ", text, flags=re.I)
    if is_total(text.strip()):
        head, text = replace(head, total=True), _SUM.sub(" ", text) if _SUM.search(text) else ""
    bare = " ".join(re.sub(r"[()\[\]]", " ", _FILLERS.sub(" ", text)).split()).strip(" -–:,/")
    if month := month_number(bare):
        return replace(head, month=month)
    words = bare.split()
    # The longest run of words that names an agency, as in “Le Temps Havas” or “Havas Paris”.
    for size in range(len(words), 0, -1):
        for start in {0, len(words) - size}:
            found = " ".join(words[start : start + size]).strip(" -–:,/")
            if not head.agency and _agency(found, names) and names.known(found) not in UNNAMED:
                others = " ".join(words[:start] + words[start + size :]).strip(" -–:,/")
                if month := month_number(others):
                    return replace(head, agency=found, month=month)
                return replace(head, agency=found, rest=f"{head.rest} {others}".strip())
    rest = (bare if measure else " ".join(text.split()).strip(" -–:,/")) if fold(bare) else ""
    return replace(head, rest=f"{head.rest} {rest}".strip())
