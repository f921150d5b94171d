"""Puts a view's controls, charts and sentences on screen."""
