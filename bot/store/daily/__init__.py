"""What a daily code stores besides its boards: its post, and the days of erased players."""
