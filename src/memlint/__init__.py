"""A linter for the files that coding agents treat as memory."""

__version__ = "0.1.0"
