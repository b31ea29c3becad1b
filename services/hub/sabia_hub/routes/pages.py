"""The web chat, the console, apps' views, and the page that shows the OpenAPI schema."""

from pathlib import PurePosixPath

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse

from sabia.assets.npm import NpmPackage
from sabia.room.refusals import Code
from sabia_hub.problems import Problem
from sabia_hub.web_files import MEDIA_TYPES, WebFiles

router = APIRouter(include_in_schema=False)

_OWN_FILES = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_POLICY = f"{_OWN_FILES}; img-src 'self' blob:; require-trusted-types-for 'script'"
# Swagger UI has its icons in its style sheet, and writes the schema's Markdown as sanitised HTML.
_REFERENCE_POLICY = f"{_OWN_FILES}; img-src 'self' data: blob:"
# A worker follows the policy of its own file. So an app's workers may compile WebAssembly, and no page may.
_WORKER_POLICY = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'"
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
    # These files are public, and a page on another origin can load a module only with this.
    "Access-Control-Allow-Origin": "*",
}


@router.api_route("/", methods=["GET", "HEAD"])
async def chat_page(request: Request) -> Response:
    return _serve("index.html", request)


@router.api_route("/console", methods=["GET", "HEAD"])
async def console_page(request: Request) -> Response:
    return _serve("console.html", request)


@router.api_route("/docs", methods=["GET", "HEAD"])
async def reference_page(request: Request) -> Response:
    return _serve("reference.html", request, _REFERENCE_POLICY)


@router.api_route("/web/models/{name}", methods=["GET", "HEAD"])
def model_file(name: str, request: Request) -> Response:
    return _serve(f"models/{name}", request)


@router.api_route("/web/{name:path}", methods=["GET", "HEAD"])
async def web_file(name: str, request: Request) -> Response:
    return _serve(name, request)


def _serve(name: str, request: Request, policy: str = _POLICY) -> Response:
    web: WebFiles = request.app.state.hub.web
    if name in web.packaged:
        return _from_package(web.packaged[name], PurePosixPath(name).name, request)
    file = web.files.get(name)
    if file is None:
        raise Problem(404, Code.NOT_FOUND, "The web chat has no such file.")
    policy = _WORKER_POLICY if name in web.workers else policy
    headers = _HEADERS | {"ETag": file.etag, "Content-Security-Policy": policy}
    if file.etag in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    return Response(file.body, media_type=file.media_type, headers=headers)


def _from_package(package: NpmPackage, name: str, request: Request) -> Response:
    path = package.folder / name
    if not path.is_file():
        detail = "This file is not installed on this hub. Its operator can fetch it with `sabia setup`."
        # With these headers a page on another origin can tell this from a hub that is down.
        refusal = Problem(404, Code.NOT_FOUND, detail).response()
        refusal.headers.update(_HEADERS)
        return refusal
    etag = f'"{package.version}"'
    headers = _HEADERS | {"ETag": etag}
    if etag in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    return FileResponse(path, media_type=MEDIA_TYPES.get(path.suffix, "application/octet-stream"), headers=headers)
