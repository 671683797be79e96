"""What a site's backend sends and gets."""

from typing import Any

from marshmallow import fields, post_load

from app.api.reasons import BadField
from app.api.schemas import reply_fields as reply
from app.api.schemas.players import Player
from app.api.schemas.reply_fields import Component, Reply, page_of
from app.api.schemas.request_fields import (
    Boolean,
    ExternalId,
    Integer,
    List,
    RequestBody,
    Text,
    Word,
    invalid,
)
from app.api.schemas.requests import GameTerms, PlayerChanges
from app.domain.rules.errors import Malformed
from app.domain.rules.options import MAX_SEATS, MIN_SEATS
from app.domain.table import LEVELS
from app.service.players.tokens import DEFAULT_SECONDS
from app.service.sites.backend import Seat
from app.service.views import Json


class SitePlayerChanges(PlayerChanges):
    banned = Boolean(
        "A banned player leaves their games and the top lists, and their tokens get 403."
    )


class SiteTokenRequest(RequestBody):
    expires_in = Integer(f"Seconds. The default is {DEFAULT_SECONDS}.", min=1, max=30 * 86_400)


class SiteSeat(RequestBody):
    external_id = ExternalId("One of the site's players.")
    computer = Word(LEVELS, "In place of `external_id`.", open=True)

    @post_load
    def _as_seat(self, asked: Json, **_: Any) -> Seat:
        if len(asked) != 1:
            raise invalid(BadField.NOT_A_SEAT)
        return Seat(**asked)


class Seats(List):
    def __init__(self) -> None:
        item = fields.Nested(SiteSeat)
        super().__init__(item, "In order of play.", min=MIN_SEATS, max=MAX_SEATS, required=True)
        self.metadata = {**self.metadata, "items": reply.ref(SiteSeat.__name__)}

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> tuple[Seat, ...]:
        seats = super()._deserialize(value)
        people = [seat.external_id for seat in seats if seat.external_id]
        if not people:
            raise invalid(BadField.NOBODY_SEATED)
        if twice := [each for each in people if people.count(each) > 1]:
            raise invalid(Malformed.NAMED_TWICE, value=twice[0])
        return seats


class NewSiteGame(GameTerms):
    seats = Seats()
    tag = Text(
        "Your own label. It is in the view and in the feed, and a rematch keeps it.",
        pattern=r"[\s\S]{1,128}",
        otherwise=BadField.NOT_A_TAG,
    )
    rated = Boolean("Whether it moves ratings. By default it does not.")


class SitePlayer(Player):
    external_id = reply.text()
    banned = reply.flag()


class SiteToken(Reply):
    token = reply.text("For the user's own device. It is shown only this once.")
    expires_at = reply.time()


class Feed(Reply):
    items = reply.list_of(Component("FeedItem"))
    cursor = reply.count("The `since` for the next request.")


SitePlayerPage = page_of("SitePlayerPage", SitePlayer)
