"""The words and punctuation that surround a credit in French, German and English newspapers."""

import re

_MONTH = r"(?:[jI]an|[fP][eéö][bv]|m[äaà][riy]|a[pv]r|[jIy]u[nil]|a[uo][guû]|sep|o[ck]t|no[vb]|d[eé][czr])[^\W\d_]{0,6}"
_NOUN = r"(?:agen[cz][eiy]a?|agentur|b[uü]r(?:eau|o)s?)"
# What stands between "agence" and the name: "de presse officielle", "sovié-\ntique".
_QUALIFIERS = (
    r"(?:\s+(?:de\s+presse|d['’ ]\s?informations?|de\s+nouvelles"
    r"|(?:[a-zé]+-\s?)?[a-zéèï]*(?:que|ienne|aise|oise|elle|aine|ane|ale|ole|ave|use|sse|ande|enne|oge|ine|arde|rabe|lge)))"
    r"{0,3}"
)
_QUOTE = r"[\s«»„“”\"'<>,]{1,4}"
_NAME = r"(?:[A-Z]\s?\.\s?){1,4}[A-Z]\b|[A-ZÉ][^\W_]+(?:[- ][A-Z][^\W_]+)?"

NAME_AFTER_NOUN = re.compile(rf"{_QUALIFIERS}{_QUOTE}({_NAME})")
_NEWS_NOUN = (
    r"m[ec]ld(?!e)|nreld|b[uü]r[eo]|ag[ec]nt|t[ec]l[ec]|dep[ec]s|not[ei]z?n?\b|bericht(?!et)|korr|corr|nachr|dienst|vertret"
    r"|inform|funk|komment|communi|umfrage|interview|sonder|mitteilung|dementi"
)
# In folded text, after a name: Reuter|meldung, Wolff|sche.
COMPOUND_ENDING = re.compile(rf"s?(?:{_NEWS_NOUN})\w*|[sf]ch[ec][nrs]?\b")
NEWS_NOUN_AFTER = re.compile(
    rf"(?:['’]?s\b|['’»]? ?[sf]che[nrs]?)?\s?[-=¬]?\s{{0,2}}(?:{_NEWS_NOUN}|news|dispatch|message|special|report)", re.I
)
_NOUN_BEFORE = re.compile(rf"{_NOUN}{_QUALIFIERS}{_QUOTE}$", re.I)
_DATELINE = re.compile(
    rf"(?:(?i:\b[\dIlGOS]?[\dIlGOS]\W{{0,5}}(?:er\W)?{_MONTH}|\d\W{{1,3}}[^\W\d]{{3,9}}(?= ?\.)|\b{_MONTH}\W{{1,3}}\d\d?)"
    r"(?:\W{1,3}(?:1[89]|20)\d\d)?"
    r"|(?:[^\W\d]{2}|[.)])\s?[,.]\s?(?:le )?[1-3]?\d(?: ?er)?|[A-Z]{3} [1-3]?\d)"
    r"[\s.,;:—–_*'\"«»-]{0,7}(?:\(? ?(?:ag|sda)\W{1,5})?[(\[{ ]{0,3}$"
)
_GERMAN = re.compile(r" (?:der|die|das|den|dem|und|mit|von|für|im|zu[mr]?) ")
_DIGIT = re.compile(r"\d|\b[IlGOS]\W")
_OPENS = re.compile(r"(?:^|[.!?»\"”,;:/—–_)\n-])\s{0,2}$")
_ENDS = re.compile(r"\s?[.,]?\s{0,2}(?:$|[—–-])|\s{1,2}[A-ZÄÖÜÉ«]|\s?\.\s[A-ZÄÖÜÉ«]")
_LEFT_MARK = re.compile(r"(?:^|[(\[{/©]|[.,;!?»\"—–_-]|[Bb][ée]linos?|[Pp]hotos?|Foto|(?i:\bl['’ ]))\W{0,2}$")
_RIGHT_MARK = re.compile(r"\s?\.?\s{0,2}(?:$|[)\]}/(—–])|\s?\.\s{1,2}[A-ZÄÖÜÉ«\d]|[,-]\s?(?i:a[tfp]|reut|sda|dpa|upi)")
_OPEN_BRACKET = re.compile(r"(?:[(\[{/]|\d\W{0,3}—|\([^()]{2,14}[,-])\s?$")
_CLOSE_BRACKET = re.compile(r"\s?[.,]?\s?(?:[)\]}/—]|$|[,-][^()]{2,14}\))")
_CHAINED = re.compile(r"(?i)\b(?:ats|sda|afp|reuters?|dpa|upi|ap)\s?[,/-]\s?$")
_CHAINED_AFTER = re.compile(r"(?i)\s?[,/-]\s?(?:ats|sda|afp|reuters?|dpa|upi|ap)\b")

