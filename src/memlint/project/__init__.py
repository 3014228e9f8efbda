"""What the repository has: scripts, targets, dependencies and package managers."""
