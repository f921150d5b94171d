"""What a reader takes away: tables, citations and network files."""
