"""The tables that Earth mode's kernels share.

Every kernel takes the *plan*: one record that holds the numbers of the step, and the address of
each table. So a function that pymunk calls back reaches all of them through a single pointer.
Times count from the start of the open step, unless they are said to be on the clock.
"""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba import types

from ..compiler import native

Record = Any
"""One element of a table."""
Table = Any
"""An array of one of the record types below."""

BALL, POLYGON, EDGE, DRAIN, NOTHING = range(5)
"""The kinds of item. The bodies come first, in the order of their rows. Then comes one item of the
kind NOTHING, which stands for the whole ground in pymunk's contacts, then the edges and drains."""
FREE, HELD, ASLEEP, FIXED = range(4)
"""The states of an item; see the package's docstring."""
LOOSE, TETHERED, ON_ROD, RIGID = range(4)
"""How a body is jointed: not at all, by ropes and springs, by one rod, or more firmly."""
ROD, ROPE, SPRING, PIVOT = range(4)
"""The kinds of link. A hinge and a weld are both pivots, with further constraints."""
REPLAN, RECHECK, IMPACT, HAND_OVER, CUT, DRAINED = range(6)
"""The kinds of event; see `loop`."""
FORCES, SOLVE, PLAN_PATHS, PREDICT, RUN = range(5)
"""What the loop does next."""

SKIN = 1e-5  # bodies touch within this share of their size: far above rounding, and never seen
MARGIN = 0.004  # a contact that bears a load lasts up to this gap. pymunk's shapes include it.
SLOP = 0.005  # an overlap of this share of the size may stay, which makes a contact last
DENT = 0.03  # a ball never lies deeper in anything fixed than this share of its radius
ENDLESS = 1e300  # half the length of a wall


def _record(floats: str, ints: str = "", flags: str = "") -> np.dtype[Any]:
    kinds = (floats, np.float64), (ints, np.int64), (flags, np.bool_)
    return np.dtype([(name, kind) for names, kind in kinds for name in names.split()], align=True)


# What a free ball needs in every step comes first, so that a large gas reads little memory.
_OFTEN = _record(
    "x y vx vy ax ay since"  # the path is a parabola, with this state at the time `since`
    " reach"  # the radius of a circle about the centre that encloses it
    " until"  # when the parabola ends
    " angle rate spin_up"  # the last is a free ball's angular acceleration
    " pad"  # the outline is thickened by this: a ball's radius, or half of a ramp's thickness
    " size"  # by which an overlap is judged: a ball's radius, or half of a plank's thickness
    " lift drag magnus"  # the coefficients of a `Fluid`
    " rest_x rest_y"  # the acceleration that it would have at rest, and without contacts
    " push_x push_y"  # the added forces over its mass, in the middle of the coming window
    " kick_x kick_y"  # the same at the end of the step
    " kicked"  # the velocity of a held body includes its forces up to this time
    " streak last_hit"  # a count of its quick impacts in this step, and the time of the last
    " travel"  # how far it has moved since the last look for sleepers
    " dent",  # how deep it lies in anything fixed
    "state kind jointed loads",  # the last is how many contacts pressed on it in the last solve
    "struck"  # it took an impact in this step
    " passive"  # it predicts no events in this window, but others may meet it
    " moved"  # pymunk's copy of its state is out of date
    " listed"  # it has been added to pymunk's space
    " piled"  # it is part of a pile that has come to rest
    " weightless"  # a sensor without mass, which keeps its velocity
    " wet",
)
_SELDOM = _record(
    "smooth_x smooth_y smooth_rate"  # the part of a held body's acceleration that is no jolt
    " mass inverse_mass inverse_moment bounce friction"
    " margin"  # by which pymunk's shape is too large
    " gain_x gain_y gain_rate"  # what the forces alone add in this kick
    " last_x last_y last_rate"  # its whole acceleration in the last kick
    " axis_x axis_y"  # the direction of its rod
    " load"  # the sum of the normal impulses on it
    " support_x support_y support_level"  # the fixed plane that bears most of it
    " support_load support_gap",
    "serial"
    " first_corner corners edges"  # its part of the table of corners
    " first_joined last_joined"  # its part of the table of the bodies that it passes through
    " layer passes"  # the masks of a `CollisionFilter`
    " touches"  # the number of its contacts in the last solve
    " body shape brake"  # pymunk's objects; a brake is the rolling resistance
    " supported",  # the one of its shapes that lies on the supporting plane
)
ITEM = np.dtype([field for field in _OFTEN.descr + _SELDOM.descr if field[0]], align=True)

CORNER = _record("x y middle_x middle_y along_x along_y half_length")
"""A corner in its item's own frame, and the edge that starts there. `along` is a unit vector."""

LINK = _record(
    "first_x first_y second_x second_y"  # the anchors, each in its body's own frame
    " length stiffness damping torque breaks_at"
    " kicked"  # as for an item
    " force x y",  # what it bore in the last solve, and where it is
    "key kind first second constraint motor",
    "broken",
)

