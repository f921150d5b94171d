"""The words and punctuation that surround a credit in French, German and English newspapers."""

import re

_MONTH = r"(?:[jI]an|[fP][eéö][bv]|m[äaà][riy]|a[pv]r|[jIy]u[nil]|a[uo][guû]|sep|o[ck]t|no[vb]|d[eé][czr])[^\W\d_]{0,6}"
_NOUN = r"(?:[amn]g[ec]n[czo][eicy]a?|agentur|b[uü]r(?:eau|o)s?)"
# What stands between "agence" and the name: "de presse officielle", "sovié-\ntique".
_QUALIFIERS = (
    r"(?:\s+(?:de\s+presse|d['’ ]\s?informations?|de\s+nouvelles"
    r"|(?:[a-zé]+-\s?)?[a-zéèï]*"
    r"(?:que|ienne|aise|oise|elle|aine|ane|ale|ole|ave|use|sse|ande|enne|oge|ine|arde|rabe|lge)))"
    r"{0,3}"
)
_QUOTE = r"[\s«»„“”\"'<>,]{1,4}"
_NAME = r"(?:[A-Z]\s?\.\s?){1,4}[A-Z]\b|[A-ZÉ][^\W_]+(?:[- ][A-Z][^\W_]+)?"

SENTENCE_OPENER = (
    r"(?:D(?:er|ie|as|e[mns]|ans|epuis|u)|Eine?[mnr]?|Es|I[mnl]|A[mnu]|Au[fs]|Bei|Beim|Mit|Nach|Wie|Vo[mnr]|Zu[mr]?"
    r"|Seit|L[ea]s?|[LD](?=['’])|Une?|On|En|Selon|Pour|Après|Lors|Hier|Cet?t?e?|Deux|Zwei|The)\b"
)
NAME_AFTER_NOUN = re.compile(rf"{_QUALIFIERS}{_QUOTE}({_NAME})")
_NEWS_NOUN = (
    r"m[ec]ld(?!e)|nreld|[bv][uün]r[eco]|ag[ec]nt|t[ec]l[ec]|dep[ec]s|noten?\b|bericht(?!et)|korr|corr|nachr|dienst"
    r"|vertret|inform|funk|komment|communi|umfrage|interview|sonder|mitteilung|dementi"
)
# In folded text, after a name: Reuter|meldung, Wolff|sche.
COMPOUND_ENDING = re.compile(rf"(s?(?:{_NEWS_NOUN})\w*)|[sf]ch[ec][nrs]?\b")
NEWS_NOUN_AFTER = re.compile(
    rf"(?:['’]?s\b|['’»]? ?[sf]che[nrs]?)?\s?[-=¬]?\s{{0,2}}(?:{_NEWS_NOUN}|news|dispatch|message|special|report)", re.I
)
_NOUN_BEFORE = re.compile(rf"{_NOUN}{_QUALIFIERS}{_QUOTE}$", re.I)
_DAY = r"(?:[1-3Il]?\d|[1-3Il][IlGOS]|[IlGS])"
_DATELINE = re.compile(
    # "Bern, 3. Mai", with the month damaged or not, and "London, May 3"; but not "jusqu'au 3 mai".
    rf"(?:(?:(?:(?<![a-zé]{{2}}\s)|(?<=,\sle\s)|(?<=,\sden\s)|(?<=[^\W\d]{{5}}\s))"
    rf"\b{_DAY}\W{{0,5}}(?:er\W)?(?i:{_MONTH})"
    rf"|[a-z]\s?[,.]\s?{_DAY}\s?[.,]\s?[^\W\d]{{3,9}}\s?[.,]"
    rf"|[,.]\s?(?i:{_MONTH})\W{{1,3}}\d\d?)(?:\W{{1,3}}(?:1[89]|20)\d\d)?"
    # "PARIS, 14"
    rf"|(?:[^\W\d]{{2}}\s?,|[A-Z]{{3}}[ .*]{{0,2}}|[.)]\s?,)\s?(?:le )?\b{_DAY}(?!['’])(?: ?er)?)"
    r"[\s.,;:—–_*'\"«»-]{0,7}(?:\(? ?(?:ag|sda)\W{1,5})?[(\[{ ]{0,3}$"
)
_ENGLISH = re.compile(r"\b(?:[Tt]he|of|and|was|said)\b")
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
_GOES_ON = re.compile(r" ?(?:[-¬\xad=]\s*[^\w\s(]{0,2}\s*|[)\]}/|]{1,2}[-¬]?\s*)[a-zß-ÿ]")
_GOES_ON_BELOW = re.compile(r"[-¬\xad=](?:\s+|[)\]}|])[a-zß-ÿ]|[\]}][a-zß-ÿ]{2}")
_BEGUN = re.compile(r"[^\W\d_](?:[-¬\xad=]\s+|[-¬\xad=]?\s*[\[{|]|[¬\xad])$")
_START_NO_WORD = ("afp", "ats", "dnb", "dpa", "sda")
_SIGN_BEFORE = re.compile(r"(?:[(\[{/]|\([^()]{2,24}[,-])\s{0,2}$")

