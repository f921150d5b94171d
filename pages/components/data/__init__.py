"""The Data page: list, load, import and detect."""
