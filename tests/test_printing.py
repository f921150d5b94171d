"""Pictures for print, read back from the files that a journal would get."""

import io
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations

import numpy as np
import pandas as pd
import pypdfium2
import pytest
from click.testing import CliRunner
from lxml import etree
from PIL import Image

from analytics.cli.figure import figure
from analytics.errors import SelectionError
from analytics.exports.printing import PrintStyle, caption, chart_in, picture, translation_note
from analytics.exports.printing.direct_labels import collisions
from analytics.exports.printing.pictures import chart_again, charts_in, warnings_of
from analytics.exports.printing.print_style import remember, remembered
from analytics.exports.printing.sheet import laid_out
from analytics.figures.chart import Chart
from analytics.figures.style import ACCENT, SERIES, drawing, hatching, plain, row_axis
from analytics.paths import ROOT
from analytics.wording import in_language

BLACK = PrintStyle(ink="black", columns=1, title="caption")
SIMULATED = "trends?corpus=example&country=CH&years=1940-1944"
# One view for each kind of chart, and the columns that it takes.
KINDS = {
    "overview?": 1,
    "trends?events=on": 1,
    "trends?country=CH&years=1933-1946&measure=share&events=on": 1,
    "trends?split=newspaper&by=decade": 1,
    "agencies?": 1,
    "agencies?view=one&agency=Havas": 1,
    "agencies?view=heirs": 1,
    "newspapers?": 1,
    "newspapers?view=two": 1,
    "newspapers?view=changes": 1,
    "compare?country=CH": 1,
    "sources?country=LU": 1,
    "sources?view=turnover": 1,
    "sources?view=precision": 1,
    "sources?view=blind": 1,
    "network?decade=1940": 1,
    "network?view=nodes&decade=1940": 1,
    "network?view=density": 1,
    "network?view=likeness": 2,
    "luxembourg?step=invasion": 1,
    "luxembourg?step=network": 2,
}


def chart_of(*traces, **layout):
    return Chart("Title", "A note.", drawing(traces, **layout), pd.DataFrame(), scope="All")


def bar(name, colour, y, **marker):
    return {"type": "bar", "name": plain(name), "x": [1], "y": [y], "width": 1, "marker": {"color": colour, **marker}}


def pixels(chart, style=BLACK, dpi=150):
    return np.array(Image.open(io.BytesIO(picture(chart, style, "png", dpi=dpi))).convert("RGB"), int)


def words_in(svg):
    return [text.text or "" for text in etree.fromstring(svg).iter("{*}text")]


@pytest.mark.parametrize(("place", "view"), list(enumerate(KINDS)))
def test_every_kind_of_chart_is_legible_in_black_and_white_at_column_width(impresso, place, view):
    style = replace(BLACK, language=("en", "fr", "de")[place % 3], title="picture")
    for chart in (chart for chart in charts_in(f"{view}&corpus=impresso", style.language) if chart.drawing):
        with laid_out(chart, style, None) as sheet:
            assert (sheet.style.columns, collisions(sheet.panels), sheet.left_out) == (KINDS[view], [], 0)
            assert min(text.get_fontsize() for text in sheet.panels.words()) >= 7
            image = np.array(Image.open(io.BytesIO(sheet.save("png", 110))).convert("RGB"))
        assert (image == image[..., :1]).all()
        # Ink on the rim would be something cut off.
        assert min(image[[0, -1]].min(), image[:, [0, -1]].min()) > 240


