"""Keeping views, and reading, editing and handing out studies."""
