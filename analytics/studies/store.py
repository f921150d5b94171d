"""A corpus's studies: one document of its workspace each, so that a damaged one hides no other."""

import uuid
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from analytics.corpus.description import WORKSPACE
from analytics.corpus.store import corpus_folder
from analytics.corpus.workspace import DOCUMENT_NAME, Workspace
from analytics.errors import CorpusError, SelectionError, WireAtlasError
from analytics.studies.study import MOST_VIEWS, KeptView, Study, one_line

_PREFIX = "study-"


def new_id() -> str:
    return uuid.uuid4().hex[:8]


class Studies:
    """Each change is made to the study as it is stored at that moment, so two tabs lose nothing."""

    def __init__(self, corpus: str) -> None:
        self.corpus, self._workspace = corpus, Workspace(corpus)

    def all(self) -> tuple[dict[str, Study], list[str]]:
        """By id, in order of title; and why any others cannot be read."""
        found, problems = {}, []
        for path in (corpus_folder(self.corpus) / WORKSPACE).glob(f"{_PREFIX}*.json"):
            key = path.stem.removeprefix(_PREFIX)
            try:
                # A removed study leaves an empty document.
                with suppress(SelectionError):
                    found[key] = self.read(key)
            except CorpusError as problem:
                problems.append(str(problem))
        return dict(sorted(found.items(), key=lambda item: (item[1].title.casefold(), item[0]))), problems

    def read(self, key: str) -> Study:
        return self._study(key, self._workspace.read(_PREFIX + key) if DOCUMENT_NAME.fullmatch(_PREFIX + key) else None)

    def add(self, study: Study) -> str:
        self._workspace.update(_PREFIX + (key := new_id()), lambda _: _document(study))
        return key

    def remove(self, key: str) -> None:
        self._workspace.update(_PREFIX + key, lambda _: None)

    def edit(self, key: str, **changes: Any) -> None:
        self._change(key, lambda study: replace(study, **changes))

    def keep(self, key: str, view: KeptView, place: int = MOST_VIEWS) -> None:
        """At the end, unless a place is given."""
        self._change_views(key, lambda views: [*views[:place], view, *views[place:]])

    def edit_view(self, key: str, step: str, **changes: Any) -> None:
        def change(views: list[KeptView]) -> list[KeptView]:
            place = _place(views, step)
            views[place] = replace(views[place], **changes)
            return views

        self._change_views(key, change)

    def move_view(self, key: str, step: str, by: int) -> None:
        def change(views: list[KeptView]) -> list[KeptView]:
            view = views.pop(place := _place(views, step))
            passed = views[max(place + by, 0) : place] if by < 0 else views[place : place + by][-1:]
            # Parts are runs of steps, so a view joins the part into which it moves.
            views.insert(max(place + by, 0), replace(view, part=passed[0].part) if passed else view)
            return views

        self._change_views(key, change)

    def remove_view(self, key: str, step: str) -> None:
        self._change_views(key, lambda views: [view for view in views if view.id != step])

    def _change_views(self, key: str, change: Callable[[list[KeptView]], list[KeptView]]) -> None:
        self._change(key, lambda study: replace(study, views=tuple(change(list(study.views)))))

    def _change(self, key: str, change: Callable[[Study], Study]) -> None:
        self._workspace.update(_PREFIX + key, lambda stored: _document(change(self._study(key, stored))))

    def _study(self, key: str, stored: Any) -> Study:
        if stored is None:
            raise SelectionError(f"The corpus “{self.corpus}” has no study “{key}”. It may have been removed.")
        try:
            return msgspec.convert(stored, Study)
        except msgspec.ValidationError as error:
            raise CorpusError(f"The study in {WORKSPACE}/{_PREFIX}{key}.json cannot be read: {error}.") from error


def _place(views: list[KeptView], step: str) -> int:
    if step not in (steps := [view.id for view in views]):
        raise SelectionError("That view is no longer in the study.")
    return steps.index(step)


def _document(study: Study) -> Any:
    """Nothing is written that could not be read again."""
    if not one_line(study.title):
        raise WireAtlasError("Give the study a title.")
    if len(study.views) > MOST_VIEWS:
        raise WireAtlasError(f"A study holds at most {MOST_VIEWS} views. Begin another.")
    try:
        msgspec.convert(document := msgspec.to_builtins(study), Study)
    except msgspec.ValidationError as error:
        raise WireAtlasError(f"The study cannot be saved like this: {error}.") from error
    return document
