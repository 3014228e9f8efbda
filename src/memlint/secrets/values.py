"""Whether a value could be a real secret, judged by the value alone."""

import re

PIECES = r"[A-Za-z0-9]+"
SEGMENTS = r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[0-9]+"

# What people type where a token would go.
FILLER = tuple(
    """xxxxx 00000000 11111111 aaaaaaa 123456 234567 654321 abcdef abcdefg a1b2c3 1a2b3c abc123 xyz789 def456 deadbeef
    example sample placeholder redacted changeme change-me change_me replace insert dummy your- your_ yourkey yourapi
    yourtoken _here -here fake- fake_ -fake _fake mock- mock_ notreal insecure""".split()
)
# A password with one of these words in it describes a password, or belongs to a fixture.
STAND_INS = frozenset(
    """password passwd pass pwd passw pw ssw secret token key your my change changeme example sample demo test testing
    dummy fake mock placeholder redacted hidden masked secure strong dev development local default temp foo bar
    xxx xxxx xxxxx wrong invalid valid hash hashed here todo tbd""".split()
)
# Defaults, and the vocabulary of talk about passwords. These are harmless unless more is added to them.
STOCK = frozenset(
    """admin administrator root user guest postgres mysql redis mongo minio minioadmin rabbit rabbitmq neo elastic
    oracle grafana keycloak docker app db sa abc abcd abcdef qwerty qwe asdf hunter letmein welcome hello new old super
    aa a bcrypt scrypt argon id pbkdf sha md hmac aes gcm cbc rsa sm des base utf mb hs rs ed oauth auth scram ntlm
    varchar nvarchar char chars character characters string str text int uint bit bits byte bytes digit digits min max
    length len rounds encoded encrypted salted based long day days hour hours minutes v x s k j i n fa""".split()
)
# Credentials printed in their makers' documentation and tutorials, by their first characters.
PUBLISHED = (
    "Eby8vdM02xNO",
    "C2y6yDjf5/R+",
    "0xac0974bec39a",
    "ac0974bec39a",
    "0x59c6995e998f",
    "Tr0ub4dor",
    "JBSWY3DP",
    "wJalrXUtnFEMI",
)
REFERENCE_MARKS = ("${", "$(", "{{", "#{", "%(", "://", "::", "->", "=>", "...", "…", "**", "•", "\\", "<", "](")


def is_placeholder(value: str) -> bool:
    """Whether a value in the shape of a token was typed by a person or copied from a manual."""
    lowered = value.lower()
    if value.startswith((*PUBLISHED, "fake", "FAKE", "mock", "MOCK")):
        return True
    # A short filler turns up by chance in a jumble of cases.
    for filler in (filler for filler in FILLER if filler in lowered):
        if len(filler) > 6 or filler in value or filler.upper() in value or filler.title() in value:
            return True
    tail = value[-20:]
    if len(set(tail)) < 5 or value.count(value[-8:]) > 1:
        return True
    return all(re.fullmatch(r"(?:[a-z]+|[A-Z]{1,12}|[A-Z][a-z]+)?[0-9]{0,4}", p) for p in re.findall(PIECES, value))


