"""Files for different agents that should agree and do not."""
