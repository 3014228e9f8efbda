"""The built-in rules, one a file. Files whose names start with `_` hold what a family shares."""
