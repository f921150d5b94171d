"""Uploaded files on disk, where worker processes can read them."""

import re
from collections.abc import Iterable
from pathlib import Path

from analytics.errors import SourceError


def save_uploads(files: Iterable[tuple[str, bytes | memoryview]], scratch: Path) -> list[Path]:
    """Files keep their own names, which may give a newspaper and a date; the folder's name gives neither."""
    paths = []
    for name, content in files:
        path = scratch / "uploads" / re.sub(r'[\\/:*?"<>|\x00-\x1f]', "_", name).strip(". ")
        while path.exists():
            path = path.parent.with_name(f"{path.parent.name}_") / path.name
        try:
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(content)
        except OSError as error:
            raise SourceError(f"{name} cannot be kept for reading: {error.strerror}.") from error
        paths.append(path)
    return paths
