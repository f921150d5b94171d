"""What news, from where, and how fast: analyses of dispatches."""
