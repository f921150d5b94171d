"""The dashboard in Chromium, against a bare Streamlit page."""

import statistics
import sys
import time
from pathlib import Path
from typing import Any

import psutil
from playwright.sync_api import sync_playwright

from analytics.paths import home
from benchmarks.measuring import corpora, megabytes, ms, table
from tests.browser.driver import SERVE, Visitor, launch, serving

_BARE = (
    sys.executable, "-m", "streamlit", "run", str(Path(__file__).with_name("bare_page.py")),
    "--server.headless=true", "--server.port",
)  # fmt: skip
PAGES = ("", "trends", "agencies", "newspapers", "network", "compare", "sources", "mentions")
_DECADES = (1900, 1960, 1920, 1980, 1940, 1910, 1970, 1930, 1950)

# From the click on an option to the frame after the last chart is redrawn and the script has ended.
_STOPWATCH = """() => {
    window.stopwatch = new Promise(resolve => document.addEventListener('pointerup', () => {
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
            else if (performance.now() - start > 20000) resolve(NaN);
            else requestAnimationFrame(check);
        };
        check();
    }, {once: true, capture: true}));
}"""


_FIGURES = """JSON.stringify([...document.querySelectorAll('.js-plotly-plot')].map(
    chart => ({data: chart.data, layout: {...chart.layout, width: undefined}})))"""


def click_time(visitor: Visitor, save_as: str = "") -> float:
    """The median time to choose a decade that the server has not seen on this page. The figures may be saved."""
    times = []
    for decade in _DECADES:
        box = visitor.page.get_by_role("combobox", name="Decade").first
        box.click()
        box.fill(str(decade))
        option = visitor.page.get_by_role("option", name=f"{decade}s")
        option.hover()
        visitor.page.evaluate(_STOPWATCH)
        option.click()
        times.append(visitor.page.evaluate("window.stopwatch") / 1000)
        visitor.settle()
        if save_as:
            (home() / f"{save_as}-{decade}.json").write_text(visitor.page.evaluate(_FIGURES), encoding="utf-8")
    return statistics.median(times)


def clicks() -> None:
    with sync_playwright() as playwright, serving(home(), _BARE) as bare:
        browser = launch(playwright)
        floor = Visitor(browser, bare.url)
        floors: dict[int, float] = {}
        results: dict[str, dict[str, str]] = {page: {} for page in PAGES}
        memory, charts = [], {}
        for name, corpus in corpora().items():
            with serving(home()) as server:
                visitor = Visitor(browser, server.url)
                for page in PAGES:
                    if page == "mentions" and not corpus.has_mentions:
                        continue
                    number = charts[page] = (
                        visitor.open(f"{page}?corpus={name}").page.locator(".js-plotly-plot").count()
                    )
                    if number not in floors:
                        floors[number] = click_time(floor.open(f"?charts={number}"))
                    took = click_time(visitor, save_as=f"{name}-{page}" * (name == "medium"))
                    if name == "medium" and number:
                        same = click_time(floor.open(f"?figures={name}-{page}"))
                        results[page]["same"] = f"{ms(same)} ({took / same:.2f}×)"
                    results[page][name] = f"{ms(took)} ({took / floors[number]:.2f}×)"
                memory.append(f"{megabytes(psutil.Process(server.pid)):,.0f}")
                visitor.page.close()
    row = table(
        "Filter click to painted chart (ms, and times the bare page)",
        "Page",
        "Bare page",
        *corpora(),
        "Bare page with medium's figures",
    )
    for page, times in results.items():
        row([page or "overview", ms(floors[charts[page]]), *(times.get(name, "–") for name in (*corpora(), "same"))])
    row(["Memory afterwards (MB)", "", *memory, ""])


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
