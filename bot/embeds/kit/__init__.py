"""What every screen is built from: the message itself, translation, and small phrases."""
