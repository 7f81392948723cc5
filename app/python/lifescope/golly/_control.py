"""Rules, running and the count of generations."""

from __future__ import annotations

from .. import _core
from .._errors import Error, InvalidInputError, warn_of
from .._jobs import finish
from .._rule import bare
from .._scripting.layers import ALGORITHMS
from .._scripting.session import session
from ._calls import change, command, number_from, text_of

_GREATEST_BASE = 2_000_000_000
_MOST_BITS_IN_STEP = 4096


def _run(generations: int) -> None:
    contents = session.contents
    cells = contents.cells
    if generations > 0 and not cells.is_empty():
        if cells is contents.start:
            session.layer.at_start = session.layer.view, contents.algorithm, contents.base, contents.exponent
        contents.arrive(finish(_core.advance(cells, generations)))
        if session.options.get("autofit"):
            session.fit(contents.bounds)


@change
def run(generations: int, /) -> None:
    """Runs the pattern. An empty one does not age."""
    _run(generations)


@change
def step() -> None:
    """Runs it by the base to the power of the step."""
    _run(session.contents.step)


def _set_step(base: int, exponent: int) -> None:
    contents = session.contents
    contents.base, contents.exponent = base, min(exponent, _MOST_BITS_IN_STEP // (base - 1).bit_length())


@change
def setstep(exponent: int, /) -> None:
    """Sets the exponent of a step. A negative one counts as 0."""
    _set_step(session.contents.base, exponent)


@command
def getstep() -> int:
    """The exponent of a step."""
    return session.contents.exponent


@change
def setbase(base: int, /) -> None:
    """Sets the base of a step."""
    _set_step(min(max(base, 2), _GREATEST_BASE), session.contents.exponent)


@command
def getbase() -> int:
    """The base of a step."""
    return session.contents.base


@change
def reset() -> None:
    """Goes back to the first generation, with the rule, the step and the view that it had."""
    contents, layer = session.contents, session.layer
    if contents.cells is not contents.start:
        contents.edit(contents.start)
        if layer.at_start:
            view, contents.algorithm, contents.base, contents.exponent = layer.at_start
            layer.look(view)


@change
def setgen(generation: str, /) -> None:
    """Sets the count of generations, or with a sign changes it by so many."""
    contents, number = session.contents, number_from(generation)
    present = contents.cells.generation()
    if generation.lstrip().startswith(("+", "-")):
        number = max(present + number, 0)
    if (number - present) % contents.rule.phases() and not contents.cells.is_empty():
        raise Error("under this rule, the generation must stay odd or stay even")
    if number != present:
        contents.edit(contents.cells.with_generation(number))


@command
def getgen(separator: object = "\0", /) -> str:
    """The generation."""
    return text_of(session.contents.settled.generation(), separator)


def with_states_of(cells: _core.Snapshot, rule: _core.Rule) -> _core.Snapshot:
    """Under that rule, with each state that it lacks lowered to its highest."""
    plain, highest = bare(cells), rule.states() - 1
    if highest + 1 < cells.rule().states() and (bounds := cells.bounds()):
        lowered = finish(_core.intersection(finish(_core.fill(plain, bounds, highest)), plain))
        for state in range(1, highest):
            lowered = finish(_core.union(lowered, finish(_core.cells_in_state(plain, state))))
        plain = lowered
    return plain.with_rule(rule).with_generation(cells.generation())


def _rule_named(notation: str) -> _core.Rule:
    try:
        rule = finish(_core.parse_rule(notation or "B3/S23", session.folders.get("rules", ".")))
    except InvalidInputError:
        if notation in session.rules:
            return session.rules[notation]
        raise
    warn_of(rule.warnings(), frames_inside=3)
    return rule


@change
def setrule(notation: str, /) -> None:
    """Changes the rule. As in Golly, a state that it lacks becomes its highest, and cells off its grid are lost."""
    contents = session.contents
    if contents.algorithm == "RuleLoader":
        session.rules[contents.rule.notation()] = contents.rule
    rule = _rule_named(notation)
    if not rule.is_identical(contents.rule):
        contents.edit(with_states_of(contents.within_grid(contents.cells, rule), rule))
        contents.selection = contents.selection and contents.clipped(contents.selection)


@command
def getrule() -> str:
    """The rule, in its usual spelling."""
    return session.contents.rule.notation()


@command
def numstates() -> int:
    """How many states the rule has."""
    return session.contents.states


@command
def getwidth() -> int:
    """The width of the grid, or 0 if it has no end."""
    return session.contents.width


@command
def getheight() -> int:
    """The height of the grid, or 0 if it has no end."""
    return session.contents.height


@command
def setalgo(name: str, /) -> None:
    """It sets only the step, since Lifescope chooses how to run a pattern."""
    name = "RuleLoader" if name in ("RuleTable", "RuleTree") else name
    if name not in ALGORITHMS:
        raise Error(f"there is no algorithm {name!r}; they are {', '.join(ALGORITHMS)}")
    if name != session.contents.algorithm:
        session.contents.choose_algorithm(name)


@command
def getalgo(place: int | None = None, /) -> str:
    """The algorithm that Golly would be using, or the one at that place in its list."""
    if place is None:
        return session.contents.algorithm
    if not 0 <= place < len(ALGORITHMS):
        raise Error(f"there is no algorithm {place}")
    return list(ALGORITHMS)[place]


@command
def numalgos() -> int:
    """How many algorithms Golly has."""
    return len(ALGORITHMS)
