"""Hold the options that say where `whist-api bot` plays, and check that they fit together."""

from dataclasses import dataclass

import click

from whist_api.rules.types import Json


@dataclass(frozen=True, slots=True)
class BotOptions:
    match_id: str | None
    tournament_id: str | None
    rated: bool
    quick_match: bool
    matches: int | None
    player_token: str | None
    seat: str
    token: str | None
    invite: str | None
    name: str | None
    preset: str | None
    difficulty: str | None
    as_json: bool

    @property
    def settings(self) -> Json:
        given = {"preset": self.preset, "difficulty": self.difficulty}
        return {name: value for name, value in given.items() if value}

    @property
    def is_for_a_rating(self) -> bool:
        return self.rated or self.quick_match

    def check(self) -> None:
        for option, token in (("--token", self.token), ("--player-token", self.player_token)):
            if token and not (token.isascii() and token.isprintable()):
                raise click.UsageError(f"{option} has characters that no token has.")
        if self.tournament_id:
            problem = self._problem_in_a_tournament()
        elif self.match_id:
            problem = self._problem_in_a_match()
        else:
            problem = self._problem_in_new_matches()
        if problem:
            raise click.UsageError(problem)

    def _problem_in_a_tournament(self) -> str | None:
        if self.match_id or self.settings:
            return "--match, --preset and --difficulty are not for --tournament."
        if self.is_for_a_rating or self.matches:
            return "--rated, --quick-match and --matches are not for --tournament."
        if not (self.token or self.player_token or self.invite):
            return "--tournament needs --invite, or the --token of an entrant."
        return None

    def _problem_in_a_match(self) -> str | None:
        if (self.token and self.invite) or not (self.token or self.invite or self.player_token):
            return "--match needs either --token or --invite, or else a --player-token."
        if self.settings:
            return "--preset and --difficulty are for a new match, not for --match."
        if self.is_for_a_rating or self.matches:
            return "--rated, --quick-match and --matches are for new matches, not for --match."
        return None

    def _problem_in_new_matches(self) -> str | None:
        if self.token or self.invite:
            return (
                "A token or an invite needs --match, to say which match it is for. "
                "To play as a player, give --player-token."
            )
        if self.rated and self.quick_match:
            return "Give either --rated or --quick-match."
        if self.quick_match and self.difficulty:
            return "--difficulty is not for --quick-match."
        return None
