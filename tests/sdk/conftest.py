"""One system that serves the examples, the tutorial's app, and an app of remote and bridged bots."""

import json
import re
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from tests.support import Stack
from tests.support.apps import write_app
from tests.support.stack import SABIA

ROOT = Path(__file__).parents[2]
EXAMPLES = ("gold", "debate", "dice", "table")


@pytest.fixture(scope="package")
def apps(tmp_path_factory):
    folder = tmp_path_factory.mktemp("apps")
    for name in ("fresh", "dinner"):
        subprocess.run([*SABIA, "new", name], cwd=folder, check=True)
    tutorial = (ROOT / "docs/bots/tutorial.md").read_text()
    for path, text in re.findall(r"<!-- file: (\S+) -->\n```\w+\n(.*?)```", tutorial, re.DOTALL):
        (folder / path).write_text(text)
    write_app(folder / "small", ["near", "far"], "norms: []", extends="base")
    return folder


@pytest.fixture(scope="package")
def served(apps, tmp_path_factory):
    folders = [*apps.iterdir(), *(ROOT / "examples" / name for name in EXAMPLES)]
    env = {"SABIA_RATE_LIMIT": "off"}
    with Stack(tmp_path_factory.mktemp("served"), apps=folders, built_in=["cognia"], env=env) as running:
        yield running


@pytest.fixture
def endpoint():
    """A local server that records requests, and answers with `status` and `body`, or hangs if `body` is None."""
    over = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            server.requests.append({"path": self.path, "authorization": self.headers["Authorization"], **body})
            if server.body is None:
                over.wait()
                return
            answer = server.body if isinstance(server.body, bytes) else json.dumps(server.body).encode()
            self.send_response(server.status)
            self.send_header("Content-Length", str(len(answer)))
            self.end_headers()
            self.wfile.write(answer)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.status, server.body = [], 200, None
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        over.set()
        server.shutdown()
