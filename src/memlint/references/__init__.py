"""What a document names, and whether the repository still has it."""
