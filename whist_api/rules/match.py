"""A match holds the public table, the secret cards, and the events not yet stored."""

from dataclasses import dataclass, replace

from whist_api.rules.cards import Card
from whist_api.rules.dealing import Deal
from whist_api.rules.events import Event
from whist_api.rules.knowledge import Knowledge
from whist_api.rules.scored_hand import ScoredHand
from whist_api.rules.seats import Seat
from whist_api.rules.setup import Stock
from whist_api.rules.table import Table


@dataclass(frozen=True, slots=True)
class Match:
    table: Table
    stock: Stock
    deal: Deal | None = None
    # What has happened since the match was loaded, to be stored with it.
    events: tuple[Event, ...] = ()
    scored: tuple[ScoredHand, ...] = ()

    def held(self, seat: Seat) -> tuple[Card, ...]:
        hand = self.table.hand
        return hand.unplayed(self.deal.hands[seat]) if hand and self.deal else ()

    def knowledge(self, seat: Seat) -> Knowledge:
        table = self.table
        assert table.hand, "there is nothing to know before the first deal"
        return Knowledge(
            seat, self.held(seat), table.hand, table.settings, table.score, table.hand_number
        )

    def changed(self, table: Table, event: Event) -> "Match":
        """Return the match with a new table, and with the event that announces the change.

        Every change comes through here, so none is silent and the version only goes up.
        """
        version = self.table.version + 1
        moved = table.hand is not self.table.hand or table.phase is not self.table.phase
        last_move_version = version if moved else table.last_move_version
        table = table._replace(version=version, last_move_version=last_move_version)
        events = (*self.events, replace(event, version=version))
        return Match(table, self.stock, self.deal, events, self.scored)
