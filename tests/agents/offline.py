"""Runs a command in a network of its own that holds only loopback. Linux only.

Usage: python tests/agents/offline.py COMMAND [ARGUMENT ...]
"""

import os
import socket
import struct
import sys

_GET_FLAGS, _SET_FLAGS, _UP = 0x8913, 0x8914, 1
_REQUEST = struct.Struct("16sH22x")
_INSIDE = "--inside"


def has_only_loopback():
    return sys.platform == "linux" and _interfaces_up() == ["lo"]


def _interfaces_up():
    # A new network can hold tunnel devices too, which are down.
    return [name for _, name in socket.if_nameindex() if _interface_flags(_GET_FLAGS, name) & _UP]


def _interface_flags(operation, name, flags=0):
    import fcntl

    with socket.socket() as handle:
        return _REQUEST.unpack(fcntl.ioctl(handle, operation, _REQUEST.pack(name.encode(), flags)))[1]


def main(command):
    if not command or sys.platform != "linux":
        sys.exit(__doc__)
    if command[0] != _INSIDE:
        # A user namespace lets anyone make a network, without being root.
        os.execvp("unshare", ["unshare", "--map-root-user", "--net", sys.executable, __file__, _INSIDE, *command])
    _interface_flags(_SET_FLAGS, "lo", _interface_flags(_GET_FLAGS, "lo") | _UP)
    os.execvp(command[1], command[1:])


if __name__ == "__main__":
    main(sys.argv[1:])