# The patterns below are matched against lower-case text.
REPORTING = re.compile(
    r"annon[cç]|rapport[ea]|d[ée]clar|indiqu|pr[ée]cis|affirm|ajout|publi[eéa]\b|publiait|communiqu"
    r"|t[ée]l[ée]gra(?:mm|phi[ea])|d[ée]p[êèe]che|\bmand[ea]|appren|re[çc]oi|re[çc]u|d[ée]ment|correspondan|envoy"
    r"|interview|entretien|confi[ér]|signal|\bdit\b|\bcit[eéa]|diffus|transm|nouvelle|\bécri[tv]|interrog|expliqu"
    r"|estim|selon|d.après|version|rappell|prétend|\bassure|confirm|révèl|savoir|souligne|relat[eé]|m[ec]ld[eu]"
    r"|bericht|teilt|mitteil|erf[aä]hr|erkl[aä]r|ver[oö]ffentl|zufolge|\blaut\b|gegen[uü]ber|korrespond|vernimmt"
    r"|\bschreibt|verbreit|bekannt|telegra(?:mm|phier)|depesche|bemerkt|best[aä]tig|sagte|angaben|dementi|report"
    r"|\bsa(?:id|ys)\b|accord[ié]|\btold\b|learns|d[ie]spatch|telegram|\bstates"
)
PRESS = re.compile(r"de\s+presse|nachrichtenag|presseag|telegra|t[ée]l[ée]graphique|news\s+agency|officielle")
SOURCE_BEFORE = re.compile(
    r"(?:selon|d.après|suivant|laut|\bwie|\bnach|according to|\bby|\bper|(?:d[ée]p[êèe]che|t[ée]l[ée]gramme|note"
    r"|information|communiqué|version|commentaire|correspondant|sp[ée]cial|repr[ée]sentant|meldung|bericht"
    r"|korrespondent|vertreter|angaben|mande?|annon[cç]|ajout|pr[ée]cis|rapport(?!eur)|indiqu|affirm|déclar|meldet"
    r"|berichtet|gegenüber|told)\w*)\W+(?:(?:de[rsmn]?|d|die|das|à|a|l|la|le|par|von|the|of|einer?)\W+){0,3}$"
)
NEWS_NOUN_BEFORE = re.compile(
    r"(?:correspondance|d[ée]p[êèe]che|t[ée]l[ée]gramme?|note|information|communiqué|commentaire|service)s?\W{1,3}$"
)
VERB_AFTER = re.compile(
    r"\W{1,5}(?:(?:a|ont|hat|hatte|wird|nous|se|aus \w+)\s+)?(?:annon[cç]|rapport|affirm|ajout|publi[eé]|communiqu"
    r"|appren|mande|dit\b|pr[ée]cis|indiqu|signal|répond|dément|télégraph|m[ec]ld|gemeld|bericht|teilt|mitteil"
    r"|erfährt|veröffentl|zufolge|verbreit|reports|says|said|learns)"
)
ARTICLE_BEFORE = re.compile(r"(?:\b[ld]\s?['’ ]|\b(?:de[rsmn]|die|das|the)\s)[\s«„\"]{0,3}$")
PERSON_BEFORE = re.compile(
    r"\b(?:m|mm|mme|mlle|me|mr|mrs|dr|hrn?|herrn?|frau|frl|prof|professor|monsieur|madame|von|maison|famil\w+"
    r"|\w*m[ie]{1,2}n?ist\w+|vorsitzende|\w*führer|secrétaire|pr[ée]sident|präsident\w*|regierung|general|général"
    r"|notar|abbé|pastor|sir|député|conseiller|docteur|colonel|capitaine|citoyen|camarade|sieur|famille|veuve|juge"
    r"|avocat|professeur|pasteur|curé)\W{1,3}$"
)
# A capitalised word before a surname is a first name or a title, unless it opens the sentence.
FIRST_NAME_BEFORE = re.compile(
    r"\b(?!(?:Wie|Laut|Nach|Auch|Von|D[aei]\w{1,2}|Eine?[mnr]?|Selon|Suivant|Mais|Pour|L[ae]|The|By|Per)\b)"
    r"[A-ZÉ][a-zéèäöüç]+ $"
)
PHOTO_BEFORE = re.compile(r"(?:b[ée]l(?:inos?|\.)|photos?|fotos?|bild|keystone)\W{0,3}$")
TRADE = re.compile(
    r"publicit|annonces\b|s.adress|offres|offerte|\brue\b|\bchiffres?\b|\banspr|écrire|\bunter nr|inserat|anzeige"
    r"|voyage|\breise|\bprêts|immobil|succursale|notaire|notar|\btél\b|abonnement|stock\W|securities"
)
ABOUT = re.compile(
    r"direct(?:eur|ion|rice)|direktor|fond[ée]|fondat|gründ|personnel|personal|occup|besetzt|siège|actionn|aktion[äa]r|"
    r"administr|verwaltungsrat|employés|angestellt|deuil|rachat|jubil|concours|founder"
)
SPORT = re.compile(r"tennis|formule|formel|\bford\b|grand prix")


