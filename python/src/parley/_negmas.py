"""A NegMAS negotiator in a seat of Parley's.

The negotiator plays in a real ``SAOMechanism``, and so gets the states, traces and callbacks that it was
written for. The other seats there are stand-ins, which repeat what happened in Parley's game. When one is
asked for a move that is not yet known, it waits for Parley's next message.
"""

import inspect
import pathlib
import random
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import negmas
import numpy as np
from negmas import ResponseType, SAOMechanism, SAOResponse
from negmas.outcomes import make_issue
from negmas.preferences import LinearAdditiveUtilityFunction
from negmas.preferences.value_fun import TableFun
from negmas.sao import SAONegotiator

from ._agents import Host, digest, hosted
from ._bridge import Json

TOLERANCE = 1e-9


class _Interruption(BaseException):
    """Leaves the mechanism, which would catch any Exception and call the negotiator again."""


@dataclass
class Position:
    """A seat's view, as alternating offers."""

    scores: dict[str, dict[Any, float]]
    reservation: float
    order: list[str]
    you: str
    rounds: int
    # Each is a type and, for an offer, its deal.
    moves: list[tuple[str, Any]]
    is_bargaining: bool
    can_offer: bool = True
    can_accept: bool = True


def _multi_issue(view: Json) -> Position:
    scores = {
        issue["name"]: {option: view["scores"][issue["name"]][option] for option in issue["options"]}
        for issue in view["issues"]
    }
    moves = [(move["type"], move.get("deal")) for move in view["history"]]
    order, can_accept = view["order"], view["standing"] is not None
    return Position(
        scores, view["reservation"], order, view["you"], view["rounds"], moves, False, True, can_accept
    )


def _bargaining(view: Json) -> Position:
    """A side can move twice running here, so each of the seat's moves answers the standing proposal."""
    scores = {
        issue["name"]: {
            option: issue["weight"] * points
            for option, points in zip(issue["options"], issue["points"], strict=True)
        }
        for issue in view["valuation"]["issues"]
    }
    moves: list[tuple[str, Any]] = []

    def standing(before: int, round_: int) -> tuple[str, Any]:
        """Under simultaneous moves, a proposal of the same round was not to be seen."""
        seen = [
            move["terms"]
            for move in view["history"][:before]
            if (move["by"], move["type"]) == ("them", "offer")
            and (view["moves"] == "sequential" or move["round"] < round_)
        ]
        return ("offer", seen[-1]) if seen else ("noop", None)

    for place, move in enumerate(view["history"]):
        if move["by"] == "you":
            moves += [standing(place, move["round"]), (move["type"], move.get("terms"))]
    moves.append(standing(len(view["history"]), view["round"]))
    order = [view["otherRole"], view["role"]]
    if moves[0][0] != "offer":
        moves, order = moves[1:], order[::-1]
    allowed = (view["proposalsLeft"] > 0, view["theirs"] is not None)
    return Position(scores, view["batna"], order, view["role"], view["rounds"], moves, True, *allowed)


def _position(message: Json) -> Position:
    if message["task"] == "negotiate":
        return _multi_issue(message["view"])
    if message["task"] == "bargain" and message["view"]["limits"]["kind"] == "issues":
        return _bargaining(message["view"])
    sys.exit(
        "A NegMAS negotiator plays alternating offers over issues, and no vote, price, resources or cap."
    )


