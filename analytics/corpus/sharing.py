"""Text may be under licence, so visitors to a hosted dashboard get only snippets, unless the owner says otherwise."""

from collections.abc import Mapping
from typing import Any

from analytics.corpus.workspace import Workspace

_DOCUMENT = "sharing"


def is_text_shared(corpus: str) -> bool:
    return Workspace(corpus).read(_DOCUMENT) == {"text": True}


def share_text(corpus: str, shared: bool) -> None:
    Workspace(corpus).update(_DOCUMENT, lambda _: {"text": shared})


def without_consent(documents: Mapping[str, Any]) -> dict[str, Any]:
    """One owner's leave to show a text does not travel with an export."""
    return {name: content for name, content in documents.items() if name != _DOCUMENT}
