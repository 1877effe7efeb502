"""What is true of the game: the rules, and the solvers that the rules engine referees."""
