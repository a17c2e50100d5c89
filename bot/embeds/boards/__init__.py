"""The parts that the modes' boards share: rows, buttons, and lists of players."""
