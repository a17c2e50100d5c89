"""Talking to Discord: answering, posting and staying connected. It knows no mode."""
