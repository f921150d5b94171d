"""What the historian adds to a corpus, as named JSON documents. No rebuild touches them."""

import json
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from analytics.corpus.description import WORKSPACE
from analytics.corpus.store import corpus_folder, existing_folder, locked
from analytics.errors import CorpusError
from analytics.files.output import writing

DOCUMENT_NAME = re.compile(r"[a-z][a-z0-9_-]{0,99}")


class Workspace:
    """A small table is a document too: a list of records."""

    def __init__(self, corpus: str) -> None:
        self._corpus, self._folder = corpus, corpus_folder(corpus) / WORKSPACE

    def read(self, name: str, default: Any = None) -> Any:
        path = self._path(name)
        try:
            return json.loads(path.read_bytes())
        except FileNotFoundError:
            return default
        except (OSError, ValueError) as error:
            raise CorpusError(f"Your work in {path} cannot be read. Mend that file, or remove it.") from error

    def update(self, name: str, change: Callable[[Any], Any], default: Any = None) -> Any:
        """Store and return what `change` makes of the document as it is now, so that no other tab's work is lost."""
        with locked(self._corpus, WORKSPACE):
            existing_folder(self._corpus)
            changed = change(self.read(name, default))
            # If the folder cannot be made, writing says so.
            with suppress(OSError):
                self._folder.mkdir()
            with writing(self._path(name)) as file:
                file.write(json.dumps(changed, indent=1).encode())
        return changed

    def documents(self) -> dict[str, Any]:
        names = sorted(path.stem for path in self._folder.glob("*.json"))
        return {name: self.read(name) for name in names if DOCUMENT_NAME.fullmatch(name)}

    def restore(self, documents: Mapping[str, Any]) -> None:
        """Add an export's documents. One that differs from the document here is kept beside it, as `name-2`."""
        for name, document in documents.items():
            for number in count(1):
                stored = self.update(f"{name}-{number}" if number > 1 else name, lambda kept: kept, document)
                if json.dumps(stored) == json.dumps(document):
                    break

    def _path(self, name: str) -> Path:
        if not DOCUMENT_NAME.fullmatch(name):
            raise CorpusError(f"“{name}” cannot name a part of a workspace.")
        return self._folder / f"{name}.json"
