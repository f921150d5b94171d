"""Wording has one home, from which another language needs only a file."""

import re
import tomllib
from collections import Counter

import pytest

from analytics.exports.tables import plain_table
from analytics.paths import ROOT
from analytics.views import chart_at
from analytics.wording import in_language, messages, say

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


@pytest.fixture(scope="module")
def french(tmp_path_factory):
    """A stand-in for a translation: French numbers and plurals, with every word of the messages made "é"."""

    def blanked(value):
        if isinstance(value, dict):
            return {name: blanked(inner) for name, inner in value.items()}
        return re.sub(r"(\{.*?\}|<br>)|[A-Za-z]+", lambda found: found[1] or "é", value)

    catalogue = blanked(ENGLISH)
    # Two columns may not share a heading.
    catalogue["heading"] = {name: f"{text}{place}" for place, (name, text) in enumerate(catalogue["heading"].items())}
    with pytest.MonkeyPatch.context() as patch:
        english = messages._messages
        patch.setattr(messages, "_messages", lambda language: catalogue if language == "fr" else english(language))
        yield


def texts(value, key=""):
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from texts(inner, name)
    elif isinstance(value, list):
        for inner in value:
            yield from texts(inner, key)
    elif isinstance(value, str) and key in ("text", "ticktext", "hovertext", "hovertemplate", "name", "tickformat"):
        yield value


def test_plurals_numbers_and_lists_follow_the_language(french):
    assert [say("counted.agency", count=n) for n in (0, 1, 1200)] == ["0 agencies", "1 agency", "1,200 agencies"]
    with in_language("fr"):
        assert say("value.share", value=0.756).startswith("75,6\xa0%")
        assert say("counted.agency", count=1200) == "1\u202f200 é"


@pytest.mark.parametrize("view", VIEWS)
def test_a_figure_in_another_language_has_no_english_left(impresso, example, french, view):
    with in_language("fr"):
        chart = chart_at(view)
        table = plain_table(chart)
    shown = " ".join(
        [chart.title, chart.note, chart.finding, chart.cautions, chart.scope, *table, *texts(chart.drawing)]
    )
    # The names of traces that no reader sees, Plotly's own templates, and references.
    shown = re.sub(r"%\{.*?\}|<.*?>|\(Marxen .*?\)|\b(links|nodes|labels|data)\b", " ", shown)
    names = [*impresso.names["newspaper"].values(), *example.names["newspaper"].values(), *impresso.names["agency"]]
    french_names = [
        *messages.Locale("fr").territories.values(),
        "français allemand",
        *messages.Locale("fr").months["format"]["abbreviated"].values(),
    ]
    allowed = re.findall(r"\w+", " ".join(names + french_names))
    assert [
        word for word in set(re.findall(r"[^\W\d]{3,}", shown)) if not any(name.startswith(word) for name in allowed)
    ] == []


def test_every_message_that_the_code_names_exists_and_every_message_may_be_named():
    keys = {f"{part}.{name}" for part, names in ENGLISH.items() for name in names}
    assert set(re.findall(r"""say\(\s*["'](\w+\.\w+)["']""", SOURCE)) <= keys
    # A key may also be put together, as in f"flag.{name}".
    starts = tuple(re.findall(r"""f["'](\w+\.\w*)\{""", SOURCE))
    assert [key for key in keys if key not in SOURCE and not key.startswith((*starts, "name."))] == []


def test_no_message_is_given_twice():
    files = [tomllib.loads(path.read_text("utf-8")) for path in (messages.FOLDER / "en").glob("*.toml")]
    keys = Counter(f"{part}.{name}" for file in files for part, names in file.items() for name in names)
    assert [key for key, times in keys.items() if times > 1] == []
