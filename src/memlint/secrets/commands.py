"""Passwords in URLs and on command lines."""

import re
from collections.abc import Iterator

from memlint.secrets.literals import literal_at
from memlint.secrets.source import PASSWORD, Found, Source, places
from memlint.secrets.values import is_password, is_strong

# A quote between letters or digits is part of the password. Any other ends the URL.
URL_LOGIN = r"://[^\s:/`\"'<>]{0,80}:((?:[^\s/`\"]|(?<=\w)[`\"](?=\w)){1,200})@([\w.\[\]:-]*)"
LOCAL_HOSTS = ("localhost", "127.", "0.0.0.0", "[::1]", "host.docker.internal")

MYSQL = ("mysql", "mariadb", "mycli", "obclient", "taos")
# The flag, as it is written before its value, and the programs for which that value is a password.
FLAGS = {
    "-p": (*MYSQL, "sshpass", "7z "),
    "-p ": ("sshpass", " login", "mongo", "cypher-shell", "cqlsh", "beeline", "hdbsql", "nebula-console"),
    "-P ": ("sqlcmd", "isql", "osql", "tsql", "sqsh", "mssql-cli", "unzip ", "bcp ", "mosquitto_", "ipmitool"),
    "-a ": ("redis-", "valkey-"),
    "-w ": ("ldap", "vsql"),
    "-W ": ("gsql", "ksql"),
    "-password ": ("influx", "isql"),
    "--pass ": ("redis-", "valkey-", "surreal"),
    "-pw ": ("plink", "pscp", "putty"),
    "--auth ": ("redis-",),
}
# The same for a value that is a name, a separator and a password.
LOGIN_FLAGS = {
    "-u ": ("curl", "lftp"),
    "-U ": ("smbclient", "rpcclient"),
    "--user ": ("curl", "etcdctl"),
    "-a ": ("http ", "https "),
    "--auth ": ("http ", "https "),
}
SEPARATORS = {"lftp": ",", "client": "%"}
# A word of the command, and the pattern from there to a password that no flag announces.
ORACLE_LOGIN = (
    r"(?: +-\w+)* +(?:userid=|target +)?['\"]?[\w#$]+/"
    r"(?P<value>[^\s`]+(?=@[\w/.:-]+(?:[\s`'\"]|$))|[^\s`]+)(?:@(?P<host>\S*))?"
)
POSITIONAL = {
    **dict.fromkeys("sqlplus sqlcl sqlldr expdp impdp rman dgmgrl disql".split(), ORACLE_LOGIN),
    **dict.fromkeys(("conn ", "connect ", "sql "), r"[\w#$]+/(?P<value>[^\s`/]+)@(?P<host>[A-Za-z/]\S*)"),
    "jdbc:oracle:": r"\w+:[\w#$]+/(?P<value>[^\s`\"]+)@(?P<host>\S*)",
    "connect to ": r"\S+ (?i:user) \S+ (?i:using) (?P<value>[^\s`;]+)",
    "isql ": r"(?:-v )?\w\S* \w+ (?P<value>[^\s`]+)(?=`| -| *$)",
    "redis-cli": r".*?\bAUTH (?P<value>[^\s`]+)",
    "db.auth(": r"\S+, *(?P<value>[^\s)]+)",
    ":5432:": r"[\w*-]+:[\w-]+:(?P<value>[^\s`]+)",
    " pass:": r"(?P<value>[^\s`]+)",
    "root / ": r"`?(?P<value>[^\s`]+)",
    "echo ": r"['\"]?\w+:(?P<value>\S+) \| (?:sudo )?chpasswd",
    "htpasswd -": r"\w*b\w*(?: +\S+){1,2}? +(?P<value>[^\s`]+)(?=`| *$)",
    "convertto-securestring": r"(?: -String)? (?P<value>\S+) -AsPlainText",
    "machine ": r"\S+ login \S+ password (?P<value>[^\s`]+)",
}
ALL_FLAGS = (*FLAGS, *LOGIN_FLAGS)
READS_INPUT = ("--password-stdin", "-S ")
IN_COMMAND = "password in a command"


def url_passwords(source: Source) -> Iterator[Found]:
    text = source.text
    if "@" not in text:
        return
    for at in places(text, "://"):
        if "@" in source.after(at).partition(" ")[0] and (match := re.compile(URL_LOGIN).match(text, at, at + 400)):
            yield from _in_url(text, match.span(1), host=match[2])
    # Go's MySQL driver takes a URL without a scheme.
    for at in places(text, "@tcp("):
        before = source.before(at)
        if match := re.search(r"(?<![\w.-])[\w.-]+:([^\s:`\"']+)$", before):
            span = (at - len(match[1]), at)
            yield from _in_url(text, span, host=source.after(at + len("@tcp(")).partition(")")[0])


def _in_url(text: str, span: tuple[int, int], host: str) -> Iterator[Found]:
    if _is_password_for(host, text[span[0] : span[1]]):
        yield *span, PASSWORD, "password in a URL"


def _is_password_for(host: str, value: str) -> bool:
    # A host without a dot is a service in a Compose file.
    is_local = host.startswith(LOCAL_HOSTS) or "." not in host
    return is_password(value, certain=True) and (not is_local or is_strong(value))


def positional_passwords(source: Source) -> Iterator[Found]:
    for word, pattern in POSITIONAL.items():
        for at in places(source.lowered, word.encode()):
            rest = at + len(word)
            if match := re.match(pattern, source.after(rest)):
                value = match["value"].strip("'\"")
                start = rest + match.start("value") + match["value"].find(value)
                if _is_password_for((match.groupdict().get("host") or "").lstrip("/"), value):
                    yield start, start + len(value), PASSWORD, IN_COMMAND


def command_passwords(source: Source) -> Iterator[Found]:
    text = source.text
    for space in places(source.narrow, b" -"):
        at = space + 1
        if text.startswith(ALL_FLAGS, at):
            for start, end in _arguments(source, at):
                if is_password(text[start:end], certain=True):
                    yield start, end, PASSWORD, IN_COMMAND
        elif text.startswith(READS_INPUT, at):
            yield from _piped(source, at)


def _arguments(source: Source, at: int) -> Iterator[tuple[int, int]]:
    command = _command_before(source, at)
    for flags in (FLAGS, LOGIN_FLAGS):
        for flag, programs in flags.items():
            if not source.text.startswith(flag, at) or not any(program in command for program in programs):
                continue
            # Any later -p belongs to the command that sshpass runs.
            if flag.startswith("-p") and " ssh " in command.rpartition("sshpass")[2] and "mysql" not in command:
                continue
            start, end = literal_at(source, at + len(flag))
            if flags is FLAGS:
                yield start, end
                continue
            separator = next((mark for program, mark in SEPARATORS.items() if program in command), ":")
            if (name_end := source.text.find(separator, start, end)) >= 0:
                yield name_end + 1, end


def _command_before(source: Source, at: int) -> str:
    """The command so far, across continued lines, without the commands before it."""
    command = source.text[max(at - 240, 0) : at].replace("\\\n", " ")
    for separator in ("\n", "`", "&&", " | ", "; "):
        command = command.rpartition(separator)[2]
    return command


def _piped(source: Source, at: int) -> Iterator[Found]:
    """As in "echo VALUE | sudo -S"."""
    before = source.before(at)
    if (echo := before.rfind("echo ")) >= 0 and before.endswith("sudo ") == source.text.startswith("-S", at):
        start, end = literal_at(source, at - len(before) + echo + len("echo "))
        if is_password(source.text[start:end], certain=True):
            yield start, end, PASSWORD, IN_COMMAND
