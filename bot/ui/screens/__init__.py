"""Pure functions from what the service returned to what a player sees."""
