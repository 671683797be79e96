"""The settings that a browser table needs of a site. They are all that anyone may know of it."""

from app.domain.errors import Why
from app.domain.rules.errors import Refusal
from app.domain.site import Site
from app.service.sites.overview import settings_of
from app.service.views import Json
from app.store import Store


def live_site(store: Store, site_id: str) -> Site:
    site = store.sites.load(site_id)
    if site is None or site.deleted:
        raise Refusal(Why.NO_SUCH_SITE)
    return site


def table_settings(store: Store, site_id: str) -> Json:
    settings = settings_of(live_site(store, site_id))
    return {name: settings[name] for name in ("language", "theme", "return_url")}
