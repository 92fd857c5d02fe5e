"""What the clients of feeds, triple stores and language models have in common."""

import datetime
import ipaddress
from email.utils import parsedate_to_datetime


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def retry_after(header: str) -> float:
    """Seconds to wait. The header gives those, or a date."""
    if header.strip().replace(".", "", 1).isdecimal():
        return float(header)
    try:
        return max(0, (parsedate_to_datetime(header) - datetime.datetime.now(datetime.UTC)).total_seconds())
    except (ValueError, TypeError):
        return 0