class Seat:
    def __init__(self, host: Host, position: Position, kind: type, arguments: Json) -> None:
        self._host, self._position = host, position
        self._is_awaited = True
        self._turn = 0
        # Negotiators expect utilities from 0 to 1.
        worst, best = (
            sum(end(options.values()) for options in position.scores.values()) for end in (min, max)
        )
        is_scaled = worst < -TOLERANCE or best > 1 + TOLERANCE
        self._worst, self._span = (worst, best - worst or 1) if is_scaled else (0, 1)
        issues = [make_issue(list(options), name) for name, options in position.scores.items()]
        values = [
            TableFun(
                {o: (score - is_scaled * min(options.values())) / self._span for o, score in options.items()}
            )
            for options in position.scores.values()
        ]
        self._ufun = LinearAdditiveUtilityFunction(
            values, [1.0] * len(values), issues=issues, reserved_value=self._reservation()
        )
        self._mechanism = SAOMechanism(issues=issues, n_steps=position.rounds)
        for name in position.order:
            if name == position.you:
                self._negotiator = self._seated(kind)(**arguments)
                self._mechanism.add(self._negotiator, ufun=self._ufun)
            else:
                self._mechanism.add(self._seated(SAONegotiator)(name=name))

    def _reservation(self) -> float:
        return float((self._position.reservation - self._worst) / self._span)

    def _seated(self, kind: Any) -> Any:
        def call(negotiator: Any, *arguments: Any, **named: Any) -> Any:
            return self._respond(negotiator, lambda: kind.__call__(negotiator, *arguments, **named))

        stand_in = {"propose": lambda *_, **__: None} if kind is SAONegotiator else {}
        return type(kind)(kind.__name__, (kind,), {"__call__": call, **stand_in})

    def _respond(self, mover: object, decide: Callable[[], Any]) -> Any:
        if not self._is_awaited and not self._await_move():
            raise _Interruption
        moves = self._position.moves
        if self._turn < len(moves):
            response = self._recorded(*moves[self._turn])
        elif mover is not self._negotiator or self._turn > len(moves):
            sys.exit("NegMAS and Parley disagree on whose turn it is.")
        else:
            # A BATNA decays from round to round.
            if self._ufun.reserved_value != self._reservation():
                self._ufun.reserved_value = self._reservation()
            response = decide()
            self._answer(self._move(response))
        self._turn += 1
        return response

    def _recorded(self, kind: str, deal: Any) -> Any:
        if kind == "offer":
            return SAOResponse(
                ResponseType.REJECT_OFFER, tuple(deal[issue] for issue in self._position.scores)
            )
        if kind == "accept":
            return SAOResponse(ResponseType.ACCEPT_OFFER, self._mechanism.state.current_offer)
        order, state = self._position.order, self._mechanism.state
        is_next = order[(self._turn + 1) % len(order)] == self._position.you
        # A negotiator that was shown its own offer would take it for the other side's, and accept it.
        if is_next and state.current_proposer == self._negotiator.id:
            state.current_offer = None
        return SAOResponse(ResponseType.NO_RESPONSE, None)

    def _move(self, response: Any) -> Json:
        position, kind = self._position, response.response
        if kind == ResponseType.ACCEPT_OFFER and position.can_accept:
            return {"type": "accept"}
        if kind == ResponseType.REJECT_OFFER and response.outcome is not None:
            deal = dict(zip(position.scores, response.outcome, strict=True))
            if not position.is_bargaining:
                return {"type": "offer", "deal": deal}
            return {"type": "offer", **deal} if position.can_offer else {"type": "noop"}
        if kind == ResponseType.WAIT or (kind == ResponseType.NO_RESPONSE and not position.is_bargaining):
            sys.exit(f"The negotiator answered {kind.name}, for which this game has no move.")
        if position.is_bargaining:
            return {"type": "noop" if kind == ResponseType.NO_RESPONSE else "reject"}
        return {"type": "walk"}

    def _answer(self, move: Json) -> None:
        self._host.reply(move=move)
        self._is_awaited = False

    def _await_move(self) -> bool:
        """False once the episode is over."""
        try:
            message = self._host.receive()
        except EOFError:
            sys.exit()
        self._is_awaited = message["type"] == "move"
        if self._is_awaited:
            self._position = _position(message)
        else:
            self._host.reply()
        return self._is_awaited

    def play(self) -> None:
        try:
            self._mechanism.run()
        except _Interruption:
            return
        if self._mechanism.state.has_error:
            sys.exit(f"The negotiator failed: {self._mechanism.state.error_details}")
        # In bargaining, a side that has given up is asked until the rounds run out.
        while self._is_awaited or self._await_move():
            if not self._position.is_bargaining:
                sys.exit("NegMAS has ended the negotiation, but Parley's rules go on.")
            self._answer({"type": "reject"})


def serve_negotiator(kind: type, /, *, version: str | None = None, **arguments: Any) -> None:
    """Plays the seats that Parley gives this program with a new ``kind(**arguments)`` for each.

    The version, which tells stored episodes from new ones, is by default a digest of the class's source file,
    its arguments, the script and NegMAS's version.
    """
    if version is None:
        source = pathlib.Path(inspect.getfile(kind)).read_bytes()
        given = re.sub(r" at 0x\w+", "", repr((kind.__name__, sorted(arguments.items()), negmas.__version__)))
        version = digest(source, given.encode())
    with hosted(version=version, families=["multi-issue", "bargaining"], separateSeats=True) as host:
        while True:
            message = host.receive()
            if message["type"] == "start":
                chance = f"{message['seed']} {message['repeat']}"
            if message["type"] != "move":
                host.reply()
                continue
            position = _position(message)
            random.seed(f"{chance} {position.you}")
            np.random.seed(random.getrandbits(32))
            Seat(host, position, kind, arguments).play()
