"""Game nights: races that are announced ahead, and start by themselves."""
