"""The opening study: the fewest ants for every placement of seven anthills, and what follows from that."""
