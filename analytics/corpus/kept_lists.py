"""Lists in the workspace that an imported export adds to, such as groupings and events."""

from collections.abc import Callable
from itertools import count, takewhile
from typing import Any

from analytics.corpus.workspace import Workspace


def _copies(workspace: Workspace, name: str) -> list[str]:
    """Where `Workspace.restore` has put an export's lists."""
    return list(takewhile(lambda copy: workspace.read(copy) is not None, (f"{name}-{number}" for number in count(2))))


def _joined(workspace: Workspace, name: str, kept: list[Any]) -> list[Any]:
    for copy in _copies(workspace, name):
        kept = kept + [one for one in workspace.read(copy) if one not in kept]
    return kept


def read_list(corpus: str, name: str) -> list[Any]:
    workspace = Workspace(corpus)
    return _joined(workspace, name, workspace.read(name, []))


def update_list(corpus: str, name: str, change: Callable[[list[Any]], list[Any]]) -> None:
    workspace = Workspace(corpus)
    # Joined and emptied first, so that a crash cannot bring back from a copy what the change took away.
    for copy in _copies(workspace, name):
        if workspace.read(copy):
            workspace.update(name, lambda kept: _joined(workspace, name, kept), [])
            workspace.update(copy, lambda _: [])
    workspace.update(name, change, [])
