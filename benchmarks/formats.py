"""Credits alone, from the formats that are slowest to read: METS/ALTO and small text files."""

import random
import shutil
import tempfile
from collections.abc import Callable
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from typing import NamedTuple

from lxml import etree
from lxml.builder import E

from analytics.detection.run import detect_files
from benchmarks.measuring import run, seconds, table

_SIZES = (100_000, 5_000_000)
_ARTICLE_WORDS, _LINE_WORDS, _PAGE_ARTICLES, _PAGES = 200, 7, 20, 4
_LIBRARIES = Path(__file__).parents[2] / "shared/formats/mets-alto"
# An opening with one credit, and the words that follow it.
_LANGUAGES = {
    "French": ("Paris, 12 mai. (Havas.) —", "le la les de des et à été conseil fédéral ministre hier après séance"),
    "German": ("Berlin, 12. Mai. (Wolff.) —", "der die das und von mit für über Regierung gestern Truppen erklärt"),
    "English": ("(By Associated Press.)\nLONDON, May 12.—", "the and of to that with from troops council yesterday"),
}
_BOX = {"HPOS": "1241", "VPOS": "3825", "WIDTH": "173", "HEIGHT": "36"}


class Written(NamedTuple):
    """What a run must find, and how many copies of it the files hold."""

    credits: int
    copies: int = 1


def formats() -> None:
    row = table("Credits alone, on one core", "Files", "Words", "Through", "Seconds", "Words a second", "Memory (MB)")
    writers: dict[str, Callable[[Path, int], Written]] = {"METS/ALTO, invented": _invent_issues}
    if _LIBRARIES.is_dir():
        writers["METS/ALTO of libraries"] = _copy_issues
    writers |= {f"Text files, invented {language}": partial(_invent_texts, language) for language in _LANGUAGES}
    for name, write in writers.items():
        for size in _SIZES:
            with tempfile.TemporaryDirectory() as scratch:
                folder = Path(scratch, "Le Temps")
                folder.mkdir()
                for cells in _measure(folder, write(folder, size)):
                    row([name, *cells])


def _measure(folder: Path, written: Written) -> list[list[str]]:
    lists = folder.with_name("library.csv"), folder.with_name("command.csv")
    reports = []
    library = seconds(lambda: reports.append(detect_files([folder], out=lists[0], workers=1)), 3)
    command, memory = run("detect", folder, "--out", lists[1], "--workers=1")
    report = reports[0]
    if report.mentions != written.credits or report.resumed_files or lists[0].read_bytes() != lists[1].read_bytes():
        raise RuntimeError(f"Both runs should have found the same {written.credits:,} credits. {report.summary()}")
    words = report.words * written.copies
    return [
        [f"{words:,}", through, f"{took:.1f}", f"{words / took:,.0f}", peak]
        for through, took, peak in (("Library", library, "–"), ("Command", command, f"{memory:,.0f}"))
    ]


def _article(language: str, dice: random.Random) -> list[str]:
    """Its lines."""
    opening, prose = _LANGUAGES[language]
    words = dice.choices(prose.split(), k=_ARTICLE_WORDS)
    return [opening, *(" ".join(words[at : at + _LINE_WORDS]) for at in range(0, len(words), _LINE_WORDS))]


def _day(number: int) -> date:
    return date(1915, 1, 1) + timedelta(number)


def _invent_texts(language: str, folder: Path, words: int) -> Written:
    dice, count = random.Random(1), words // _ARTICLE_WORDS
    for number in range(count):
        (folder / f"{_day(number // 80)}_{number}.txt").write_text("\n".join(_article(language, dice)), "utf-8")
    return Written(count)


def _invent_issues(folder: Path, words: int) -> Written:
    dice, issues = random.Random(1), words // (_ARTICLE_WORDS * _PAGE_ARTICLES * _PAGES)
    for day in map(_day, range(issues)):
        pages = [f"{day}_{page}.xml" for page in range(_PAGES)]
        blocks = [f"block{number}" for number in range(_PAGE_ARTICLES)]
        for page in pages:
            layout = E.Layout(E.Page(*(_block(code, _article("French", dice)) for code in blocks)))
            (folder / page).write_bytes(etree.tostring(E.alto(layout), pretty_print=True))
        areas = (E.area(FILEID=page, BEGIN=code) for page in pages for code in blocks)
        mets = E.mets(
            E.fileSec(*(E.file(E.FLocat(href=page), ID=page) for page in pages)),
            E.structMap(E.div(*(E.div(E.fptr(area), TYPE="article") for area in areas), TYPE="issue"), TYPE="logical"),
        )
        (folder / f"{day}_mets.xml").write_bytes(etree.tostring(mets, pretty_print=True))
    return Written(issues * _PAGE_ARTICLES * _PAGES)


def _block(code: str, lines: list[str]) -> etree._Element:
    """With the coordinates, confidences and spaces that make up most of a library's file."""
    block = E.TextBlock(_BOX, ID=code)
    for number, text in enumerate(lines):
        line = etree.SubElement(block, "TextLine", _BOX, ID=f"{code}_{number}")
        for place, word in enumerate(text.split()):
            etree.SubElement(line, "String", _BOX, ID=f"{code}_{number}_{place}", CONTENT=word, WC="0.9", CC="6077")
            etree.SubElement(line, "SP", HPOS="1414", VPOS="3825", WIDTH="12")
    return block


def _copy_issues(folder: Path, words: int) -> Written:
    """Every copy is read and searched, although its articles count once."""
    for archive in _LIBRARIES.iterdir():
        shutil.unpack_archive(archive, folder / "0", filter="data")
    once = detect_files([folder], out=folder.with_name("once.csv"), workers=1)
    copies = words // once.words
    for number in range(1, copies):
        shutil.copytree(folder / "0", folder / str(number))
    return Written(once.mentions, copies)
