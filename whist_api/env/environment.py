"""Run one hand as a PettingZoo environment, in which the agents are seats."""

from collections.abc import Mapping
from operator import index
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from whist_api.env.observations import SIZE, Observation, Observer
from whist_api.kit.players import BUILT_IN
from whist_api.rules.cards import PACK, Card, codes, trump_name
from whist_api.rules.hand import Hand
from whist_api.rules.knowledge import Knowledge
from whist_api.rules.reasons import Reason
from whist_api.rules.seats import SEATS, Seat, Tally
from whist_api.rules.settings import SHARED
from whist_api.sim import IllegalPlay
from whist_api.sim.deals import read_deal, shuffle

_NO_SCORE = Tally()


def env(
    players: Mapping[str, str] | None = None, no_trump: bool = False, render_mode: str | None = None
) -> AECEnv[str, Observation, Any]:
    """Return an environment of one hand. `players` leaves seats to built-in players, by name."""
    return OrderEnforcingWrapper(Whist(players or {}, no_trump, render_mode))


class Whist(AECEnv[str, Observation, Any]):
    """Each episode is the first hand of a standard game. Its reward comes with the last card."""

    metadata = {"name": "whist_v0", "render_modes": ["human", "ansi"], "is_parallelizable": False}  # noqa: RUF012

    def __init__(self, players: Mapping[str, str], no_trump: bool, render_mode: str | None) -> None:
        _check_players(players)
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"{render_mode!r} is not a render mode. Give 'human' or 'ansi'.")
        self.render_mode, self._no_trump, self._rng = render_mode, no_trump, Random()
        self._built_in = {Seat(seat): BUILT_IN[name] for seat, name in players.items()}
        self._seats = {seat.value: seat for seat in SEATS if seat not in players}
        self.possible_agents = [*self._seats]
        self.action_spaces = {agent: spaces.Discrete(len(PACK)) for agent in self._seats}
        self.observation_spaces = {agent: _observation_space() for agent in self._seats}

    def observation_space(self, agent: str) -> spaces.Space[Observation]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Shuffle and deal, or take the option `deal`, which is as the arena's log has it."""
        if seed is not None:
            self._rng.seed(index(seed))
        given = (options or {}).get("deal")
        deal, dealer = shuffle(self._rng, self._no_trump) if given is None else read_deal(given)
        self._held = dict(deal.hands)
        self._hand = Hand.begin(dealer, deal.trump, deal.turn_up)
        self._observers = {agent: Observer(seat, self._hand) for agent, seat in self._seats.items()}
        self.agents = [*self.possible_agents]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._play_to_an_agent()

    def observe(self, agent: str) -> Observation:
        return self._observers[agent].encode(self._knowledge(self._seats[agent]))

    def step(self, action: Any) -> None:
        """Play a card. An illegal one raises ValueError, and leaves the hand as it was."""
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        seat = self._seats[self.agent_selection]
        self._play(seat, _legal_card(action, self._knowledge(seat)))
        self._play_to_an_agent()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """Show all four hands and the trick: as text for `ansi`, and on the screen for `human`."""
        if self.render_mode == "human":
            print(self._describe(), end="\n\n")
        return self._describe() if self.render_mode == "ansi" else None

    def close(self) -> None:
        """Do nothing, since the environment holds no resources."""

    def _describe(self) -> str:
        hand = self._hand
        rows = {"trump": [trump_name(hand.trump)]}
        rows |= {seat: codes(self._held[seat]) for seat in SEATS}
        rows["trick"] = [f"{seat} {card}" for seat, card in hand.tricks[-1].plays]
        return "\n".join(f"{name:6}{' '.join(words)}".rstrip() for name, words in rows.items())

    def _knowledge(self, seat: Seat) -> Knowledge:
        return Knowledge(seat, self._held[seat], self._hand, SHARED, _NO_SCORE, hand_number=1)

    def _play(self, seat: Seat, card: Card) -> None:
        assert self._hand.trick
        trick = self._hand.trick.with_card(card)
        hand = self._hand.with_trick(trick)
        self._hand = hand.gather() if trick.complete else hand
        self._held[seat] = tuple([other for other in self._held[seat] if other is not card])

    def _play_to_an_agent(self) -> None:
        while self._hand.trick and (seat := self._hand.trick.to_play):
            if seat not in self._built_in:
                self.agent_selection = seat.value
                return
            self._play(seat, self._built_in[seat](self._knowledge(seat)))
        tricks = self._hand.tricks_won
        self.rewards = {agent: tricks[seat.team] for agent, seat in self._seats.items()}
        self.terminations = dict.fromkeys(self.agents, True)
        self._accumulate_rewards()


def _observation_space() -> spaces.Space[Any]:
    sizes = {"observation": SIZE, "action_mask": len(PACK)}
    return spaces.Dict({name: spaces.Box(0, 1, (size,), np.int8) for name, size in sizes.items()})


def _check_players(players: Mapping[str, str]) -> None:
    for seat, name in players.items():
        if seat not in SEATS:
            raise ValueError(f"{seat!r} is not one of {', '.join(SEATS)}.")
        if name not in BUILT_IN:
            raise ValueError(f"{name!r} is not one of {', '.join(BUILT_IN)}.")
    if len(players) == len(SEATS):
        raise ValueError("Leave at least one seat to an agent.")


def _legal_card(action: Any, knowledge: Knowledge) -> Card:
    try:
        number = index(action)
    except TypeError:
        number = -1
    if not 0 <= number < len(PACK):
        raise ValueError(f"An action is an integer from 0 to {len(PACK) - 1}, and not {action!r}.")
    card = PACK[number]
    if card in knowledge.legal_cards:
        return card
    if card in knowledge.held:
        led = str(knowledge.trick.led_suit)
        reason = Reason("must_follow_suit", suit=led, variant=led)
    else:
        reason = Reason("card_not_held", card=card.code)
    message = f"Action {number}, the {card.name}, is not in {knowledge.seat}'s action_mask."
    raise IllegalPlay(reason.code, f"{message} {reason.message}", dict(reason.params))
