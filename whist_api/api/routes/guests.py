from whist_api.api.answering import seat_view_of, table_of
from whist_api.api.operation import SEAT, Who
from whist_api.api.resource import Call, Resource
from whist_api.api.schemas import answers, requests
from whist_api.rules.occupants import Controller
from whist_api.rules.reasons import Json
from whist_api.service import guests

resource = Resource("guests", "Fill the open seats of a shared table.")


@resource.operation(
    "POST",
    f"{SEAT}/join",
    Who.NEWCOMER,
    answers.Joined,
    body=requests.JoinRequest,
    errors=["match_over", "seat_taken", "already_seated"],
)
def join_seat(call: Call) -> Json:
    """Take an open seat

    An invite works once. Send a player's token to tie that player to the seat.
    """
    seat = call.path["seat"]
    visit = guests.join(call.context, call.caller, call.intent, call.stored, seat, **call.body)
    return {"token": visit.token, "view": seat_view_of(visit)}


@resource.operation(
    "PUT",
    SEAT,
    Who.HOST,
    answers.Reassigned,
    body=requests.ReassignRequest,
    errors=["match_over", "last_client_seat", "conflicting_settings"],
)
def reassign_seat(call: Call) -> Json:
    """Give a seat to a computer, or reopen it

    The seat's old token and invite stop working at once. An open seat has a new invite, and the
    match waits until it is used.
    """
    controller, difficulty = Controller(call.body["controller"]), call.body.get("difficulty")
    visit, invite = guests.reassign(
        call.context, call.visit, call.path["seat"], controller, difficulty
    )
    return {"table": table_of(visit), "invite": invite}
