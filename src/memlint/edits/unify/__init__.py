"""Merges the instruction files of each folder into one `AGENTS.md`."""
