import pytest
from harness.server import TOKEN


@pytest.mark.parametrize("token", ["wrong", TOKEN[:-1], TOKEN + "s", TOKEN.upper()])
def test_a_wrong_token_is_refused(unchanged_api, token):
    answer = unchanged_api.with_token(token).post("/v1/clusters", {"name": "europe"})
    assert answer.status == 401
    assert answer.headers["WWW-Authenticate"].startswith("Bearer")


def test_the_scheme_is_bearer_in_any_case(unchanged_api):
    assert unchanged_api.get("/v1/clusters", headers={"Authorization": f"bearer {TOKEN}"}).status == 200
    assert unchanged_api.get("/v1/clusters", headers={"Authorization": f"Basic {TOKEN}"}).status == 401


def test_a_caller_can_ask_who_it_is(api):
    assert api.read("/v1/whoami") == {"user": "admin", "roles": [{"role": "admin"}]}
    agent = api.as_new_token("controller", "agent", cluster="default")
    assert agent.read("/v1/whoami") == {
        "user": "controller",
        "roles": [{"role": "agent", "cluster": "default"}],
    }
