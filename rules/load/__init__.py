"""Files that an agent does not load as their author expects."""
