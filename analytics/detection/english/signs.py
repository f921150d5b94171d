"""The words and layout that surround a credit in English newspapers."""

import re

_ENGLISH_WORDS = ("the", "and", "of", "to", "that", "with", "from", "by", "has", "is", "said", "says", "at", "for")
_OTHER_WORDS = (
    "de", "la", "le", "les", "des", "du", "et", "est", "une", "un", "que", "der", "die", "das", "und", "den", "von",
    "ist", "mit", "im", "zu", "el", "het", "van", "di", "och", "og", "na", "se",
)  # fmt: skip
_VOTES = dict.fromkeys(_ENGLISH_WORDS, 1) | dict.fromkeys(_OTHER_WORDS, -1)
_SAMPLES, _SAMPLE_LENGTH = 8, 500

_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Ju[nl]|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}"
_DAY = r"\d\d?(?!\d|\W{1,3}1[89]\d\d)"
# OCR spares the shape of a dateline more often than its month: "LONDON, Jnly 3", "Paris. Fob. 12", "EL PASO, Tex".
_DATELINE = re.compile(
    rf"[^\n]{{2,44}}?(?:[,.]\W{{0,3}}(?!N[Oo]\b|NUMB|PAGE|Page)[A-Z]\w{{1,8}}\W{{1,3}}{_DAY}|\b{_MONTH}\b)"
    r"|\W{0,3}(?:\w )?\W{0,2}[A-Z][A-Z .'’]{2,20}[A-Z] ?(?:[,.] ?\W?[A-Z][a-z. ]|[—–(])"
)
_REST_OF_LINE = re.compile(r"[^\n]{0,28}\n(?:[^\n]{0,4}\n){0,2}")
_DATELINE_IN_LINE = re.compile(rf"\W{{1,5}}[A-Z][A-Za-z .,]{{2,28}}[,.] ?{_MONTH}\W{{1,3}}{_DAY}")

