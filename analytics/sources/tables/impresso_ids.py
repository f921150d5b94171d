"""An impresso id, such as JDG-1940-05-10-a-i0012, names its newspaper and its date."""

import re

import pyarrow as pa
import pyarrow.compute as pc

_ID = r"^(?P<newspaper>\w+)-(?P<date>\d{4}-\d\d-\d\d)-[a-z]{1,2}-i\d{4,}$"


def split_id(article_id: str) -> tuple[str, str] | None:
    """The newspaper and the ISO date, if the id is impresso's."""
    found = re.match(_ID, article_id.strip(), re.ASCII)
    return (found["newspaper"], found["date"]) if found else None


def split_ids(article_ids: pa.Array | pa.ChunkedArray) -> tuple[pa.Array, pa.Array]:
    """The newspapers and ISO dates of a column of ids, with "" where an id is not impresso's."""
    parts = pc.extract_regex(article_ids, _ID)
    return pc.fill_null(pc.struct_field(parts, "newspaper"), ""), pc.fill_null(pc.struct_field(parts, "date"), "")
