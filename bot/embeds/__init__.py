"""What players read: a board or a refusal in, a `Screen` out. Nothing here sends anything."""
