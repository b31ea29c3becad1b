"""The web chat's files."""

from pathlib import Path

from fastapi import APIRouter, Response
from fastapi.responses import FileResponse

router = APIRouter(include_in_schema=False)

_WEB = Path(__file__).parents[1] / "web"


@router.get("/")
async def page() -> Response:
    return FileResponse(_WEB / "index.html")
