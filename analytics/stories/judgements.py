"""The inferences that the historian has judged, kept in the workspace by article and offset."""

from typing import Any

from analytics.corpus import Workspace

_DOCUMENT = "inferences"
# Its article's key and its start, which outlast a rebuild as its number does not.
DispatchKey = tuple[str, int]


def judgements(corpus: str) -> dict[DispatchKey, bool]:
    """Whether each was accepted, the earliest first."""
    return {(one["article_key"], one["start"]): one["accepted"] for one in Workspace(corpus).read(_DOCUMENT, [])}


def judge(corpus: str, key: DispatchKey, accepted: bool | None) -> None:
    """None takes a judgement back."""
    new = {"article_key": key[0], "start": int(key[1]), "accepted": accepted}

    def change(earlier: list[dict[str, Any]]) -> list[dict[str, Any]]:
        return [one for one in earlier if (one["article_key"], one["start"]) != key] + [new] * (accepted is not None)

    Workspace(corpus).update(_DOCUMENT, change, [])
