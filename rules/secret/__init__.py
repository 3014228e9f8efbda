"""Credentials in text that reaches a model or a repository."""
