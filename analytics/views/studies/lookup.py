"""A study by its id: one of the two examples, or one from a corpus's workspace."""

from contextlib import suppress

from msgspec.structs import replace

from analytics.corpus import Corpus, corpus_names, open_corpus
from analytics.corpus.sharing import is_text_shared
from analytics.corpus.store import REAL
from analytics.errors import NotLoadedError, SelectionError, WireAtlasError
from analytics.published import is_the_study
from analytics.studies import KeptView, Study
from analytics.studies.store import Studies
from analytics.views import luxembourg
from analytics.views.studies import neutrality
from analytics.views.studies.kept import as_it_is, show
from analytics.wording import in_language
from analytics.wording.studies import in_its_language

LUXEMBOURG, NEUTRALITY = "luxembourg", "neutrality"


def examples() -> dict[str, Study]:
    return {LUXEMBOURG: luxembourg.study(), NEUTRALITY: neutrality.study(None)}


def corpus_of(key: str, corpus: str) -> str:
    """The examples are about impresso, whichever corpus is chosen."""
    return REAL if key in (LUXEMBOURG, NEUTRALITY) and REAL in corpus_names() else corpus


def find_study(corpus: str, key: str, *, visitor: bool = False, language: str = "en") -> Study:
    """What Wire Atlas itself wrote into a study follows the language; what a user wrote stays as it is."""
    with in_language(language):
        if key == LUXEMBOURG:
            return luxembourg.study()
        if key == NEUTRALITY:
            return neutrality.study(_impresso())
    study = Studies(corpus).read(key)
    if visitor and not is_text_shared(corpus):
        study = replace(study, views=tuple(map(_without_quotations, study.views)))
    return in_its_language(study, language)


def _impresso() -> Corpus:
    if REAL in corpus_names() and is_the_study(corpus := open_corpus(REAL)):
        return corpus
    raise NotLoadedError("This study rests on impresso’s counts by newspaper, which are not loaded yet.")


def _without_quotations(view: KeptView) -> KeptView:
    """The owner's view of a story may have quoted its text."""
    return replace(view, finding="", title="" if view.page == "stories" else view.title)


def add_as_it_is(corpus: str, study: Study, *, only_shown: bool = False) -> str:
    """Store an example or a draft as the user's own, with today's numbers as those to compare with."""
    views = list(study.views)
    for place, view in enumerate(views):
        with suppress(WireAtlasError):
            views[place] = as_it_is(view, show(corpus, view, visitor=False))
    if not (kept := tuple(view for view in views if view.checksum or not only_shown)):
        raise WireAtlasError("None of these steps can be shown, so there is nothing to keep.")
    return Studies(corpus).add(replace(study, views=kept))


def key_of(corpus: str, name: str) -> str:
    """The id of the study that has this id or title."""
    studies = examples() | Studies(corpus).all()[0]
    keys = [key for key, study in studies.items() if study.title.casefold() == name.casefold()]
    if name not in studies and len(keys) > 1:
        raise SelectionError(f"Several studies are called “{name}”. Give an id: {', '.join(keys)}.")
    return keys[0] if keys and name not in studies else name
