"""From the checked body of a create request to the values that the service takes."""

from whist_api.api import pbn
from whist_api.rules.occupants import Controller, GivenSeat
from whist_api.rules.reasons import Invalid, Json
from whist_api.rules.seats import Seat, Tally
from whist_api.rules.setup import GivenDeal, Setup
from whist_api.service.creating import MatchRequest


def match_request(body: Json) -> MatchRequest:
    seats = {Seat(name): given for name, given in body.get("seats", {}).items()}
    return MatchRequest(
        settings=body.get("settings", {}),
        seats={seat: _seat(given) for seat, given in seats.items()},
        player_ids={at: given["player_id"] for at, given in seats.items() if "player_id" in given},
        setup=_setup(body.get("setup", {})),
        external_id=body.get("external_id"),
        metadata=body.get("metadata"),
    )


def _seat(given: Json) -> GivenSeat:
    implied = Controller.CLIENT if "player_id" in given else None
    return GivenSeat(given.get("controller", implied), given.get("name"), given.get("difficulty"))


def _setup(given: Json) -> Setup:
    return Setup(
        first_dealer=given.get("first_dealer"),
        seed=given.get("seed"),
        score=Tally(**given["score"]) if "score" in given else None,
        deals=[_deal(deal, f"setup.deals.{at}") for at, deal in enumerate(given.get("deals", ()))],
    )


def _deal(given: Json, field: str) -> GivenDeal:
    if ("hands" in given) == ("pbn" in given):
        raise Invalid("invalid_deal", {field: "Give either hands or pbn."})
    if "hands" in given:
        hands = {Seat(name): cards for name, cards in given["hands"].items()}
    else:
        try:
            hands = pbn.parse_deal(given["pbn"])
        except ValueError as fault:
            raise Invalid("invalid_deal", {f"{field}.pbn": str(fault)}) from None
    return GivenDeal(hands, given.get("turn_up"), given.get("trump"))
