"""The web chat's files, the camera's models, and the page that shows the OpenAPI schema."""

import hashlib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse

from sabia.room.refusals import Code
from sabia_hub.face_models import PACKAGE_OF_FILE
from sabia_hub.problems import Problem

router = APIRouter(include_in_schema=False)

_WEB = Path(__file__).parents[1] / "web"
_MEDIA_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".ts": "text/plain",
}
_MODEL_TYPES = {".js": "text/javascript", ".json": "application/json", ".wasm": "application/wasm"}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
# A worker follows the policy of its own file. So the one that runs the models may compile WebAssembly, and no page may.
_WORKER = "apps/arthur/sight-worker.js"
_WORKER_POLICY = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'"
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
    # These files are public, and a page on another origin can load a module only with this.
    "Access-Control-Allow-Origin": "*",
}


class _File(NamedTuple):
    body: bytes
    media_type: str
    etag: str


@router.api_route("/", methods=["GET", "HEAD"])
async def chat_page(request: Request) -> Response:
    return _serve("index.html", request)


@router.api_route("/docs", methods=["GET", "HEAD"])
async def reference_page(request: Request) -> Response:
    return _serve("reference.html", request)


@router.api_route("/web/models/{name}", methods=["GET", "HEAD"])
def model_file(name: str, request: Request) -> Response:
    package = PACKAGE_OF_FILE.get(name)
    if package is None:
        raise Problem(404, Code.NOT_FOUND, "The camera's models have no such file.")
    path = package.folder / name
    if not path.is_file():
        detail = "The camera's models are not installed on this hub. Its operator can fetch them with `sabia setup`."
        # With these headers a page on another origin can tell this from a hub that is down.
        refusal = Problem(404, Code.NOT_FOUND, detail).response()
        refusal.headers.update(_HEADERS)
        return refusal
    etag = f'"{package.version}"'
    headers = _HEADERS | {"ETag": etag}
    if etag in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    return FileResponse(path, media_type=_MODEL_TYPES.get(path.suffix, "application/octet-stream"), headers=headers)


@router.api_route("/web/{name:path}", methods=["GET", "HEAD"])
async def web_file(name: str, request: Request) -> Response:
    return _serve(name, request)


def _serve(name: str, request: Request) -> Response:
    file = _files().get(name)
    if file is None:
        raise Problem(404, Code.NOT_FOUND, "The web chat has no such file.")
    headers = _HEADERS | {"ETag": file.etag}
    if name == _WORKER:
        headers["Content-Security-Policy"] = _WORKER_POLICY
    if file.etag in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    return Response(file.body, media_type=file.media_type, headers=headers)


@cache
def _files() -> dict[str, _File]:
    """Read once, so that a request's path never reaches the file system."""
    files = {}
    for path in _WEB.rglob("*"):
        if path.suffix in _MEDIA_TYPES:
            body = path.read_bytes()
            etag = f'"{hashlib.sha256(body).hexdigest()[:20]}"'
            files[path.relative_to(_WEB).as_posix()] = _File(body, _MEDIA_TYPES[path.suffix], etag)
    return files
