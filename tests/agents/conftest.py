"""A case is laid out in a folder of its own, with a short path: some limits count the path's characters."""

import tempfile
from pathlib import Path

import pytest


@pytest.fixture
def root():
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        yield Path(folder).resolve()
