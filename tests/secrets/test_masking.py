from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from memlint.secrets import Secret, find_secrets, mask
from tests.fake_secrets import letters, token

VALUE = "Otter" + "kqz!4831"
FRAGMENTS = [VALUE, "Zq8Rk2mXv9LpW4tYb7Nc", *"password 密码 token= Basic sk- eyJ :// mysql -p -u -S echo İ".split()]


def test_repeats_are_masked_too() -> None:
    dots = "•" * len(VALUE)
    assert mask(f"password: {VALUE}\nType {VALUE} twice.") == f"password: {dots}\nType {dots} twice."


def test_a_long_repeat_is_masked_to_its_end() -> None:
    value = "".join(map(str, range(30)))
    assert mask(f"{value} ({value})", [Secret(0, 50, "token", "API key")]) == f"{'•' * 50} ({'•' * 50})"


def test_line_ends_and_short_last_lines_are_respected() -> None:
    assert mask("first-line\nis\nthis is", [Secret(0, 13, "token", "private key")]) == "••••••••••\n••\nthis is"


def test_given_secrets_are_not_sought_again() -> None:
    assert mask(f"password: {VALUE}", ()) == f"password: {VALUE}"


@given(
    st.lists(st.sampled_from([*FRAGMENTS, *" \n|:=/@`'\".-", " / ", "\\_", "\\-", "\n|-|\n"]), max_size=30).map("".join)
)
def test_spans_are_ordered_and_masking_keeps_the_layout(text: str) -> None:
    secrets, masked = find_secrets(text), mask(text)
    assert all(0 <= secret.start < secret.end <= len(text) for secret in secrets)
    assert all(left.end <= right.start for left, right in pairwise(secrets))
    assert list(map(len, masked.split("\n"))) == list(map(len, text.split("\n")))
    assert not any(text[secret.start : secret.end] in masked for secret in secrets)


@pytest.mark.parametrize("value", [token(), f"sk-ant-{letters(20)}_{letters(20, 1)}-{letters(9, 2)}"])
def test_markdown_escapes_hide_no_token(value: str) -> None:
    escaped = value.replace("_", r"\_").replace("-", r"\-")
    assert mask(rf"a\_b\-c {escaped} d\_e") == rf"a\_b\-c {'•' * len(escaped)} d\_e"


def test_a_repeat_is_masked_with_or_without_escapes() -> None:
    plain, escaped = f"{VALUE}_x", rf"{VALUE}\_x"
    for first, second in ((plain, escaped), (escaped, plain)):
        assert mask(f"password: {first}\nType {second}") == f"password: {'•' * len(first)}\nType {'•' * len(second)}"


def test_an_escaped_placeholder_is_no_secret() -> None:
    assert find_secrets(rf"token: ghp\_{'x' * 36}, password: YOUR\_DB\_PASSWORD") == ()
