"""Config, running rules, suppressions, the baseline, the cache and edits."""