def _before(pattern: re.Pattern[str], text: str, at: int, reach: int) -> bool:
    return pattern.search(text, max(0, at - reach), at) is not None


def after_dateline(text: str, at: int) -> bool:
    """Whether a place and day, such as "PARIS, 14. —" or "Bern, 3. Mai.", end at `at`."""
    return _before(_DIGIT, text, at, 26) and _before(_DATELINE, text, at, 34)


def noun_before(text: str, at: int) -> re.Match[str] | None:
    """The "agence de presse officielle" or "Agentur" that ends at `at`."""
    return _NOUN_BEFORE.search(text, max(0, at - 56), at)


def looks_german(text: str, at: int) -> bool:
    return _GERMAN.search(text, max(0, at - 100), at + 100) is not None


def looks_english(text: str, at: int) -> bool:
    return _ENGLISH.search(text, at, at + 100) is not None


def chained(text: str, start: int, end: int) -> bool:
    return _before(_CHAINED, text, start, 12) or _CHAINED_AFTER.match(text, end) is not None


def in_broken_word(text: str, start: int, end: int) -> bool:
    """Whether a few letters only begin or end a word that a hyphen or a stray mark has split: "ap-]el"."""
    linked = text[start - 1 : start].isalpha() or chained(text, start, end) or NEWS_NOUN_AFTER.match(text, end)
    if linked or not text[start + 1 : end].islower():
        return False
    if text[start].islower() and _before(_BEGUN, text, start, 8):
        return not marked_off(text, start, end, both=True)
    if text[start:end].lower() in _START_NO_WORD:
        return False
    return (_GOES_ON_BELOW if _before(_SIGN_BEFORE, text, start, 28) else _GOES_ON).match(text, end) is not None


def set_apart(text: str, start: int, end: int) -> bool:
    """Whether a bracket stands outside any sentence."""
    return _ENDS.match(text, end) is not None or (_before(_OPENS, text, start, 3) and text[end : end + 1] != ",")


def marked_off(text: str, start: int, end: int, *, both: bool) -> bool:
    """Whether punctuation parts a word from the running text; `both` demands brackets or dashes."""
    if both:
        return _before(_OPEN_BRACKET, text, start, 18) and _CLOSE_BRACKET.match(text, end) is not None
    if _RIGHT_MARK.match(text, end) or text[start:end] == "AP":
        return True
    if text[start:end] in ("UP", "TU", "ag") and (after_dateline(text, start) or text[start - 1 : start] == "("):
        return True
    if text[start:end].lower() in ("si", "tu", "up"):
        # Words in French and English; in German, "Si" is Sportinformation.
        return text[start:end] == "Si" and _before(_LEFT_MARK, text, start, 4) and looks_german(text, start)
    return _before(_LEFT_MARK, text, start, 10) or bool(noun_before(text, start) or NEWS_NOUN_AFTER.match(text, end))


def in_credit_line(text: str, start: int, end: int) -> bool:
    """Whether a word is in a dateline's brackets, or chained to a well-known agency."""
    if chained(text, start, end):
        return True
    if not marked_off(text, start, end, both=True):
        return False
    return after_dateline(text, start) or text[end : end + 7].lstrip(" .)").startswith(("—", "-"))
