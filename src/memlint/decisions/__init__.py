"""What a repository has chosen and retired."""
