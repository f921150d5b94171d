"""A cache for what is slow to make from a corpus."""

import threading
from collections.abc import Callable
from functools import lru_cache, wraps
from typing import ParamSpec, TypeVar

_Given = ParamSpec("_Given")
_Made = TypeVar("_Made")


def made_once(maxsize: int) -> Callable[[Callable[_Given, _Made]], Callable[_Given, _Made]]:
    """Like `lru_cache`, but visitors who arrive together wait for one copy, and do not each make their own."""

    def decorate(make: Callable[_Given, _Made]) -> Callable[_Given, _Made]:
        cached: Callable[..., _Made] = lru_cache(maxsize)(make)
        making = threading.Lock()

        @wraps(make)
        def once(*arguments: _Given.args, **options: _Given.kwargs) -> _Made:
            with making:
                return cached(*arguments, **options)

        return once

    return decorate
