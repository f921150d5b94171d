"""Wording has one home, and says the same in English, French and German."""

import re
import tomllib
from collections import Counter
from string import Formatter

import pytest

from analytics.exports.printing import PrintStyle, caption, chart_in
from analytics.exports.tables import plain_table
from analytics.paths import ROOT
from analytics.wording import in_language, listed, messages, say

ENGLISH = messages._messages("en")
SOURCE = "".join(path.read_text("utf-8") for folder in ("analytics", "pages") for path in (ROOT / folder).rglob("*.py"))
VIEWS = [
    "overview",
    "trends?years=1915-1962&by=decade&split=country&panel=fixed",
    "trends?corpus=example&by=month&years=1940",
    "agencies",
    "agencies?view=heirs",
    "newspapers",
    "newspapers?view=one",
    "newspapers?view=changes",
    "compare?country=CH",
    "sources",
    "sources?view=turnover",
    "sources?view=blind",
    "network?decade=1940",
    "network?view=periods&periods=two",
    "network?view=density",
    "network?view=likeness",
    "luxembourg?step=invasion",
]


def own_messages(language):
    """Those in a language's own files, by key."""
    files = [tomllib.loads(path.read_text("utf-8")) for path in (messages.FOLDER / language).glob("*.toml")]
    return {f"{part}.{name}": words for file in files for part, names in file.items() for name, words in names.items()}


def forms(message):
    return list(message.values()) if isinstance(message, dict) else [message]


def fields(message):
    """Each field, with the precision to which it is given. A count may go unsaid where it is one."""
    found = (field for form in forms(message) for field in Formatter().parse(form))
    return {(name, "".join(re.findall(r"\.\d|%|about", spec))) for _, name, spec, _ in found if name}


def vocabulary(language):
    words = " ".join(form for message in own_messages(language).values() for form in forms(message))
    return set(re.findall(r"[^\W\d]{3,}", re.sub(r"\{.*?\}|<.*?>", " ", words).lower()))


def texts(value, key=""):
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from texts(inner, name)
    elif isinstance(value, list):
        for inner in value:
            yield from texts(inner, key)
    elif isinstance(value, str) and key in ("text", "ticktext", "hovertext", "hovertemplate", "name"):
        yield value


@pytest.mark.parametrize(
    ("language", "agencies", "share", "days", "month"),
    [
        ("en", "0 agencies, 1 agency and 1,200 agencies", "75.6% of all mentions", "1 May 1940, 11 May 1940", "May"),
        ("fr", "0 agence, 1 agence et 1\u202f200 agences", "75,6\xa0% de l’ensemble des mentions",
         "1er mai 1940, 11 mai 1940", "mai"),
        ("de", "0 Agenturen, 1 Agentur und 1.200 Agenturen", "75,6\xa0% aller Nennungen", "1. Mai 1940, 11. Mai 1940",
         "Mai"),
    ],
)  # fmt: skip
def test_plurals_numbers_lists_and_dates_follow_the_language(language, agencies, share, days, month):
    with in_language(language):
        assert listed(say("counted.agency", count=n) for n in (0, 1, 1200)) == agencies
        assert say("value.share", value=0.756) == share
        assert ", ".join(map(messages.written_date, ("1940-05-01", "1940-05-11"))) == days
        assert [messages.written_date(when) for when in ("1940-05", 1940, "1940-44")] == [
            f"{month} 1940",
            "1940",
            "1940-44",
        ]


def test_german_has_its_dative_and_french_its_unbroken_spaces():
    with in_language("de"):
        assert [say("heirs.winner", agency="AFP", titles=n) for n in (1, 5)] == ["AFP in 1 Titel", "AFP in 5 Titeln"]
    with in_language("fr"):
        # A user's words are left as they are.
        assert say("mentions.spelling", agency="AFP", printed="a ? b") == "AFP\xa0: «\xa0a ? b\xa0»"


def test_a_message_that_is_not_yet_translated_stays_english(tmp_path, monkeypatch):
    for language, content in {"en": "[chart]\nall = 'All'\nweak = 'weak'", "fr": "[chart]\nall = 'Ensemble'"}.items():
        (tmp_path / language).mkdir()
        (tmp_path / language / "core.toml").write_text(content)
    monkeypatch.setattr(messages, "FOLDER", tmp_path)
    monkeypatch.setattr(messages, "_messages", messages._messages.__wrapped__)
    with in_language("fr"):
        assert (say("chart.all"), say("chart.weak")) == ("Ensemble", "weak")


@pytest.mark.parametrize("language", ["fr", "de"])
def test_a_translation_has_every_message_with_the_same_fields(language):
    english, translated = own_messages("en"), own_messages(language)
    assert sorted({key.removesuffix("_dative") for key in translated} ^ set(english)) == []
    assert [key for key, message in english.items() if fields(message) != fields(translated[key])] == []
    assert [
        key for key, message in translated.items() if any("“" in form and "„" not in form for form in forms(message))
    ] == []


@pytest.mark.parametrize("language", ["fr", "de"])
def test_columns_that_english_tells_apart_do_not_share_a_heading(language):
    english = {words: ENGLISH["heading"][name] for name, words in messages._messages(language)["heading"].items()}
    translated = messages._messages(language)["heading"]
    assert [name for name, words in translated.items() if english[words] != ENGLISH["heading"][name]] == []


@pytest.mark.parametrize("language", ["fr", "de"])
@pytest.mark.parametrize("view", VIEWS)
def test_a_figure_in_another_language_has_no_english_left(impresso, example, view, language):
    chart = chart_in(view, language)
    with in_language(language):
        headings = list(plain_table(chart))
    words = caption(chart, PrintStyle(ink="black", language=language))
    shown = " ".join([words, chart.finding, *headings, *texts(chart.drawing)])
    # The names of traces that no reader sees, Plotly's own templates, and references.
    shown = re.sub(r"%\{.*?\}|<.*?>|\(Marxen .*?\)|\b(links|nodes|labels|data)\b", " ", shown)
    names = " ".join([*impresso.names["newspaper"].values(), *example.names["newspaper"].values()]).lower()
    english = (vocabulary("en") | {"french", "german", "switzerland", "january"}) - vocabulary(language)
    assert sorted(word for word in set(re.findall(r"[^\W\d]{3,}", shown.lower())) & english if word not in names) == []


def test_every_message_that_the_code_names_exists_and_every_message_may_be_named():
    keys = {f"{part}.{name}" for part, names in ENGLISH.items() for name in names}
    assert set(re.findall(r"""say\(\s*["'](\w+\.\w+)["']""", SOURCE)) <= keys
    # A key may also be put together, as in f"flag.{name}".
    starts = tuple(re.findall(r"""f["'](\w+\.\w*)\{""", SOURCE))
    assert [key for key in keys if key not in SOURCE and not key.startswith((*starts, "name.", "credit_phrase."))] == []


@pytest.mark.parametrize("language", ["en", "fr", "de"])
def test_no_message_is_given_twice(language):
    files = [tomllib.loads(path.read_text("utf-8")) for path in (messages.FOLDER / language).glob("*.toml")]
    keys = Counter(f"{part}.{name}" for file in files for part, names in file.items() for name in names)
    assert [key for key, times in keys.items() if times > 1] == []


def test_a_message_that_names_a_colour_has_a_variant_for_black_and_white():
    coloured = re.compile(r"\b(red|blue|green|orange|yellow|brown|purple|amber|striped)\b", re.IGNORECASE)
    named = {key for key, message in own_messages("en").items() if coloured.search(" ".join(forms(message)))}
    assert named == set(ENGLISH["in_black"])
