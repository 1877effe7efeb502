"""Connection problems on any graph. Nothing here knows the game."""
