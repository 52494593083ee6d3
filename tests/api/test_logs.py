def requests_in(server):
    return [entry for entry in server.entries if entry["message"] == "request"]


def test_a_write_is_logged_with_its_id_and_a_read_is_not(server, api):
    answer = api.put("/v1/clusters/europe", {})
    assert api.get("/v1/clusters").headers["X-Request-Id"] != answer.headers["X-Request-Id"]
    (entry,) = requests_in(server)
    assert entry["requestId"] == answer.headers["X-Request-Id"]
    assert [entry[key] for key in ("method", "path", "status", "actor")] == [
        "PUT",
        "/v1/clusters/europe",
        201,
        "admin",
    ]


def test_a_clients_text_stays_text(server, api):
    api.get("/v1/%0A%22%FF", headers={"X-Request-Id": 'trace-"7"'}).expect(404)
    api.get("/v1/teapots", headers={"X-Request-Id": "x" * 65}).expect(404)
    odd, long = requests_in(server)
    assert (odd["path"], odd["requestId"]) == ('/v1/\n"\ufffd', 'trace-"7"')
    assert len(long["requestId"]) == 16


def test_readyz_says_why_not(server, api, postgres):
    postgres.stop()
    try:
        api.put("/v1/clusters/europe", {}).expect(503)
        assert "the database cannot be reached" in api.get("/readyz").faults(503)[""]
        assert api.get("/readyz", stale="true").headers["Allot-Stale"] == "true"
        assert api.with_token("k" * 40).get("/v1/clusters").status == 503
        assert "database" in requests_in(server)[0]["problem"]["detail"]
    finally:
        postgres.start()
