"""An HTTP client that checks every answer against openapi.yaml."""

import http.client
import json
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlencode, urlsplit

from . import contract
from .waiting import PATIENCE_SECONDS


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    text: str

    def __str__(self):
        return f"{self.status} {self.text[:2000]}"

    @cached_property
    def json(self):
        return json.loads(self.text)

    def expect(self, status):
        """The body, once the status is as expected."""
        assert self.status == status, str(self)
        return self.json if self.text else None

    def faults(self, status=422):
        """A refusal's details, by pointer."""
        details = {}
        for error in self.expect(status)["errors"]:
            details.setdefault(error["pointer"], []).append(error["detail"])
        return {pointer: "; ".join(each) for pointer, each in details.items()}


class Client:
    """Keyword arguments of a request are its query. Threads may share a client."""

    def __init__(self, url, token, tls=None):
        self.url = url
        self.token = token
        self.tls = tls

    def with_token(self, token):
        return Client(self.url, token, self.tls)

    def as_new_token(self, name, role, **fields):
        made = self.post("/v1/tokens", {"name": name, "role": role, **fields}).expect(201)
        return self.with_token(made["secret"])

    def connect(self):
        address = urlsplit(self.url).netloc
        if self.tls:
            return http.client.HTTPSConnection(address, timeout=PATIENCE_SECONDS, context=self.tls)
        return http.client.HTTPConnection(address, timeout=PATIENCE_SECONDS)

    def request(self, method, path, body=None, headers=None, **query):
        """`body` is sent as it is if it is bytes, and otherwise as JSON."""
        sent = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        if body is not None and not isinstance(body, bytes):
            body = json.dumps(body).encode()
            sent["Content-Type"] = "application/merge-patch+json" if method == "PATCH" else "application/json"
        target = f"{path}?{urlencode(query)}" if query else path
        with closing(self.connect()) as link:
            link.request(method, target, body, sent | (headers or {}))
            response = link.getresponse()
            answer = Answer(response.status, response.headers, response.read().decode())
        contract.check_answer(method, path, answer)
        return answer

    def get(self, path, **options):
        return self.request("GET", path, **options)

    def post(self, path, body=None, **options):
        return self.request("POST", path, body, **options)

    def put(self, path, body, **options):
        return self.request("PUT", path, body, **options)

    def patch(self, path, body, **options):
        return self.request("PATCH", path, body, **options)

    def delete(self, path, **options):
        return self.request("DELETE", path, **options)

    def read(self, path, **query):
        return self.get(path, **query).expect(200)

    def names(self, plural, **query):
        return [item["name"] for item in self.read(f"/v1/{plural}", **query)["items"]]

    def revision(self):
        return self.read("/v1/clusters", limit=1)["revision"]

    def apply(self, *items):
        return self.post("/v1/apply", {"items": items}).expect(200)

    def evaluate(self, request):
        return self.post("/v1/evaluate", request).expect(200)

    def allocate(self, request):
        allocation = self.post("/v1/allocations", request).expect(201)
        assert allocation["status"]["state"] == "ADMITTED"
        return allocation
