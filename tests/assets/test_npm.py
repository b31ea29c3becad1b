import base64
import hashlib
import io
import os
import tarfile
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient

from sabia.apps import load_apps
from sabia.assets.npm import NpmPackage
from sabia.errors import SabiaError
from sabia_hub.app_assets import prepare
from sabia_hub.routes import pages
from sabia_hub.web_files import WebFiles


def packed(files):
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w:gz") as package:
        for name, content in files.items():
            entry = tarfile.TarInfo(f"package/{name}")
            entry.size = len(content)
            package.addfile(entry, io.BytesIO(content))
    return archive.getvalue()


ARCHIVE = packed({"dist/net.bin": b"weights", "README.md": b"not needed"})
INTEGRITY = "sha512-" + base64.b64encode(hashlib.sha512(ARCHIVE).digest()).decode()
PACKAGE = NpmPackage("@lab/net", "1.2.3", INTEGRITY, ("dist/net.bin",))


class Registry(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.tokens.append(self.headers["Authorization"])
        found = self.path == "/mirror/@lab/net/-/net-1.2.3.tgz"
        self.send_response(200 if found else 404)
        self.end_headers()
        self.wfile.write(ARCHIVE if found else b"")


@pytest.fixture
def registry(tmp_path, monkeypatch):
    """An empty cache, and a mirror that the user's .npmrc names."""
    for name in [name for name in os.environ if name.lower().startswith("npm_config_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("SABIA_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    (tmp_path / "project").mkdir()
    monkeypatch.chdir(tmp_path / "project")
    with HTTPServer(("127.0.0.1", 0), Registry) as server:
        server.tokens, server.url = [], f"http://127.0.0.1:{server.server_port}"
        (tmp_path / ".npmrc").write_text(f"; a comment\nregistry = {server.url}/mirror/\n")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_only_the_named_files_are_kept_and_they_are_fetched_once(registry):
    assert PACKAGE.fetch() == PACKAGE.fetch() == PACKAGE.folder
    assert {path.name: path.read_bytes() for path in PACKAGE.folder.iterdir()} == {"net.bin": b"weights"}
    assert registry.tokens == [None]


def test_a_download_with_another_checksum_is_refused(registry):
    with pytest.raises(SabiaError, match="does not match its checksum"):
        replace(PACKAGE, integrity="sha512-other").fetch()
    assert not PACKAGE.folder.exists()


def test_the_environment_beats_the_file_and_a_scope_beats_both(registry, tmp_path, monkeypatch):
    monkeypatch.setenv("NPM_CONFIG_REGISTRY", f"{registry.url}/empty")
    with pytest.raises(SabiaError, match=r"(?s)@lab/net 1.2.3.*status 404.*sabia setup"):
        PACKAGE.fetch()
    (tmp_path / "project/.npmrc").write_text(f'@lab:registry="{registry.url}/mirror"')
    assert PACKAGE.fetch().is_dir()


def test_a_token_goes_only_to_its_own_registry(registry, tmp_path, monkeypatch):
    monkeypatch.setenv("MIRROR_TOKEN", "ours")
    place = registry.url.removeprefix("http:")
    lines = [f"{place}/mir:_authToken=theirs", f"{place}/mirror/:_authToken=${{MIRROR_TOKEN}}"]
    (tmp_path / "project/.npmrc").write_text("\n".join(lines))
    PACKAGE.fetch()
    assert registry.tokens == ["Bearer ours"]


def test_without_the_face_models_set_up_goes_on_and_the_hub_says_what_to_do(registry, capsys):
    apps = load_apps()
    prepare({"cognia": apps["cognia"]})
    assert "face-api" not in capsys.readouterr().err
    prepare({"arthur": apps["arthur"]})
    assert "The view of arthur will not work in full. Cannot fetch @vladmandic/face-api" in capsys.readouterr().err

    hub = FastAPI()
    hub.state.hub = SimpleNamespace(web=WebFiles(apps))
    hub.include_router(pages.router)
    answer = TestClient(hub).get("/web/models/face-api.esm.js")
    assert (answer.status_code, answer.headers["access-control-allow-origin"]) == (404, "*")
    assert "sabia setup" in answer.json()["detail"]
