"""Play rated matches unattended, and stop between hands when asked, so that none is forfeited."""

import os
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace

from whist_api.cli.bot_output import format_outcome, format_rating, format_result, log, verdict_of
from whist_api.kit.connection import RequestFailed
from whist_api.kit.ladder import RemotePlayer, hands_rated, is_mid_hand
from whist_api.kit.remote import RemoteSeat
from whist_api.rules.cards import Card
from whist_api.rules.table import Control, Phase
from whist_api.rules.types import Json

_SEAT_LOST_CODES = {"forbidden", "not_found"}  # the seat was given away, or the match deleted
_RETRIES_AFTER_A_STOP = 2


class _Stopped(BaseException):
    """The user asked for a stop at a time when it costs nothing."""


@dataclass
class Climb:
    """A climb is one run of rated matches."""

    player: RemotePlayer
    choose: Callable[[bytes], Card]
    find_match: Callable[[], RemoteSeat]
    verdicts: list[str] = field(default_factory=list)
    hands: int = 0  # that were played to their end
    _is_mid_hand: bool = False
    _is_stopping: bool = False
    _shared_seat: RemoteSeat | None = None  # at which others would be left waiting

    def run(self, matches: int, profile: Json) -> Json:
        """Play the matches, and return how they went, with the player's `rating` and `rank`."""
        player = self.player
        try:
            with self._hearing_signals():
                for number in range(1, matches + 1):
                    self._play_match(f"Match {number} of {matches}", may_resume=number == 1)
        except _Stopped:
            player = replace(player, server=replace(player.server, retries=_RETRIES_AFTER_A_STOP))
            if self._shared_seat:
                with suppress(RequestFailed):
                    replace(self._shared_seat, server=player.server).leave()
        won, lost, drawn = map(self.verdicts.count, ("won", "lost", "drew"))
        counts = {"won": won, "lost": lost, "drawn": drawn, "hands": self.hands}
        standing = player.standing(hands_rated(profile) + self.hands)
        return {"handle": profile["handle"], **counts, **standing}

    def _play_match(self, title: str, may_resume: bool) -> None:
        unfinished = self.player.unfinished_match() if may_resume else None
        remote = unfinished or self.find_match()
        verb = "carrying on as" if unfinished else "playing"
        log(f"{title}: {verb} {remote.seat} in {remote.match_id}.")
        try:
            outcome = format_outcome(self._play_hands(remote))
        except RequestFailed as failure:
            if failure.code not in _SEAT_LOST_CODES:
                raise
            outcome = "The bot lost its seat."
        self._shared_seat = None
        self._set_mid_hand(False)
        log(f"{outcome} {format_rating(self.player.profile()['rating'])}")

    def _play_hands(self, remote: RemoteSeat) -> Json:
        before = None
        for view in remote.play(self._choose):
            if before and view["last_result"] != before["last_result"]:
                self.hands += 1
                log(format_result(view["last_result"]))
            if view["outcome"]:
                self.verdicts.append(verdict_of(view))
            is_quick = view["control"] == Control.HOST_ONLY
            self._shared_seat = remote if is_quick and not view["outcome"] else None
            if not before and view["phase"] == Phase.WAITING:
                log("Waiting for other players.")
            self._set_mid_hand(is_mid_hand(view))
            before = view
        return view

    def _choose(self, view_json: bytes) -> Card:
        self._is_mid_hand = True  # from now the card may reach the server at any moment
        return self.choose(view_json)

    def _set_mid_hand(self, is_mid_hand: bool) -> None:
        self._is_mid_hand = is_mid_hand
        if self._is_stopping and not is_mid_hand:
            raise _Stopped

    @contextmanager
    def _hearing_signals(self) -> Iterator[None]:
        numbers = signal.SIGINT, signal.SIGTERM
        before = {number: signal.signal(number, self._on_signal) for number in numbers}
        try:
            yield
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)

    def _on_signal(self, *_: object) -> None:
        if self._is_stopping:
            raise KeyboardInterrupt
        self._is_stopping = True
        if not self._is_mid_hand:
            raise _Stopped
        # Not `log`, since the signal may have come in the middle of a write to the same stream.
        os.write(2, b"Stopping after this hand. Press Ctrl-C again to stop at once.\n")
