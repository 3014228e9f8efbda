"""What agents write down for themselves."""
