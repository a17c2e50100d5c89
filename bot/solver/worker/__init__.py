"""The solver's own process, and how the bot shares it among players."""
