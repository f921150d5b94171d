"""Where groupings come from: shipped with Wire Atlas, kept in a workspace, read from a table, or written in a link."""

from analytics.groups.lookup import find_grouping, groupings_of
from analytics.groups.own import own_groupings, remove_grouping, save_grouping

__all__ = ["find_grouping", "groupings_of", "own_groupings", "remove_grouping", "save_grouping"]
