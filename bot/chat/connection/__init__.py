"""Getting and staying connected: signing in, shards, and Discord's time."""
