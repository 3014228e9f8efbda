"""Which files are copies of each other, and how they differ."""
