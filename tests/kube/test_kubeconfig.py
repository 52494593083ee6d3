"""The ways in which a kubeconfig may say who the controller is."""

import base64
import json

import pytest
import yaml
from harness.certificates import Certificate
from harness.waiting import eventually
from manifests import pod
from release import wait_for_gating


def inline(path):
    return base64.b64encode(path.read_bytes()).decode()


def token_file(site, folder):
    (folder / "token").write_text(site.release.new_token() + "\n")
    return {"tokenFile": "token"}


def client_certificate(site, _):
    certificate = site.plane.client_certificate
    return {"client-certificate-data": inline(certificate.path), "client-key-data": inline(certificate.key)}


def plugin(site, _):
    credential = {"name": "CREDENTIAL", "value": json.dumps({"status": {"token": site.release.new_token()}})}
    version = "client.authentication.k8s.io/v1"
    return {
        "exec": {"apiVersion": version, "command": "printenv", "args": ["CREDENTIAL"], "env": [credential]}
    }


def controller_with(site, make_user, authority):
    site.release.install()
    controller = site.new_controller()
    path = controller.folder / "kubeconfig"
    config = json.loads(path.read_text())
    config["users"][0]["user"] = make_user(site, controller.folder)
    config["clusters"][0]["cluster"] = {
        "server": site.plane.url,
        "certificate-authority-data": inline(authority),
    }
    path.write_text(yaml.safe_dump(config))
    return controller


@pytest.mark.parametrize("make_user", [token_file, client_certificate, plugin])
def test_it_signs_in(bare_site, make_user):
    site = bare_site
    controller_with(site, make_user, site.plane.certificate.path).start()
    wait_for_gating(site.kubernetes, site.speech.name)
    site.speech.run(pod("train"))
    assert site.usage() == {"speech": 1}


def test_it_does_not_trust_an_api_server_of_another_authority(bare_site, tmp_path):
    controller = controller_with(bare_site, token_file, Certificate(tmp_path, "another").path)
    controller.launch()
    eventually(lambda: "certificate" in controller.log, "a complaint")
    eventually(lambda: controller.passes("livenessProbe"), "the probe")
    assert not controller.passes("readinessProbe")
