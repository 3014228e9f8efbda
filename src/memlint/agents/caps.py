"""Where agents cut. These change often, so `[limits]` in the config overrides each."""

CAPS = {
    "claude-memory-lines": 200,
    "claude-memory-characters": 25_000,
    "claude-on-demand-characters": 150_000,
    "claude-nested-agents-characters": 100_000,
    "codex-chain-bytes": 32_768,
    "codex-memory-tokens": 2_500,
    "hermes-file-characters": 20_000,
    "hermes-nested-characters": 8_000,
    "openclaw-file-characters": 20_000,
    "openclaw-total-characters": 60_000,
    "openclaw-user-characters": 4_000,
    "qwen-memory-lines": 200,
    "qwen-memory-characters": 25_000,
    "windsurf-global-characters": 6_000,
    "windsurf-rule-characters": 12_000,
}
# The number or its effect is not confirmed, so it only hints until the config states it.
UNVERIFIED = frozenset(
    """codex-memory-tokens hermes-file-characters hermes-nested-characters windsurf-global-characters
    windsurf-rule-characters""".split()
)


def estimate_tokens(text: str) -> int:
    """Four ASCII characters or one other character to a token."""
    plain = len(text.encode("ascii", "ignore"))
    return (plain + 3) // 4 + len(text) - plain
