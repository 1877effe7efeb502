"""The game itself: boards, positions, rules, notation and files. It imports no solver."""
