"""Newspaper text as libraries and people hand it over, read as articles."""
