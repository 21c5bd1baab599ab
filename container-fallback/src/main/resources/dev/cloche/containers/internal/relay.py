"""Carries a container's connections over standard input and output, since it has no network.

A frame is a type, a stream's number and a payload's length, and then the payload. The host opens
odd streams, to a port here; this opens even ones, for the clients of the proxy's port. Each side
may have WINDOW frames of a stream's data unacknowledged.
"""

import asyncio
import contextlib
import itertools
import re
import struct
import sys

OPEN, DATA, END, CLOSE, ACK = range(5)
HEADER = struct.Struct(">BII")
MAX_PAYLOAD = 1 << 16
WINDOW = 4
LOCAL_REQUEST = re.compile(rb"(\w+) (?:http://)?(?:localhost|127\.0\.0\.1):(\d{1,5})(/\S*)? (.*\n)")


def send(kind: int, number: int, payload: bytes = b"") -> None:
    sys.stdout.buffer.write(HEADER.pack(kind, number, len(payload)) + payload)
    sys.stdout.buffer.flush()


class Stream:
    def __init__(self, number: int) -> None:
        self.number = number
        self.inbox: asyncio.Queue[tuple[int, bytes]] = asyncio.Queue()
        self.window = asyncio.Semaphore(WINDOW)
        self.task: asyncio.Task[None] | None = None
        streams[number] = self

    async def connect(self, port: int) -> None:
        for address in ("127.0.0.1", "::1"):
            with contextlib.suppress(OSError):
                return await self.splice(*await asyncio.open_connection(address, port), b"")
        self.close()

    async def splice(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, first: bytes
    ) -> None:
        sending = asyncio.create_task(self.send_all(reader, first))
        with contextlib.suppress(OSError):
            while (frame := await self.inbox.get())[0] != CLOSE:
                if frame[0] == END:
                    writer.write_eof()
                else:
                    writer.write(frame[1])
                    await writer.drain()
                    send(ACK, self.number)
        sending.cancel()
        writer.close()
        self.close()

    async def send_all(self, reader: asyncio.StreamReader, first: bytes) -> None:
        with contextlib.suppress(OSError):
            while data := first or await reader.read(MAX_PAYLOAD):
                first = b""
                await self.window.acquire()
                send(DATA, self.number, data)
        send(END, self.number)

    def close(self) -> None:
        del streams[self.number]
        send(CLOSE, self.number)


streams: dict[int, Stream] = {}
even_numbers = itertools.count(2, 2)


async def serve_client(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    line = await reader.readline()
    if not await serve_locally(line, reader, writer):
        stream = Stream(next(even_numbers))
        send(OPEN, stream.number)
        await stream.splice(reader, writer, line)


async def serve_locally(
    line: bytes, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
) -> bool:
    """A request for localhost is the container's own, if something here listens on that port."""
    request = LOCAL_REQUEST.fullmatch(line)
    if request is None:
        return False
    method, port, path, version = request.groups()
    try:
        answers, server = await asyncio.open_connection("localhost", int(port))
    except OSError:
        return False
    if method == b"CONNECT":
        await reader.readuntil(b"\r\n\r\n")
        writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
    else:
        server.write(b" ".join([method, path or b"/", version]))
    await asyncio.gather(copy(reader, server), copy(answers, writer))
    return True


async def copy(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with contextlib.suppress(OSError):
        while data := await reader.read(MAX_PAYLOAD):
            writer.write(data)
            await writer.drain()
    writer.close()


async def main(proxy_port: int) -> None:
    frames = asyncio.StreamReader()
    protocol = asyncio.StreamReaderProtocol(frames)
    await asyncio.get_running_loop().connect_read_pipe(lambda: protocol, sys.stdin)
    if proxy_port:
        # Each JVM that serves a shared workspace has a relay here, and any of them will do.
        await asyncio.start_server(serve_client, "127.0.0.1", proxy_port, reuse_port=True)
    send(OPEN, 0)
    while True:
        kind, number, length = HEADER.unpack(await frames.readexactly(HEADER.size))
        payload = await frames.readexactly(length)
        if kind == OPEN:
            stream = Stream(number)
            stream.task = asyncio.create_task(stream.connect(int.from_bytes(payload, "big")))
        elif number in streams and kind == ACK:
            streams[number].window.release()
        elif number in streams:
            streams[number].inbox.put_nowait((kind, payload))


asyncio.run(main(int(sys.argv[1])))
