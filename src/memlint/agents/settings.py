"""Only until the engine imports `config_files` itself."""

from typing import Any, NamedTuple

from memlint.config_files import TOML, ConfigFile


class Settings(NamedTuple):
    values: dict[str, Any]
    fault: str
    fault_line: int
    get: Any


def parse_settings(path: str, data: bytes) -> Settings:
    config = ConfigFile(data, TOML)
    return Settings(config.values, config.error, config.error_line, config.get)
