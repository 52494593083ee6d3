"""A reader of server-sent events."""

import json
from urllib.parse import urlencode

from . import contract


class EventStream:
    """Iterates over events, each checked against openapi.yaml, until the server ends the stream."""

    def __init__(self, api, last_id=None, **query):
        headers = {"Authorization": f"Bearer {api.token}", "Accept": "text/event-stream"}
        if last_id is not None:
            headers["Last-Event-ID"] = str(last_id)
        self.link = api.connect()
        self.link.request("GET", f"/v1/events?{urlencode(query)}", headers=headers)
        self.response = self.link.getresponse()
        assert (self.response.status, self.response.headers.get_content_type()) == (200, "text/event-stream")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.response.close()
        self.link.close()

    def __iter__(self):
        return self

    def __next__(self):
        fields = {}
        for line in self.response:
            name, _, value = line.decode().rstrip("\n").partition(": ")
            fields[name] = value
            if not name and "data" in fields:
                event = json.loads(fields["data"])
                assert not contract.faults(event, contract.schema_named("Event"))
                assert int(fields["id"]) == event["revision"]
                return event
        raise StopIteration
