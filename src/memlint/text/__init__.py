"""What a statement says. Cue words are data, with a table for each language."""
