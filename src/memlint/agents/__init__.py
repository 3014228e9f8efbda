"""What each agent loads: a workspace and a folder in, a `Context` out."""
