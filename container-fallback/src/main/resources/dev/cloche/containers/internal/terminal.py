"""Runs a shell in a terminal. It takes a pipe that gives new sizes, then the columns and rows."""

import contextlib
import fcntl
import os
import pty
import shutil
import struct
import sys
import termios
import threading

END_OF_INPUT = b"\x04"


def resize(terminal: int, columns: str, rows: str) -> None:
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", int(rows), int(columns), 0, 0))


def follow_sizes(terminal: int, pipe: int) -> None:
    with open(pipe) as sizes:
        for size in sizes:
            resize(terminal, *size.split())


def copy(source: int, target: int) -> None:
    # A terminal's end is an error to its reader.
    with contextlib.suppress(OSError):
        while data := os.read(source, 1 << 16):
            while data:
                data = data[os.write(target, data) :]


def type_input(terminal: int) -> None:
    copy(0, terminal)
    os.write(terminal, END_OF_INPUT)


def main(sizes: str, columns: str, rows: str) -> int:
    pipe = os.open(sizes, os.O_RDWR)
    child, terminal = pty.fork()
    if child == 0:
        resize(0, columns, rows)
        shell = shutil.which("bash") or "/bin/sh"
        os.execve(shell, [shell, "-i"], {**os.environ, "TERM": "xterm-256color"})
    threading.Thread(target=follow_sizes, args=(terminal, pipe), daemon=True).start()
    threading.Thread(target=type_input, args=(terminal,), daemon=True).start()
    output = threading.Thread(target=copy, args=(terminal, 1), daemon=True)
    output.start()
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    # What the shell has left running may keep the terminal open.
    output.join(1)
    return code if code >= 0 else 128 - code


os._exit(main(*sys.argv[1:]))
