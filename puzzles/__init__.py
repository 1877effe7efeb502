"""Propose, prove, grade and identify puzzles; print them as a book or a page."""
