"""When two spellings are the same name."""

import unicodedata
from collections.abc import Mapping
from functools import lru_cache


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Letters and digits alone, without case or accents: the same for “A.F.P.” and “afp”."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))


def tidy(text: str) -> str:
    """A name with single spaces, composed accents and no invisible characters."""
    return "".join(filter(str.isprintable, " ".join(unicodedata.normalize("NFC", text).split())))


def usual_spellings(uses: Mapping[str, int]) -> dict[str, str]:
    """For each folded name its commonest spelling, though one in mixed case beats one in capitals or without."""
    ranked = sorted(uses, key=lambda name: (name.isupper() or name.islower(), -uses[name], name.isascii(), name))
    return {fold(name): name for name in reversed(ranked)}
