"""Cloche's side of the Python guest."""
