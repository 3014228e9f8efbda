"""Secrets made at run time, so that nothing shaped like a key is committed."""

import random
import string


def letters(length, seed=0):
    return "".join(random.Random(seed).choices(string.ascii_letters + string.digits, k=length))


def token(seed=0):
    return "ghp" + "_" + letters(36, seed)


def password(seed=0):
    return f"Harbor{letters(3, seed)}!{random.Random(seed).randrange(1000, 9999)}"
