"""Reads all of an app's data, so that a fault shows at start-up and not in the middle of a chat."""

from sabia.apps.app import App
from sabia.apps.flow import SAY
from sabia.apps.posts import read_posts
from sabia.errors import SabiaError
from sabia.norms.load import load_norms
from sabia.norms.model import Norms
from sabia.norms.vocabulary import RESERVED


def check_app(app: App) -> Norms:
    """Raises a `SabiaError` for the first fault. Returns the norms, which it has found sound."""
    roles = app.manifest.roles
    if taken := RESERVED & {*roles.people, *roles.bots, *app.bots}:
        raise SabiaError(f"{app.name}: norms reserve the word {min(taken)!r}; give that role or bot another name")
    for language in app.languages:
        _ = app.topics[language], app.words[language], app.translations[language], read_posts(app, language)
        for edge in app.flow.edges:
            is_said = app.flow.action(edge.answer, "", edge.topics, app.manifest.slots) == SAY
            if is_said and edge.answer not in app.phrases[language]:
                raise SabiaError(f"{app.name}: the flow leads to {edge.answer!r}, which {language}/replies lacks")
    norms = load_norms(app)
    if app.manifest.budgets and "budget" not in norms.facts_read:
        raise SabiaError(f"{app.name}: app.yaml has `budgets`, but no norm reads the fact `budget`, so none would hold")
    return norms