def is_random(value: str) -> bool:
    """Whether a value reads as generated, and not as a name, a path or a number."""
    # A version may end in a commit's id.
    if re.match(r"v?\d{1,3}\.\d{1,3}\.\d{1,4}[-+]", value):
        return False
    core = "".join(piece for piece in re.findall(PIECES, value) if len(piece) >= 6)
    if len(core) < max(12, len(value) // 3) or core.isdigit():
        return False
    if not core.lower().strip("0123456789abcdef"):
        return True
    segments = re.findall(SEGMENTS, value)
    letters = [segment.lower() for segment in segments if segment.isalpha()]
    in_words = sum(len(word) for word in letters if is_pronounceable(word))
    # A name in code may hold one acronym, as `HTTPAuthCredentials` does.
    in_words += max((len(part) for part in segments if part.isupper() and len(part) < 6), default=0) * value.isalpha()
    return len(core) < 3 * len(re.findall(SEGMENTS, core)) or in_words < 0.8 * sum(map(len, letters))


def is_pronounceable(word: str) -> bool:
    return len(word) > 2 and not re.search(r"[^aeiouys]{4}|^[^aeiouy]+$|q[^ul]|[jvxz][^aeiouyspt]", word)


def is_password(value: str, *, certain: bool = False) -> bool:
    """Whether a value is someone's own password. `certain` says that only a password can stand in its place."""
    if len(value) < 6 or not value.isascii() or (value.isalpha() and len(value) < 12) or _is_reference(value):
        return False
    if len(value) >= 16 and is_random(value):
        return not is_placeholder(value) and not _is_stand_in(value, [])
    segments = re.findall(SEGMENTS, value)
    words = [segment.lower() for segment in segments if segment.isalpha()]
    numbers = [segment for segment in segments if segment.isdigit()]
    if _is_stand_in(value, words):
        return False
    is_own_number = any(map(_is_own_number, numbers))
    if not words:
        return certain and value.isdigit() and is_own_number
    if all(word in STOCK for word in words):
        return is_own_number and any(mark in value for mark in "@#!$")
    if numbers:
        # A project's name and "123" is how development accounts are seeded.
        is_seeded = value.islower() and value.isalnum() and "1234567890".startswith(numbers[0]) and len(words) == 1
        return certain or not (is_seeded or _is_name(value))
    is_mixed = not value.islower() and not value.isupper()
    return (is_mixed and any(mark in value[1:-1] for mark in "@#!$%^&")) or (certain and len(words) >= 4)


def is_strong(value: str) -> bool:
    """Whether a password is unmistakable, even where the text around it is weak evidence."""
    if len(value) < 8 or value.islower() or value.isupper() or not any(map(str.isdigit, value)):
        return len(value) >= 16 and is_random(value)
    return not value.isalnum() or len(re.findall(SEGMENTS, value)) * 2.6 > len(value)


def _is_stand_in(value: str, words: list[str]) -> bool:
    plain = value.lower().translate(str.maketrans("@40$35", "aaoses", ".:_-"))
    if value.startswith(PUBLISHED) or any(
        word in plain for word in ("passw", "secret", "changeme", "example", "xxxx", "testpas", "testuser", "mypas")
    ):
        return True
    # Short stand-ins turn up by chance in generated passwords, so they count only as the first word or a whole part.
    parts = {*words[:1], *re.findall(PIECES, value.lower()), *(word for word in words if len(word) > 3)}
    return not STAND_INS.isdisjoint(parts) or any(word.endswith(("pass", "test")) for word in words)


def is_made_up(value: str) -> bool:
    """Whether words and a number that someone strung together are a secret of their own, and not a name for one."""
    parts = re.findall(PIECES, value.lower())
    if len(value) < 12 or not value.isascii() or _is_reference(value) or _is_stand_in(value, parts):
        return False
    numbers = [part for part in parts if part.isdigit() and not re.fullmatch(r"(?:19|20)\d\d(?:\d{4})?", part)]
    return len(numbers) < len(parts) and any(map(_is_own_number, numbers)) and not value.isupper()


def is_app_password(value: str) -> bool:
    """The sixteen letters that a mail provider generates, in one piece or in four."""
    letters = re.sub("[ -]", "", value)
    is_shaped = re.fullmatch("[a-z]{16}|[A-Z]{16}", letters) and len(set(letters)) > 6
    pieces = re.findall("[a-z]+", value.lower())
    is_typed = any(word in letters.lower() for word in (*FILLER, "your", "code", "pass", "here"))
    return bool(is_shaped) and not is_typed and (len(pieces) == 1 or not all(map(is_pronounceable, pieces)))


def _is_own_number(number: str) -> bool:
    return len(number) >= 4 and number not in "0123456789012345 9876543210" and len(set(number)) > 1


def _is_reference(value: str) -> bool:
    """A variable, a template, code, a path or an address."""
    value = re.sub(r"'?\\([|'\"])'?", r"\1", value)
    if value.startswith(("$", "%", "{", "[", "(", "/", "./", "~/", "-", "@", "^", ":")):
        return True
    if any(mark in value for mark in REFERENCE_MARKS):
        return True
    return bool(
        re.fullmatch(
            r"[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+"  # an environment variable
            r"|[\w.:!&]+[(\[].*"  # a call or an index
            r"|[\w@/+-]+(?:\??\.[\w/-]+)*\.[A-Za-z_]\w*(?::[\d-]+)?[!?]?"  # an attribute, file, host or mail address
            r"|[a-z][\w.-]*(?:[/:][a-z0-9][\w.#-]*)+",  # a path in a store
            value,
        )
    )


def _is_name(value: str) -> bool:
    """A resource, a ticket, a version, a quantity or an identifier."""
    return bool(
        re.fullmatch(
            r"[a-z0-9]+(?:[-_.][a-z0-9]+){2,}|[a-z]+[-_]v?\d\d?|[A-Z]+(?:-[A-Z0-9]+)+|[\d.,+~-]+[A-Za-z-]{1,2}"
            r"|[\d.]+[+~-][\w+-]+|[A-Za-z][a-z]+(?:[A-Z][a-z]+)*V?\d(?:[A-Z][a-z]+)*|\w+=.*",
            value,
        )
    )
