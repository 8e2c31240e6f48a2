"""Motion along a jump in a force, such as that of a block which dry friction holds at rest.

Friction of the form −sign(v) pushes a body back towards v = 0 from either side. No step is short
enough to follow that: the body shakes to and fro for ever. The true motion stays on the jump, with
whichever mix of the two sides' accelerations keeps it there (Filippov's sliding mode).

That mix is the acceleration `a` that solves a = f(v + lead·a), where `lead` is a short time. A
force is a black box, so the equation is solved by a search that uses only the sign of each
residual: a move is halved when it changes direction and grows a little when it does not (Rprop).
A body that was held at rest in the last search most likely still is, so its search starts there.
"""

import math

from .compiler import Floats, Ints, inner
from .force_hooks import call_hooks, stage_in
from .table import AXES

# Layers of the working memory, each of shape (n, AXES).
(
    WITHOUT_FORCES,  # the acceleration before the added forces
    JUMP,  # the size of the jump on which a body slid in this step, or 0
    _VELOCITY,  # the stage's true velocity
    _PLAIN,  # the acceleration at that velocity
    _GUESS,
    _MOVE,  # the last change of the guess
    _RESULT,  # the acceleration that the last guess led to
    _WAS_HELD,  # 1 where the last search held the velocity at 0
    SLIDING_LAYERS,
) = range(9)

TOLERANCE = 1e-13  # the search ends when moves are this share of the acceleration
MAX_ROUNDS = 400


@inner(deferred=True)
def find_sliding_accelerations(
    hooks: Ints, forces: int, buffer: Floats, memory: Floats, time: float, lead: float
) -> bool:
    """Correct the accelerations in the stage buffer, for the bodies that are caught on a jump.

    The first `forces` hooks have just been called on the buffer. Returns False if one fails.
    """
    count = memory.shape[1]
    stage = stage_in(buffer, time, count, 0, 0)
    velocity, acceleration = stage.velocity, stage.acceleration
    for i in range(count):
        for axis in range(AXES):
            memory[_VELOCITY, i, axis] = velocity[i, axis]
            memory[_PLAIN, i, axis] = memory[_GUESS, i, axis] = acceleration[i, axis]
            memory[_MOVE, i, axis] = 0.0

    repeatable = True
    for turn in range(MAX_ROUNDS):
        # The first round repeats the true state. A random force then shows itself, and is left be.
        for i in range(count):
            for axis in range(AXES):
                ahead = lead * memory[_GUESS, i, axis] if turn else 0.0
                velocity[i, axis] = memory[_VELOCITY, i, axis] + ahead
                acceleration[i, axis] = memory[WITHOUT_FORCES, i, axis]
        if not call_hooks(hooks, 0, forces, time, buffer, count):
            return False
        moved = _improve_guesses(acceleration, memory)
        repeatable = turn > 0 or not moved
        if not repeatable or (turn > 0 and not moved):
            break
        if turn == 0:
            _guess_still_held(memory, lead)

    # One more call, half as far ahead, tells a jump from a force that is only steep.
    for i in range(count):
        for axis in range(AXES):
            memory[_RESULT, i, axis] = acceleration[i, axis]
            velocity[i, axis] = memory[_VELOCITY, i, axis] + 0.5 * lead * memory[_GUESS, i, axis]
            acceleration[i, axis] = memory[WITHOUT_FORCES, i, axis]
    if repeatable and not call_hooks(hooks, 0, forces, time, buffer, count):
        return False

    for i in range(count):
        # A smooth force leaves no residual. On a jump, the guess lies between the two sides.
        residual = _distance(memory[_RESULT], memory[_GUESS], i)
        scale = _scale(memory[_RESULT], memory, i)
        slides = repeatable and (residual > 1e-6 * scale or _jumps(acceleration, memory, i, scale))
        for axis in range(AXES):
            velocity[i, axis] = memory[_VELOCITY, i, axis]
            acceleration[i, axis] = memory[_GUESS if slides else _PLAIN, i, axis]
            memory[_WAS_HELD, i, axis] = 0.0
            if slides:
                # Most jumps lie at a velocity of exactly 0. There, leave no error to creep by.
                stopping = -velocity[i, axis] / lead
                if abs(acceleration[i, axis] - stopping) < 100 * TOLERANCE * scale:
                    acceleration[i, axis], memory[_WAS_HELD, i, axis] = stopping, 1.0
                memory[JUMP, i, axis] = max(memory[JUMP, i, axis], scale)
    return True


@inner()
def _guess_still_held(memory: Floats, lead: float) -> None:
    """Start from the acceleration that stops the body, with the smallest moves that count."""
    for i in range(memory.shape[1]):
        for axis in range(AXES):
            if memory[_WAS_HELD, i, axis]:
                memory[_GUESS, i, axis] = -memory[_VELOCITY, i, axis] / lead
                memory[_MOVE, i, axis] = 4 * TOLERANCE * _scale(memory[_PLAIN], memory, i)


@inner()
def _improve_guesses(acceleration: Floats, memory: Floats) -> bool:
    """Move each guess towards the acceleration that it led to. Returns whether any moved."""
    moved = False
    for i in range(memory.shape[1]):
        least = TOLERANCE * _scale(acceleration, memory, i)
        for axis in range(AXES):
            residual, last = acceleration[i, axis] - memory[_GUESS, i, axis], memory[_MOVE, i, axis]
            size = abs(residual)
            if last:
                size = min(size, abs(last) * (1.2 if (residual > 0) == (last > 0) else 0.5))
            if size > least:
                memory[_MOVE, i, axis] = math.copysign(size, residual)
                memory[_GUESS, i, axis] += memory[_MOVE, i, axis]
                moved = True
    return moved


@inner()
def _scale(acceleration: Floats, memory: Floats, i: int) -> float:
    """The size of the accelerations that act on body i."""
    total = 0.0
    for axis in range(AXES):
        total += abs(acceleration[i, axis]) + abs(memory[_PLAIN, i, axis])
        total += abs(memory[WITHOUT_FORCES, i, axis])
    return total


@inner()
def _jumps(halfway: Floats, memory: Floats, i: int, scale: float) -> bool:
    """For a guess that landed exactly on the jump, where a force such as sign(0) has a value."""
    plain, guess = memory[_PLAIN], memory[_GUESS]
    difference = _distance(plain, guess, i)
    to_a_side = min(_distance(halfway, plain, i), _distance(halfway, guess, i))
    return difference > 0.25 * scale and to_a_side < 0.1 * difference


@inner()
def _distance(first: Floats, second: Floats, i: int) -> float:
    total = 0.0
    for axis in range(AXES):
        total += abs(first[i, axis] - second[i, axis])
    return total
