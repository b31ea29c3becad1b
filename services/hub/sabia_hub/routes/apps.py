"""The apps that this hub serves."""

from fastapi import APIRouter
from pydantic import BaseModel, Field

from sabia.apps import App
from sabia.common.defaults import DEFAULT_APP
from sabia.model import Member
from sabia_hub.routes.common import TheHub

router = APIRouter(tags=["Apps"])


class Wording(BaseModel):
    description: str
    notice: str = Field(description="To show beside the chat, such as a disclaimer.")
    suggestions: list[str] = Field(description="Things to ask.")
    labels: dict[str, str] = Field(default={}, description="By handle, what to call each bot on screen.")


class AppInfo(BaseModel):
    name: str
    title: str
    private: bool = Field(description="Whether a room is for its creator alone.")
    default: bool = Field(default=False, description="Whether a new room is of this app when none is named.")
    view: str | None = Field(default=None, description="The module of the app's own view, as a path below /web/.")
    roles: list[str] = Field(default=[], description="The roles that people can have.")
    handoff: str | None = Field(default=None, description="The role that a room asks for when it wants a human.")
    bots: list[Member]
    languages: dict[str, Wording]


class Apps(BaseModel):
    apps: list[AppInfo]
    guests: bool = Field(description="Whether POST /v1/guests is on.")


@router.get("/v1/apps")
async def list_apps(hub: TheHub) -> Apps:
    """List the apps, with their bots and languages. This needs no token."""
    return Apps(apps=[_info(app, hub.web.views.get(app.name)) for app in hub.apps.values()], guests=hub.settings.guests)


def _info(app: App, view: str | None) -> AppInfo:
    languages = {
        language: Wording(
            description=phrases.templates.get("app.description", ""),
            notice=phrases.templates.get("app.notice", ""),
            suggestions=phrases.templates.get("suggestions", "").splitlines(),
            labels={handle: app.translations[language].of(bot.name) for handle, bot in app.bots.items()},
        )
        for language, phrases in app.phrases.items()
    }
    bots = [Member(id=handle, name=bot.name, role=bot.role, bot=True) for handle, bot in app.bots.items()]
    return AppInfo(
        name=app.name,
        title=app.manifest.title or app.name,
        private=app.manifest.private,
        default=app.name == DEFAULT_APP,
        view=view,
        roles=list(app.manifest.roles.people),
        handoff=app.manifest.handoff.role if app.manifest.handoff else None,
        bots=bots,
        languages=languages,
    )
