"""Play hands with no server: deal one, replay a logged one, or guess at one from a seat view.

    state = deal(random.Random())
    while not state.done:
        state = state.play(my_bot(state.view(state.to_play)))
    print(state.tricks)

`__all__` is all of this package that is public.
"""

from whist_api.sim.deals import deal, replay
from whist_api.sim.sampling import sample
from whist_api.sim.state import IllegalPlay, State

__all__ = ["IllegalPlay", "State", "deal", "replay", "sample"]
