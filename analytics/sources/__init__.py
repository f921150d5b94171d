"""Everything that becomes a corpus.

- `impresso`, `example` and `exported` build whole corpora; `tables` imports the user's counts and mentions
- `articles` reads newspaper text, and `runner` annotates it
- `choices` and `column_names` serve both tables and articles
"""
