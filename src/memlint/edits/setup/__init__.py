"""What `memlint init` writes."""
