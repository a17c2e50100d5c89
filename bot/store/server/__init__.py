"""What the bot posts for a server by itself: its game nights, and its welcome."""
