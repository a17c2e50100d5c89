"""Running a server: its settings, its moderators, and its members' data."""
