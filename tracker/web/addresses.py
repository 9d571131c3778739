"""Where the server listens, and the address that players are given."""

import errno
import socket
from urllib.parse import urlsplit

from tracker.errors import TrackerError
from tracker.notation.text import quoted

USUAL_PORT = 8420
LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"


def listen(lan: bool, port: int | None, last: int | None) -> socket.socket:
    """With no port given, the last one if it is free, since players' links have it in them."""
    if port is not None and not 0 <= port <= 65535:
        raise TrackerError("A port is a number from 0 to 65535.")
    for tried in (last or USUAL_PORT, 0) if port is None else (port,):
        try:
            return socket.create_server((EVERYWHERE if lan else LOOPBACK, tried))
        except OSError as error:
            cause = {errno.EADDRINUSE: "is in use", errno.EACCES: "is not allowed"}.get(
                error.errno or 0, f"cannot be opened ({error.strerror})"
            )
    raise TrackerError(f"Port {tried} {cause}. Choose another with --port.")


def on_the_network() -> str:
    """This computer's address, as others on its network reach it."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            # This sends nothing. It only has the system choose a route, to a reserved address.
            probe.connect(("192.0.2.1", 9))
            return str(probe.getsockname()[0])
        except OSError:  # A network with no way out, such as a laptop's own hotspot.
            pass
    try:
        own = socket.gethostbyname_ex(socket.gethostname())[2]
    except OSError:
        own = []
    if found := next((address for address in own if not address.startswith("127.")), None):
        return found
    raise TrackerError(
        "This computer seems to be on no network. Join one, or give its address with --url."
    )


def checked(url: str) -> str:
    try:
        parts = urlsplit(url)
        is_good = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_good = False
    if not is_good or len(url) > 200 or not url.isprintable() or set(url) & set(" ?#"):
        raise TrackerError(f"--url takes an address like https://example.org, not {quoted(url)}.")
    return url.rstrip("/")
