"""How unlabelled newspapers use each capitalised word, for training: after “the”, after “Mr.”, after “near”, or in
lower case. The tagger never sees these counts; their weights are added to those of the words."""

import gzip
import math
import tarfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from analytics.reading.places.features import TOKEN, word_of
from analytics.sources.articles.article import Article
from analytics.sources.articles.listing import read_articles

_BEFORE = {
    "place": "à près en vers in nach aus bei bey at near from",
    "article": "le les un une des aux ce ces cette son sa ses der die das den dem ein eine einer einen einem eines"
    " zur zum im vom seine seiner ihre diese dieser dieses keine the a an his their",
    "title": "M MM Mme Mlle Dr Mr Mrs Miss Herr Herrn Hr Frau général General Gen président Präsident President Senator"
    " Jean Pierre Paul Jacques Charles Henri Louis André Michel Karl Hans Josef Peter John William James George",
}
_ROLES = {word: role for role, words in _BEFORE.items() for word in words.split()}
_FEWEST_USES, _AMERICAN_PAGES = 5, 300


def _texts(shared: Path) -> Iterator[str]:
    paths = sorted((shared / "articles").iterdir())
    yield from (found.text for found in read_articles(paths) if isinstance(found, Article))
    for name in ("10kgnad-test.csv.gz", "masakhanews-fra-test.tsv.gz"):
        yield gzip.decompress((shared / "labelled" / "topics" / name).read_bytes()).decode()
    with tarfile.open(shared / "us-1916" / "june-july.tar.gz", "r|gz") as archive:
        pages = (archive.extractfile(one) for one in archive if "/191606" in one.name and one.isfile())
        yield from (page.read().decode() for page in islice(pages, 0, 5 * _AMERICAN_PAGES, 5) if page)


def usage_features(shared: Path) -> dict[str, list[str]]:
    """For each word, in lower case."""
    lower: Counter[str] = Counter()
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    for text in _texts(shared):
        before = ""
        for word in map(word_of, TOKEN.findall(text)):
            if word[:1].isupper():
                uses[word.lower()][_ROLES.get(before, "other")] += 1
            else:
                lower[word] += 1
            before = before if word == "." and _ROLES.get(before) == "title" else word
    features = {}
    for word in sorted(uses.keys() | lower.keys()):
        capitalised = uses.get(word, Counter())
        if (
            (total := capitalised.total()) + lower[word] >= _FEWEST_USES
            and total > 1
            and word.replace("-", "").isalpha()
        ):
            shares = {"lower": lower[word] / (lower[word] + total + 1)}
            shares |= {role: capitalised[role] / (total + 1) for role in _BEFORE}
            features[word] = [f"usage {role}={math.ceil(math.sqrt(share) * 4)}" for role, share in shares.items()]
    return features