# The patterns below are matched against lower-case text.
REPORTING = re.compile(
    r"annonc|rapport[ea]|d[ée]clar|indiqu|pr[ée]cis|affirm|ajout|publi[eéa]\b|publiait|communiqu|t[ée]l[ée]gra(?:mm|phi[ea])"
    r"|d[ée]p[êèe]che|\bmand[ea]|appren|re[çc]oi|re[çc]u|d[ée]ment|correspondan|envoy|interview|entretien|confi[ér]"
    r"|signal|\bdit\b|\bcit[eéa]|diffus|transm|nouvelle|\bécri|interrog|expliqu|estim|selon|d.après|version|relat"
    r"|m[ec]ld|bericht|teilt|erf[aä]hr|erkl[aä]r|ver[oö]ffentl|zufolge|\blaut\b|gegen[uü]ber|korrespond|vernimmt"
    r"|schreibt|verbreit|bekannt|telegra(?:mm|phier)|depesche|bemerkt|best[aä]tig|sagte|angaben|dementi"
    r"|report|\bsa(?:id|ys)\b|accord[ié]|\btold\b|learns|d[ie]spatch|telegram|states"
)
PRESS = re.compile(r"de\s+presse|nachrichtenag|presseag|telegra|t[ée]l[ée]graphique|news\s+agency|officielle")
SOURCE_BEFORE = re.compile(
    r"(?:selon|d.après|suivant|laut|\bwie|\bnach|according to|\bby|\bper|(?:d[ée]p[êèe]che|t[ée]l[ée]gramme|note|information|"
    r"communiqué|version|commentaire|correspondant|sp[ée]cial|repr[ée]sentant|meldung|bericht|korrespondent|vertreter|"
    r"annonc|ajout|pr[ée]cis|rapport|indiqu|affirm|déclar|meldet|berichtet|gegenüber|told)\w*)"
    r"\W+(?:(?:de[rsmn]?|d|die|das|à|a|l|la|le|par|von|the|of|einer?)\W+){0,3}$"
)
VERB_AFTER = re.compile(
    r"\W{1,5}(?:(?:a|ont|hat|hatte|wird|nous|se|aus \w+)\s+)?(?:annonc|rapport|affirm|ajout|publi[eé]|communiqu|appren|"
    r"mande|dit\b|pr[ée]cis|indiqu|signal|répond|dément|télégraph|m[ec]ld|gemeld|bericht|teilt|mitteil|erfährt|"
    r"veröffentl|zufolge|verbreit|reports|says|said|learns)"
)
ARTICLE_BEFORE = re.compile(r"(?:\b[ld]\s?['’ ]|\b(?:de[rsmn]|die|das|the)\s)[\s«„\"]{0,3}$")
PERSON_BEFORE = re.compile(
    r"\b(?:m|mm|mme|mlle|me|mr|mrs|dr|hrn?|herrn?|frau|frl|prof|professor|monsieur|madame|von|maison|famil\w+|"
    r"\w*minist\w+|regierung|general|général|notar|abbé|pastor|sir)\W{1,3}$"
)
PHOTO_BEFORE = re.compile(r"(?:b[ée]l(?:inos?|\.)|photos?|fotos?|bild|keystone)\W{0,3}$")
TRADE = re.compile(
    r"publicit|annonces\b|s.adress|offres|offerte|\brue\b|chiffre|inserat|anzeige|voyage|reise|\bprêts|immobil|"
    r"succursale|notaire|notar|\btél\b|abonnement|stock\W|securities"
)
ABOUT = re.compile(
    r"direct(?:eur|ion|rice)|direktor|fond[ée]|fondat|gründ|personnel|personal|occup|besetzt|siège|actionn|aktion[äa]r|"
    r"administr|verwaltungsrat|employés|angestellt|deuil|rachat|jubil|concours|bureau de|founder"
)
SPORT = re.compile(r"tennis|formule|formel|\bford\b|tournoi|turnier|classement|grand prix")


def _before(pattern: re.Pattern[str], text: str, at: int, reach: int) -> bool:
    return pattern.search(text, max(0, at - reach), at) is not None


def after_dateline(text: str, at: int) -> bool:
    """Whether a place and day, such as "PARIS, 14. —" or "Bern, 3. Mai.", end at `at`."""
    return _before(_DIGIT, text, at, 26) and _before(_DATELINE, text, at, 34)


def after_noun(text: str, at: int) -> bool:
    return _before(_NOUN_BEFORE, text, at, 56)


def looks_german(text: str, at: int) -> bool:
    return _GERMAN.search(text, max(0, at - 100), at + 100) is not None


def set_apart(text: str, start: int, end: int) -> bool:
    """Whether a bracket stands outside any sentence."""
    return _ENDS.match(text, end) is not None or (_before(_OPENS, text, start, 3) and text[end : end + 1] != ",")


def marked_off(text: str, start: int, end: int, *, both: bool) -> bool:
    """Whether punctuation parts a word from the running text, as it does a credit; `both` demands brackets or dashes."""
    if both:
        return _before(_OPEN_BRACKET, text, start, 18) and _CLOSE_BRACKET.match(text, end) is not None
    if _RIGHT_MARK.match(text, end):
        return True
    if text[start:end].lower() in ("si", "tu", "up"):
        # Words in French and English; in German, "Si" is Sportinformation.
        return text[start:end] == "Si" and _before(_LEFT_MARK, text, start, 4) and looks_german(text, start)
    return _before(_LEFT_MARK, text, start, 10) or after_noun(text, start) or bool(NEWS_NOUN_AFTER.match(text, end))


def in_credit_line(text: str, start: int, end: int) -> bool:
    """Whether a word is in a dateline's brackets, or chained to a well-known agency."""
    if _before(_CHAINED, text, start, 12) or _CHAINED_AFTER.match(text, end):
        return True
    if not marked_off(text, start, end, both=True):
        return False
    return after_dateline(text, start) or text[end : end + 7].lstrip(" .)").startswith(("—", "-"))
