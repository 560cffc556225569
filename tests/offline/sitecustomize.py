"""On PYTHONPATH, this makes every Python process record and refuse any use of the network."""

import os
import socket
import sys

_CALLS = "connect", "sendto", "sendmsg", "getaddrinfo", "gethostbyname", "gethostbyaddr", "getnameinfo"
_EVENTS = {f"socket.{call}" for call in _CALLS}


def _note(line):
    with open(os.environ["NETWORK_LOG"], "a", encoding="utf-8") as log:  # noqa: PTH123
        print(line, file=log)


def _refuse(event, arguments):
    if event in _EVENTS and getattr(arguments[0], "family", 0) != getattr(socket, "AF_UNIX", None):
        _note(f"{event} {arguments}")
        raise OSError("the network is out of bounds")


_note("guarded")
sys.addaudithook(_refuse)