def test_stacked_bars_are_drawn_to_scale():
    bars = bar("A", "#0000FF", 30), bar("B", "#FF0000", 10)
    image = pixels(chart_of(*bars, barmode="stack", showlegend=False), replace(BLACK, ink="colour"))
    column = image[:, image.shape[1] // 2]
    blue, red = (np.flatnonzero((column == colour).all(axis=1)) for colour in ((0, 0, 255), (255, 0, 0)))
    assert len(blue) / len(red) == pytest.approx(3, rel=0.03) and red.max() < blue.min()


@pytest.mark.parametrize("with_hatched", [False, True])
def test_fourteen_series_that_merge_in_grey_get_a_fill_each(with_hatched):
    bars = [bar(f"S{n}", f"#{0x404040 + n:06X}", 1) for n in range(14)]
    bars += [
        bar(f"S{n}, inferred", bars[n]["marker"]["color"], 1, pattern={"shape": "/"}) for n in range(3 * with_hatched)
    ]
    bars += [bar("Implausible", ACCENT, 1, pattern=hatching())] * with_hatched
    with laid_out(chart_of(*bars, barmode="stack"), BLACK, None) as sheet:
        fills = [(patch.get_hatch() or "", patch.get_facecolor()[0]) for patch in sheet.panels.on("x").patches]
    assert len(fills) == len(bars)
    assert [(a, b) for a, b in combinations(fills, 2) if set(a[0]) == set(b[0]) and abs(a[1] - b[1]) < 0.1] == []
    if with_hatched:
        assert ["/" in hatch for hatch, _ in fills] == [False] * 14 + [True] * 4


def test_lines_get_their_own_dashes_and_their_names_beside_them():
    lines = [
        {"type": "scatter", "mode": "lines+markers", "name": name, "x": [0, 1, 2], "y": [y] * 3,
         "line": {"color": colour}}
        for y, (name, colour) in enumerate(zip(["Havas", "UP-UPI", "Kipa"], SERIES, strict=False))
    ]  # fmt: skip
    with laid_out(chart_of(*lines), BLACK, None) as sheet:
        axes = sheet.panels.on("x")
        assert len({line.get_marker() for line in axes.lines}) == 3
        assert [line.is_dashed() for line in axes.lines] == [False, True, True]
        inside = [text for text in sheet.panels.labels if axes.bbox.contains(*text.get_position())]
        heights = {text.get_text(): axes.transData.inverted().transform(text.get_position())[1] for text in inside}
    assert heights == pytest.approx({"Havas": 0, "UP-UPI": 1, "Kipa": 2}, abs=0.25)


@pytest.mark.parametrize(("columns", "millimetres"), [(1, 85), (2, 175)])
def test_each_format_has_the_width_of_the_columns(example, columns, millimetres):
    chart, style = chart_in(SIMULATED, "en"), PrintStyle(columns=columns)
    png = Image.open(io.BytesIO(picture(chart, style, "png")))
    assert png.info["dpi"][0] >= 300
    pdf = pypdfium2.PdfDocument(picture(chart, style, "pdf"))
    svg = etree.fromstring(picture(chart, style, "svg"))
    inches = [png.width / png.info["dpi"][0], pdf[0].get_width() / 72, float(svg.get("width").removesuffix("pt")) / 72]
    assert inches == pytest.approx([millimetres / 25.4] * 3, abs=0.005)
    assert "How often agencies were credited" in pdf[0].get_textpage().get_text_range()


@pytest.mark.parametrize(("background", "colour"), [("white", [255, 255, 255]), ("paper", [0xFB, 0xF7, 0xEF])])
def test_the_background(background, colour):
    assert pixels(chart_of(bar("A", ACCENT, 1)), PrintStyle(background=background), 30)[0, 0].tolist() == colour


def test_cautions_and_source_are_in_the_picture_or_in_its_caption(impresso):
    chart = chart_in("trends?corpus=impresso&agency=DNB", "en")
    whole = " ".join(words_in(picture(chart, PrintStyle(), "svg", "My own title")))
    bare, words = picture(chart, BLACK, "svg"), caption(chart, BLACK, "My own title")
    for needed in "My own title", "DNB is undercounted", "Marxen 2023", "Selection: All newspapers":
        assert needed in whole and needed in words and needed not in " ".join(words_in(bare))
    assert words.startswith("My own title. ") and chart.cautions in words
    assert b"DNB is undercounted" in bare, "the file's description keeps the caption"


@pytest.mark.parametrize(
    ("language", "label"), [("en", "Simulated data."), ("fr", "Données simulées."), ("de", "Simulierte Daten.")]
)
def test_simulated_data_stays_labelled_without_title_or_caption(example, language, label):
    chart, style = chart_in(SIMULATED, language), replace(BLACK, language=language)
    assert label in words_in(picture(chart, style, "svg", "Real data")) and label in caption(chart, style)


@pytest.mark.parametrize(
    ("language", "expected"),
    [("en", {"1,000", "May 6"}), ("fr", {"1\u202f000", "6 mai"}), ("de", {"1.000", "6. Mai"})],
)
def test_ticks_follow_the_language(language, expected):
    days = {"type": "bar", "x": ["1940-05-02", "1940-05-30"], "y": [500, 2400], "width": 86_400_000}
    chart = chart_of(days, xaxis={"type": "date", "range": ["1940-05-01", "1940-06-01"]})
    assert expected <= set(words_in(picture(chart, replace(BLACK, language=language), "svg")))
    assert ("modèle" in translation_note(language)) == (language == "fr")


def test_a_note_names_no_colour_that_is_not_printed(impresso):
    chart = chart_in("sources?corpus=impresso&country=LU", "en")
    assert "red squares" in caption(chart, PrintStyle()) and "black squares" in caption(chart, BLACK)


def test_a_film_is_printed_as_the_period_shown(impresso):
    chart = chart_in("network?corpus=impresso&view=periods&periods=play&years=1930-1949&country=LU", "en")
    assert "Shown: 193" in caption(chart, BLACK)


@pytest.mark.parametrize("text", ["$x^2$ & $\\frac{$", "<script>alert(1)</script>", "<b>a</b><br>%{y}", "_a &amp; ]]>"])
def test_a_users_text_stays_text(text):
    row = {"type": "bar", "orientation": "h", "name": plain(text), "x": [1], "y": [0]}
    svg = picture(chart_of(row, yaxis=row_axis([text])), PrintStyle(), "svg", title=f"{text}\x00")
    assert words_in(svg).count(text) == 3
    assert not list(etree.fromstring(svg).iter("{*}script", "{*}b"))


def test_a_name_that_the_screen_cuts_short_is_printed_whole():
    name = "Courrier du Grand-Duché de Luxembourg"
    chart = chart_of({"type": "bar", "orientation": "h", "x": [1], "y": [0]}, yaxis=row_axis([name]))
    assert name in " ".join(words_in(picture(chart, BLACK, "svg")))


@pytest.mark.filterwarnings("ignore:Glyph")
def test_a_picture_that_is_not_as_asked_says_so(impresso):
    assert "takes two" in warnings_of(chart_in("network?corpus=impresso&view=periods", "en"), BLACK)[0]
    chart = chart_of(bar("Правда, Καθημερινή, Głos", ACCENT, 1))
    assert warnings_of(chart, BLACK) == [] and "申" in warnings_of(chart, PrintStyle(), "申報")[0]


def test_what_cannot_be_printed_is_refused(example):
    chart = chart_of(bar("A", ACCENT, 1))
    with pytest.raises(SelectionError, match="300 characters"):
        picture(chart, BLACK, "svg", "a" * 301)
    with pytest.raises(SelectionError, match="no picture"):
        picture(replace(chart, drawing=None), BLACK, "svg")
    with pytest.raises(SelectionError, match="no chart 9"):
        chart_in(SIMULATED, "en", 8)


def test_the_second_chart_of_a_page_is_found_again_in_french(example):
    url = "agencies?corpus=example&view=one&agency=Havas"
    second = chart_in(url, "en", 1)
    with in_language("fr"):
        assert chart_again(second, url).title == "Havas\xa0: les journaux qui l’ont citée"
        with pytest.raises(SelectionError):
            chart_again(second, SIMULATED)


def test_pictures_made_side_by_side_are_those_made_alone():
    chart = chart_of(bar("A", ACCENT, 1500))
    styles = [replace(BLACK, language=language) for language in ("en", "fr", "de")] * 2
    with ThreadPoolExecutor(3) as pool:
        together = list(pool.map(lambda style: picture(chart, style, "svg"), styles))
    assert together == [picture(chart, style, "svg") for style in styles]


def test_choices_are_remembered_and_a_damaged_file_gives_the_defaults(empty_home):
    empty_home.mkdir()
    assert remembered() == PrintStyle()
    remember(BLACK)
    assert remembered() == BLACK
    for damaged in b"{", b'{"columns": 3}':
        next(empty_home.iterdir()).write_bytes(damaged)
        assert remembered() == PrintStyle()


def test_the_command_writes_the_picture_and_prints_its_caption(example, tmp_path):
    out = tmp_path / "figure.SVG"
    words = [f"http://127.0.0.1:8501/{SIMULATED}", "--out", str(out), "--language", "de", "--ink", "black", "--caption"]
    result = CliRunner().invoke(figure, [*words, "--title", "Havas"], catch_exceptions=False)
    assert result.stdout.startswith("Havas. Simulierte Daten. Auswahl: Schweiz; 1940–1944.")
    assert "language model" in result.stderr and "Nennungen je Million Wörter" in words_in(out.read_bytes())
    refused = CliRunner().invoke(figure, [SIMULATED, "--out", str(tmp_path / "figure.jpg")])
    assert refused.exit_code == 1 and ".svg, .pdf or .png" in refused.stderr


def test_matplotlib_is_not_loaded_until_a_picture_is_asked_for():
    script = "import sys, analytics.exports.printing; sys.exit('matplotlib' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=False).returncode == 0
