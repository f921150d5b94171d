"""Problems that the user can mend. Each message is a plain sentence, shown as it is."""


class WireAtlasError(Exception):
    """Base of every problem that pages and commands report without a traceback."""


class CorpusError(WireAtlasError):
    """A corpus is missing, damaged, too new, or cannot be written."""


class SelectionError(WireAtlasError):
    """A selection or option names something that the corpus does not have."""


class SourceError(WireAtlasError):
    """A file cannot be fetched, read or understood."""


class NotLoadedError(CorpusError):
    """A view needs the real corpus, which the dashboard can offer to load."""
