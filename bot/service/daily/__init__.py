"""The daily code: each player's board, and the post that a server gets in the morning."""
