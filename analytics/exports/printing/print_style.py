"""The choices for a printed figure, and the file that remembers them."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

import msgspec

from analytics.errors import WireAtlasError
from analytics.files.output import writing
from analytics.paths import home

LANGUAGES = {"en": "English", "fr": "Français", "de": "Deutsch"}
MILLIMETRES = {1: 85, 2: 175}
_FILE = ".print-style.json"


@dataclass(frozen=True)
class PrintStyle:
    background: Literal["white", "paper"] = "white"
    ink: Literal["colour", "black"] = "colour"
    columns: Literal[1, 2] = 2
    language: Literal["en", "fr", "de"] = "en"
    # Where the title stands, and with it the selection, note, cautions and source.
    title: Literal["picture", "caption"] = "picture"

    @property
    def millimetres(self) -> int:
        return MILLIMETRES[self.columns]


def remembered() -> PrintStyle:
    try:
        return msgspec.json.decode((home() / _FILE).read_bytes(), type=PrintStyle)
    except (OSError, msgspec.DecodeError):
        return PrintStyle()


def remember(style: PrintStyle) -> None:
    # A folder that cannot be written should not stand between a user and a picture.
    with suppress(WireAtlasError), writing(home() / _FILE) as file:
        file.write(msgspec.json.encode(style))
