"""Posts that belong to no game, with a file for each kind, and the poster that sends them."""