BOX = _record(
    "left right low high",  # around the item's path
    "entry_version"  # entries of other versions are out of date; 0 if it has none
    " seen"  # the last search that found it
    " first_column last_column first_row last_row"  # the cells that it is entered in
    " version"  # of its path
    " event partner partner_version",  # its next event
)
ENTRY = np.dtype([("next", np.int32), ("item", np.int32), ("version", np.int32)])
NODE = _record("time", "item")
INDEX = _record("", "value")
CONTACT = _record("old_load gap", "first second arbiter")
"""One of pymunk's contacts, with the normal impulse that its solve started from."""
ISLAND = _record("fastest total", "members leader", "strict enclosed")
"""The totals stand at the leader. An island with joints is strict; one in a pile is enclosed."""
REPORT = _record("speed x size", "first second", "splash")
"""An impact or a splash that is yet to be announced. Bodies are named by their serials."""

TABLES = "items corners links joined boxes entries cells found nodes contacts islands reports"
CHIPMUNK_FUNCTIONS = (
    "cpSpaceStep cpSpaceSetIterations cpSpaceAddBody cpSpaceAddShape cpSpaceAddConstraint"
    " cpBodyUpdatePosition cpBodyActivate cpBodyIsSleeping"
    " cpBodySleepWithGroup cpBodyGetUserData cpBodySetUserData"
    " cpConstraintGetImpulse cpConstraintSetMaxForce cpConstraintSetMaxBias"
    " cpSlideJointSetMax"
    " cpDampedSpringSetRestLength cpDampedSpringSetStiffness cpDampedSpringSetDamping"
    " pmSpaceBodyGetIteratorFuncBatched pmSpaceBodySetIteratorFuncBatched"
)

PLAN = _record(
    "gravity density surface wind_x wind_y rolling_resistance"
    " step"  # the usual length of a step
    " window"  # the added forces hold for this long; infinite if there are none
    " halvings"  # how much they have lately shortened the window
    " origin"  # the level's starting time, from which the clock counts
    " began"  # the start of the open step, on the clock
    " now"  # the time of the last event
    " end"  # of the open step. An impact that is left to pymunk brings it forward.
    " limit"  # the paths are planned up to here: the end of the step, or of the window
    " per_cell"  # 1 over the width of the grid's cells
    " cut_credit"  # for steps that end early
    " report_credit"  # for impacts that are announced at their own instant
    " next_report last_review"  # on the clock
    " deepest"  # overlap of the last solve, as a share of the size
    " next_end"  # of the step after this one
    " stiffness"  # about how many iterations the joints need, to converge
    " lightest total_mass",  # of the bodies that pymunk is solving
    "phase bodies item_count link_count"
    " awake"  # how many bodies are free or held
    " sensors"  # how many of those are sensors, which must not change what the others may do
    " buried"  # how many of those creep along inside a pile
    " cell_mask entry_count entry_room searches leaves"
    " contact_count contact_room report_count report_room"
    " bounce_iterations"  # those of the solver, if it turns out that a polygon bounces in this step
    " drained"  # the row of the body that has just entered a drain
    " work"  # done since the loop was called, in units of about 0.1 microseconds
    f" space buffer {TABLES} {CHIPMUNK_FUNCTIONS}",
    "solid"  # whether bodies collide at all
    " draining"  # whether there are drains
    " sleepy"  # whether they may sleep
    " sliding"  # a body is caught on a jump in an added force
    " announcing"  # the reports are due as soon as this instant is over
    " calm"  # the last solve converged, and nothing has been disturbed since
    " hard"  # the next solve is worth many iterations
    " woken"  # a sleeper was woken, and with it perhaps others
    " broken",  # a link broke
)


def record_at(dtype: np.dtype[Any]) -> Callable[[int], Record]:
    """Make a function for kernels that gives the record at an address."""
    kind = numba.from_dtype(dtype)

    @native
    def at(_context: Any, _address: Any) -> Any:
        def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
            return builder.inttoptr(args[0], context.get_value_type(kind))

        return kind(types.int64), generate

    return at


def _element_of(table: str, dtype: np.dtype[Any]) -> Callable[[Record, int], Record]:
    """Make a function for kernels that gives an element of one of the plan's tables."""
    fields: Any = PLAN.fields
    kind, offset = numba.from_dtype(dtype), fields[table][1]
    whole, pointer = ir.IntType(64), ir.IntType(8).as_pointer()

    @native
    def element(_context: Any, plan: Any, _index: Any) -> Any:
        def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
            field = builder.gep(builder.bitcast(args[0], pointer), [whole(offset)])
            first = builder.load(builder.bitcast(field, pointer.as_pointer()))
            place = builder.gep(first, [builder.mul(args[1], whole(dtype.itemsize))])
            return builder.bitcast(place, context.get_value_type(kind))

        return kind(plan, types.int64), generate

    return element


plan_at = record_at(PLAN)
item = _element_of("items", ITEM)
corner = _element_of("corners", CORNER)
link = _element_of("links", LINK)
joined = _element_of("joined", INDEX)
box = _element_of("boxes", BOX)
entry = _element_of("entries", ENTRY)
cell = _element_of("cells", INDEX)
found = _element_of("found", INDEX)
node = _element_of("nodes", NODE)
contact = _element_of("contacts", CONTACT)
island = _element_of("islands", ISLAND)
report = _element_of("reports", REPORT)
