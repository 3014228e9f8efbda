"""The only code that reads the linted tree or runs git."""
