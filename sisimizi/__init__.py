"""Board analysis and proven puzzles for Sisimizi."""
