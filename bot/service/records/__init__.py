"""What ended games add up to: statistics, leaderboards and seasons."""
