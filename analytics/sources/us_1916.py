"""A real corpus with text: the front pages of American newspapers in 1916, from Chronicling America."""

import csv
import hashlib
import json
import re
import shutil
import tarfile
from collections.abc import Collection, Iterator
from functools import partial
from itertools import groupby
from pathlib import Path

import pandas as pd

from analytics.corpus import Corpus
from analytics.corpus.description import FRONT_PAGES
from analytics.corpus.destination import Destination
from analytics.corpus.progress import Progress, portion, unreported
from analytics.corpus.schema import UNKNOWN
from analytics.corpus.store import US_1916
from analytics.detection.run import detect_files
from analytics.errors import SourceError
from analytics.files.output import writing
from analytics.paths import DATA, home
from analytics.sources.downloads import Pin, download_to
from analytics.wording.messages import month_name

NAME, TITLE = US_1916, f"American newspapers of 1916, {FRONT_PAGES}"
CREDIT = "Chronicling America (Library of Congress), through dchud/chronam-text; credits detected by Wire Atlas"
MEGABYTES = 300
ARCHIVE = Pin(
    "chronam-text.tar.gz",
    "",
    "https://github.com/dchud/chronam-text/archive/f681a25f300e296fb3c313ea1c26ed3cbd10eae4.tar.gz",
)
_TITLES = "titles"
_MEMBER = re.compile(r"[^/]+/(?:dates/(?P<month>\d{6})\d\d/[^/]+\.txt|titles/[^/]+\.json)")
_PAGE = re.compile(r"(?P<day>\d{8})/(?P<name>(?P<newspaper>\w+)-ed-(?P<edition>\d+)_seq-\d+)\.txt$")
# Cataloguers bracket what they supplied, and do not always close it.
_NO_BRACKETS = str.maketrans("", "", "[]")
# The largest part has 56 MB.
_LARGEST_PART = 100_000_000


def fetch(
    months: Collection[int] = (),
    archive: Path | None = None,
    progress: Progress = unreported,
    origin: Pin = ARCHIVE,
) -> Corpus:
    """Build `us-1916` from these months, or from all that the archive has. A run that was stopped goes on."""
    work = home() / ".downloads" / NAME
    downloaded = archive is None
    if archive and archive.is_dir():
        archive = min(archive.glob("*.tar.gz"), default=archive / ARCHIVE.file)
    if archive is None:
        archive = download_to(work, origin, partial(portion(progress, 0, 0.3), step="Downloading"), MEGABYTES * 10**6)
    try:
        pages = _unpack(archive, work, months, portion(progress, 0.3 * downloaded, 0.4))
    except SourceError:
        if downloaded and not (work / f"{_TITLES}.json").exists():
            archive.unlink()
        raise
    report = detect_files(
        pages,
        Destination(NAME, replace=True, title=TITLE, credit=CREDIT),
        newspapers=_newspapers(work / f"{_TITLES}.json", pages),
        progress=portion(progress, 0.4, 1),
    )
    shutil.rmtree(work, ignore_errors=True)
    assert report.corpus
    return report.corpus


def _unpack(archive: Path, work: Path, months: Collection[int], progress: Progress) -> list[Path]:
    """Check each part that is wanted, and keep it as a file. Those that an earlier run left are not touched."""
    with (DATA / "us_1916_checksums.csv").open(encoding="utf-8") as rows:
        checksums = {row["part"]: row["sha256"] for row in csv.DictReader(rows)}
    wanted = {f"1916{month:02d}": work / f"1916-{month:02d}.jsonl" for month in sorted(months) or range(1, 13)}
    paths, found = wanted | {_TITLES: work / f"{_TITLES}.json"}, set()
    try:
        work.mkdir(parents=True, exist_ok=True)
        for part, files in _parts(archive, paths, progress):
            if hashlib.sha256(b"".join(files.values())).hexdigest() != checksums[part]:
                raise SourceError(f"{archive.name} is incomplete or another version: the checksum of {part} is wrong.")
            found.add(part)
            if not paths[part].exists():
                with writing(paths[part]) as file:
                    file.write(_title_records(files) if part == _TITLES else b"".join(map(_page, files.items())))
    except (OSError, EOFError, tarfile.TarError) as error:
        raise SourceError(f"{archive} cannot be read as the archive of {NAME}: {error}.") from error
    absent = [month_name(month) for month in months if f"1916{month:02d}" not in found]
    if absent or _TITLES not in found or len(found) < 2:
        raise SourceError(
            f"{archive.name} lacks {' and '.join(absent) or 'the pages or the titles'}. It is at {ARCHIVE.url}"
        )
    return [path for part, path in wanted.items() if part in found]


def _parts(archive: Path, wanted: Collection[str], progress: Progress) -> Iterator[tuple[str, dict[str, bytes]]]:
    """Each wanted month, and the titles, with their files in order of path. Nothing is unpacked under its own name."""

    def part_of(member: tarfile.TarInfo) -> str:
        return (match["month"] or _TITLES) if (match := _MEMBER.fullmatch(member.name)) else ""

    with archive.open("rb") as packed, tarfile.open(fileobj=packed, mode="r|*") as members:
        for part, group in groupby((member for member in members if member.isfile()), part_of):
            progress(packed.tell() / archive.stat().st_size, "Checking the pages")
            files, size = {}, 0
            for member in group if part in wanted else ():
                if (size := size + member.size) > _LARGEST_PART:
                    raise SourceError(f"{archive.name} is another version: {part} is too large.")
                files[member.name] = content.read() if (content := members.extractfile(member)) else b""
            if files:
                yield part, dict(sorted(files.items()))


def _page(file: tuple[str, bytes]) -> bytes:
    name, text = _PAGE.search(file[0]), file[1].decode()
    assert name
    # The records give no language, and some titles are in German, Spanish or Finnish.
    english = text.lower().count(" the ") >= 0.01 * text.count(" ")
    page = {
        "id": f"{name['day']}-{name['name']}",
        "newspaper": name["newspaper"],
        "date": f"{name['day'][:4]}-{name['day'][4:6]}-{name['day'][6:]}",
        "edition": name["edition"],
        "language": "en" if english else None,
        "text": text,
    }
    return json.dumps(page, ensure_ascii=False).encode() + b"\n"


def _title_records(files: dict[str, bytes]) -> bytes:
    titles = {}
    for record in map(json.loads, files.values()):
        name, place = record["name"].removesuffix("[volume]").strip(" ."), record["place_of_publication"]
        titles[record["lccn"]] = f"{name} ({place.translate(_NO_BRACKETS)})" if place else name
    return json.dumps(titles).encode()


def _newspapers(titles: Path, pages: list[Path]) -> pd.DataFrame:
    """A title is in English if most of its pages are."""
    languages = pd.concat(pd.read_json(path, lines=True, dtype=False)[["newspaper", "language"]] for path in pages)
    english = languages["language"].notna().groupby(languages["newspaper"]).mean() > 0.5
    table = english.map({True: "en", False: UNKNOWN}).reset_index()
    return table.assign(title=table["newspaper"].map(json.loads(titles.read_bytes())), country="US")
