"""The historian's own labels: how one is defined, learnt from its examples, and scored."""
