"""What races, matches and puzzles share: their state, whom they wait for, and who is ahead."""