# These are matched against the text beside a name, with its words rejoined.
BY = re.compile(
    r"(?:\b(?:By|BY|Per|PER|Via)|[(\[\n]\W?[A-Za-z!1][\w'.!]?[yvrY]|\([bB]\w?)\W{1,3}(?:(?i:th\w)\W{1,2})?$"
)
ROLE_AFTER = re.compile(
    r"\W{0,3}(?:S[ct]\w{2,3}\b|Ser\w+|Lea\w+\s+W|(?:\w+\s+)?(?:Corr\w+|Writer|Wire\b|Photo|Wirephoto|Cable))"
)
NEWS_AFTER = re.compile(
    r"(?:\W{1,2}[sa]\b)?\W{0,4}(?:[\w.]+\W{1,3}){0,2}?"
    r"(?:d\w{1,2}s?\W{0,4}pa\w|\w{0,3}patch|cor\W{0,3}re|\w{0,5}spond|tele\W{0,3}gra|agenc|bureau|news\b|message"
    r"|cable|bulletin|representat|repre\b|staff|inter\W{0,2}view|report|photo|wirephoto|poll\b|informant)",
    re.I,
)
VERB_AFTER = re.compile(
    r"\W{1,4}(?:(?:co\w*|ha[sd]|is|was|also|today|yesterday|tonight)\W{1,3}){0,2}"
    r"(?:sa(?:ys|id)|state[sd]|report|learn|announc|under\W{0,2}st|informed|obtain|quot|wire[sd]|cable[sd]|telegraph"
    r"|assert|declar|adds|added|able to|authori[sz]ed|receiv)",
    re.I,
)
SOURCE_BEFORE = re.compile(
    r"(?:sa(?:ys|id)|cording\W+to|told|tells|inform(?:s|ed)|reports|(?:patch\w*|telegram|message)(?:\W+\w+){0,3}\W+(?:to|from)"
    r"|(?:spondent|sentative)s?\W+(?:of|for)|(?:ted|ded|ved|ued|out|sent|today)\W+by)"
    r"\W+(?:(?:th\w|an?|semi|official|semiofficial)\W+){0,3}$",
    re.I,
)
REPORTING = re.compile(
    r"\b[sa]a(?:id|y[sa]?)\b|issued|confirm|enable|story|quir|patch|spond|state(?:ment|[sd]\W)|declar|announc|interview|\btold|\btells|cording|report|inform"
    r"|learn|question|intimat|receiv|quot|talk|repre|teleg|cable|wireless|given|\bgave|copyright|asked|made public",
    re.I,
)
# After initials or a misread name, only these words will do.
WIRE_AFTER = re.compile(
    r"(?:\W{1,2}[sa]\b)?\W{0,4}(?:(?:Lea\w+|Night|Day|Special)\W+W\w{2,3}\b|Lea[sr]e\w\b|(?:[A-Z]\w+\s+)?"
    r"(?i:d[ie]s\W{0,4}patch|cor\W{0,3}re\W{0,2}spond|tele\W{0,2}gram|(?:news\s+)?agency|wirephoto)"
    r"|(?:\w+ )?Writer\b|Photo\b)"
)
AGENCY_BEFORE = re.compile(r"(?:(?i:news|press|official)\s+[Aa]gency,?|\b(?:told|according to)(?: [Tt]he)?)\s+$")
PERSON_BEFORE = re.compile(r"(?:\b(?:Mrs?|Dr|[A-Z])\.|\b(?!(?:The|An?|By|Per|From|But|Says)\b)[A-Z][a-z]+) $")
QUALIFIED = re.compile(r"(?:\b(?!The\b)[A-Z][\w'’]+|state|county|district)\s+$")
OPENS_LINE = re.compile(r"(?:\n\W{0,3}(?:\w\W{1,2})?|[(\[]\s?)$")
POSSESSIVE = re.compile(r"['’]?s\b")
THAT_AFTER = re.compile(r"\s(?:that|to\W{0,2}day|tonight|yesterday)\b")
DASH_BEFORE = re.compile(r"[—–-] ?$")
SURNAME_AFTER = re.compile(r"\s(?!Lea|Night|Day|Special|Dis|Des|Cor|Tele|News|Agency|Wire|Photo|\w+ Writer)[A-Z][a-z]")
BY_INITIALS = re.compile(r"B[yY] (?:[Tt]he )?([A-Z]{2,3}|(?:[A-Z]\. ?){1,2}[A-Z]\.?)(?=[ .]{0,2}[)\]\n])")
RUNS_ON = re.compile(r"[,\s]+[a-z]{2}")
# With "||" for the name: in brackets, as a sign-off after a dash, or under a picture.
SET_OFF = re.compile(r"[(\[/][\w .,/-]{0,10}\|\|[ .]{0,2}[)\]/,-]|(?:[—–]|--|\. ?-) ?\|\||(?i:photo)\W{1,3}\|\|")
# Brackets, or marks and capitals inside words.
WRECKED = re.compile(
    r"[(\[<{)\]>}*?]|[a-z][A-Z]|[A-Za-z][\d!:;\"][A-Za-z]|[a-z]\.[a-z]|\w'[a-rt-z]|\b[a-z] \w\b"
    r"|^\W*(?:B|[Iil1H]\w{0,2})[yvrj]\b|\. ?[Il1]\W*$"
)
# A newspaper's boast of its wire service, or news of the agency itself.
BOAST = re.compile(
    r"\b(?:members?(?:hip)?(?:\W+of)?(?:\W+the)?|full|exclusive|complete|latest news by)\W+\|\|"
    r"|(?:president|manager|directors?|meeting|franchise|form|service|report)\W+of\W+(?:the\W+)?\|\|"
    r"|\|\|\W*(?:paper|newspaper|fran\W?chise|member|is exclusively|leased\W+wire\W+report)",
    re.I,
)
MASTHEAD = re.compile(
    r"\bVOL\b|VOLUME|[A-Z]DAY\b[^\n]{0,30}1[89]\d\d|[A-Z]{3}\W{1,2}\d\d?\W{1,2}1[89]\d\d"
    r"|\bCENTS\b|\bPRICE\b|TABLISHED|EDITION|CIRCULATION|\bPAGES\b"
)


def is_english(text: str, language: str | None) -> bool:
    """The text's commonest words decide, since the language given is often missing or that of the whole newspaper."""
    step = max(_SAMPLE_LENGTH, len(text) // _SAMPLES)
    words = " ".join(text[at : at + _SAMPLE_LENGTH] for at in range(0, len(text), step)).lower().split()
    return sum(filter(None, map(_VOTES.get, words))) + (language == "en") > (language not in (None, "en"))


def in_capitals(piece: str) -> bool:
    return sum(map(str.isupper, piece)) > sum(map(str.islower, piece))


def dateline_follows(text: str, at: int) -> bool:
    """Whether a dateline opens the line after `at`, or follows at once where the line breaks are lost."""
    rest = _REST_OF_LINE.match(text, at)
    return bool((rest and _DATELINE.match(text, rest.end())) or _DATELINE_IN_LINE.match(text, at))
