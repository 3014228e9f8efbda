"""Moves sections out of a file that is over budget."""
