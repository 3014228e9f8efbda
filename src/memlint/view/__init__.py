"""The read-only view of a repository that rules work on."""
