"""Starting and playing games, storing each change, and applying what time does."""
