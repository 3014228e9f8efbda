"""Faults in the text itself."""
