"""What git remembers of the things that instructions name."""
