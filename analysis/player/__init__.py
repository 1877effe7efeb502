"""A computer player, and what its games say about seats and openings. Its results are estimates."""
