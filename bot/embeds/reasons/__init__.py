"""What follows from the clues, and why, in words."""
