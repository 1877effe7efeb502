"""The pictures that the docs show. `python -m figures.gallery` rebuilds those that are drawn here."""
