import pytest
from harness import contract
from harness.server import TOKEN


def test_only_the_documented_routes_are_open(unchanged_api):
    stranger = unchanged_api.with_token(None)
    for method, path, operation in contract.operations():
        answer = stranger.request(method, path.format(name="speech", format="gke"))
        assert answer.status == (200 if operation.get("security") == [] else 401), f"{method} {path}"


@pytest.mark.parametrize("token", ["wrong", TOKEN[:-1], TOKEN + "s", TOKEN.upper()])
def test_a_wrong_token_is_refused(unchanged_api, token):
    answer = unchanged_api.with_token(token).post("/v1/clusters", {"name": "europe"})
    assert answer.status == 401
    assert answer.headers["WWW-Authenticate"].startswith("Bearer")


def test_the_scheme_is_bearer_in_any_case(unchanged_api):
    assert unchanged_api.get("/v1/clusters", headers={"Authorization": f"bearer {TOKEN}"}).status == 200
    assert unchanged_api.get("/v1/clusters", headers={"Authorization": f"Basic {TOKEN}"}).status == 401
