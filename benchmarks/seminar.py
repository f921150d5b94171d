"""Twenty browser sessions with different filters, for two minutes, against one dashboard on loopback."""

import itertools
import random
import time

import psutil
from playwright.sync_api import sync_playwright

from analytics.corpus import Selection
from analytics.holdings import holdings
from analytics.paths import home
from benchmarks.measuring import corpora, megabytes, table
from tests.browser.driver import Visitor, launch, serving

SESSIONS, DURATION = 20, 120


def seminar() -> None:
    corpus, dice = corpora()["medium"], random.Random(1)
    titles = dice.sample(
        [code for code in corpus.newspapers.index if code.startswith(("aubrenne", "tannwil", "erlen"))], SESSIONS
    )
    views = wrong = 0
    memory: dict[int, float] = {}
    with sync_playwright() as playwright, serving(home()) as server:
        browser = launch(playwright)
        students = {
            title: Visitor(browser, server.url).open(f"trends?corpus=medium&measure=count&newspaper={title}")
            for title in titles
        }
        start = time.monotonic()
        for turn in itertools.count():
            if time.monotonic() - start > DURATION:
                break
            decades = {title: 1900 + (turn + place) % 10 * 10 for place, title in enumerate(titles)}
            # Everyone opens the menu first, so that the clicks reach the server together.
            for title, student in students.items():
                student.page.get_by_role("combobox", name="Decade").fill(str(decades[title]))
            for title, student in students.items():
                student.page.get_by_role("option", name=f"{decades[title]}s").click()
            for title, student in students.items():
                own = holdings(corpus, Selection(newspapers=title, years=(decades[title], decades[title] + 9)))
                drawn = sum(sum(trace["y"]) for trace in student.settle().traces())
                views, wrong = views + 1, wrong + (drawn != own.mentions)
            memory[round(time.monotonic() - start)] = megabytes(psutil.Process(server.pid))
        errors = sum(len(student.errors) + len(student.notices()) for student in students.values())
    row = table("A seminar", "Sessions", "Views checked", "Wrong results", "Errors", "Memory (MB) over time")
    row([SESSIONS, views, wrong, errors, ", ".join(f"{size:.0f}" for size in memory.values())])
