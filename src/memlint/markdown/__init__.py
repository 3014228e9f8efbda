"""Bytes to a `Document`: blocks, statements, code, links and front matter, each with an exact span."""
