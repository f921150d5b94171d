"""Everything that becomes a corpus."""
