"""References to what is no longer there."""
