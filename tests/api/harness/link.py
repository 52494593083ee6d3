"""A client for heavy load: one connection that is kept open, and no check against openapi.yaml."""

import http.client
import json
from urllib.parse import urlsplit

from .client import Answer
from .waiting import PATIENCE_SECONDS

BROKEN = (OSError, http.client.HTTPException)


class Link:
    def __init__(self, url, token, timeout=PATIENCE_SECONDS):
        self.url = url
        self.token = token
        self.connection = http.client.HTTPConnection(urlsplit(url).netloc, timeout=timeout)

    def request(self, method, path, body=None, headers=None):
        """Raises one of BROKEN if no whole answer comes; the next request then connects again."""
        if body is not None and not isinstance(body, bytes):
            body = json.dumps(body).encode()
        try:
            self.connection.request(
                method, path, body, {"Authorization": f"Bearer {self.token}"} | (headers or {})
            )
            response = self.connection.getresponse()
            return Answer(response.status, response.headers, response.read().decode())
        except BROKEN:
            self.close()
            raise

    def close(self):
        self.connection.close()
