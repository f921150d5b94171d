"""The dashboard in Chromium, against a bare Streamlit page."""

import statistics
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import psutil
from playwright.sync_api import sync_playwright

from analytics.corpus import EVERYTHING
from analytics.newspapers import ranked
from analytics.paths import home
from benchmarks.measuring import corpora, megabytes, ms, table
from benchmarks.text import YEAR, year_of_text
from tests.browser.driver import SERVE, Visitor, launch, serving

_BARE = (
    sys.executable, "-m", "streamlit", "run", str(Path(__file__).with_name("bare_page.py")),
    "--server.headless=true", "--server.port",
)  # fmt: skip
_PAGES = (
    "?",
    "trends?",
    "agencies?",
    "newspapers?",
    "network?",
    "compare?",
    "sources?",
    "groups?groups=home-country&view=members",
)
_TEXT_PAGES = (
    "trends?",
    "stories?",
    "stories?view=habits",
    "content?",
    "content?view=topics",
    "articles?search=verdun",
)
_DECADES = tuple(f"{year}s" for year in (1900, 1960, 1920, 1980, 1940, 1910, 1970, 1930, 1950))

# From the click on an option to the frame after the last chart is redrawn and the script has ended.
_STOPWATCH = """() => {
    window.stopwatch = new Promise((resolve, reject) => document.addEventListener('pointerup', () => {
        const start = performance.now(), app = document.querySelector('[data-testid=stApp]');
        const charts = () => [...document.querySelectorAll('.js-plotly-plot')];
        const before = new Set(charts().map(chart => chart._fullData));
        let ran = false;
        const observer = new MutationObserver(() => { ran = true; });
        observer.observe(app, {attributeFilter: ['data-test-script-state']});
        // A very short run never shows as running.
        observer.observe(document.querySelector('[data-testid=stMain]'), {childList: true, subtree: true});
        const check = () => {
            const drawn = charts().length >= before.size
                && charts().every(c => c._fullData && !before.has(c._fullData));
            if (ran && drawn && app.dataset.testScriptState === 'notRunning')
                requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
            else if (performance.now() - start > 20000) reject(new Error('The chart was never redrawn.'));
            else requestAnimationFrame(check);
        };
        check();
    }, {once: true, capture: true}));
}"""


_FIGURES = """JSON.stringify([...document.querySelectorAll('.js-plotly-plot')].map(
    chart => ({data: chart.data, layout: {...chart.layout, width: undefined}})))"""


def click_time(visitor: Visitor, label: str = "Decade", options: Sequence[str] = _DECADES, save_as: str = "") -> float:
    """The median time to choose an option that the server has not seen on this page. The figures may be saved."""
    times = []
    for decade, name in zip(_DECADES, options, strict=True):
        box = visitor.page.get_by_role("combobox", name=label).first
        box.click()
        box.fill(name)
        option = visitor.page.get_by_role("option", name=name).first
        option.hover()
        visitor.page.evaluate(_STOPWATCH)
        option.click()
        times.append(visitor.page.evaluate("window.stopwatch") / 1000)
        box.blur()
        visitor.settle()
        if save_as:
            (home() / f"{save_as}-{decade}.json").write_text(visitor.page.evaluate(_FIGURES), encoding="utf-8")
    return statistics.median(times)


def _cases() -> Iterator[tuple[str, Sequence[str], str, Sequence[str]]]:
    """A corpus, its views, and the filter and options that are clicked."""
    for name, corpus in corpora().items():
        yield name, [*_PAGES, *["mentions?"] * corpus.has_mentions], "Decade", _DECADES
    corpus = year_of_text()
    titles = [corpus.names["newspaper"][code] for code in ranked(corpus, EVERYTHING, "newspaper")]
    yield YEAR, _TEXT_PAGES, "Newspaper", titles[: len(_DECADES)]


def clicks() -> None:
    row = table(
        "Filter click to painted chart (ms)", "Corpus", "View", "Wire Atlas", "The same figures on a bare page", "Ratio"
    )
    with sync_playwright() as playwright, serving(home(), _BARE) as bare:
        browser = launch(playwright)
        floor = Visitor(browser, bare.url)
        for name, views, label, options in _cases():
            with serving(home()) as server:
                visitor = Visitor(browser, server.url)
                for view in views:
                    took = click_time(visitor.open(f"{view}&corpus={name}"), label, options, save_as="clicked")
                    same = click_time(floor.open("?figures=clicked"))
                    row([name, view.rstrip("?") or "overview", ms(took), ms(same), f"{took / same:.2f}"])
                row([name, "Memory afterwards (MB)", f"{megabytes(psutil.Process(server.pid)):,.0f}", "", ""])
                visitor.page.close()


def _start_time(browser: Any, command: tuple[str, ...], address: str) -> float:
    start = time.perf_counter()
    with serving(home(), command) as server:
        visitor = Visitor(browser, server.url)
        visitor.page.goto(f"{server.url}/{address}")
        visitor.page.wait_for_selector(".js-plotly-plot .trace", state="attached")
        took = time.perf_counter() - start
        visitor.page.close()
    return took


def start() -> None:
    row = table("Start to first chart", "Corpus", "Wire Atlas (ms)", "Bare page (ms)", "Ratio")
    with sync_playwright() as playwright:
        browser = launch(playwright)
        for name in corpora():
            pairs = [
                (_start_time(browser, SERVE, f"?corpus={name}"), _start_time(browser, _BARE, "?charts=1"))
                for _ in range(3)
            ]
            ours, bare = map(statistics.median, zip(*pairs, strict=True))
            row([name, ms(ours), ms(bare), f"{ours / bare:.2f}"])
