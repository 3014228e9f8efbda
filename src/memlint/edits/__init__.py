"""Every command that changes the user's files."""
