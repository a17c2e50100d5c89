"""The solver, checked against plain Python."""
