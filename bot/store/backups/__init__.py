"""Backups: copying the database, examining a copy, and the folder of automatic ones."""
