"""Listening, and stopping cleanly."""

import errno
import ipaddress
import socket
from collections.abc import Sequence

import uvicorn

from kg.errors import KgError, UsageError
from kg.graph.rdf import limits
from kg.library import Library
from kg.server.app import make_app
from kg.server.endpoint import Endpoint
from kg.server.guard import Guard
from kg.server.protocol import LARGEST_REQUEST

_SHUTDOWN_SECONDS = 3


class Server(uvicorn.Server):
    """Holds its port from the start, so a client may connect as soon as it knows `url`."""

    def __init__(
        self,
        library: Library,
        *,
        host: str = "127.0.0.1",
        port: int = 0,
        names: Sequence[str] = (),
        timeout: float = limits.TIMEOUT,
        memory_mb: int = limits.MEMORY_MB,
    ) -> None:
        # A missing library or a senseless limit is reported now, and not to the first client.
        library.answer("ASK {}", timeout=max(timeout, limits.TIMEOUT) if timeout > 0 else 0, memory_mb=memory_mb)
        self._socket = _listen(host, port)
        bound, port = self._socket.getsockname()[:2]
        address = ipaddress.ip_address(bound)
        self.public = not address.is_loopback
        name = socket.gethostname() if address.is_unspecified else host.strip("[]")
        self.url = f"http://{f'[{name}]' if ':' in name else name}:{port}/"
        self._endpoint = Endpoint(library, timeout=timeout, memory_mb=memory_mb)
        config = uvicorn.Config(
            Guard(make_app(library, self._endpoint), names=[name, *names], public=self.public),
            http="h11",
            h11_max_incomplete_event_size=4 * LARGEST_REQUEST,  # Room to say that an address is too long.
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,
            timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        )
        super().__init__(config)

    def serve_until_stopped(self) -> None:
        with self._socket:
            self.run([self._socket])

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._endpoint.close()
        await super().shutdown(sockets)


def _listen(host: str, port: int) -> socket.socket:
    try:
        found = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
    except (socket.gaierror, UnicodeError):
        raise UsageError(f"--host takes an address or name of this machine, and {host!r} is none.") from None
    family, *_, address = min(found, key=lambda each: each[0] != socket.AF_INET)
    try:
        listener = socket.create_server(address, family=family)
    except OSError as error:
        reason = {
            errno.EADDRINUSE: "the port is in use. Choose another with --port, or any free one with --port 0",
            errno.EACCES: "the port is reserved. Choose one above 1023 with --port",
            errno.EADDRNOTAVAIL: "that is no address of this machine. Choose another with --host",
        }.get(error.errno or 0, error.strerror)
        raise KgError(f"Cannot listen on {host} port {port}: {reason}.") from None
    # Connections inherit this. Without it, each reply on a reused one would wait 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
