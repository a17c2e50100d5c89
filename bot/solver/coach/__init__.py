"""What the solver does for a player: hints, reviews and the computer rival."""
