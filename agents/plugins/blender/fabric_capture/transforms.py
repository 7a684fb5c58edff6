"""A change of pose, as the arguments of object.transform."""

import math
from collections.abc import Sequence
from typing import Any

import bpy
from mathutils import Euler, Matrix, Quaternion, Vector

from .change import Cause, Change, outcome
from .channel import Json
from .operators import TRANSFORM, Operator
from .snapshot import Pose, pose_of

# The contract's.
LIMITS = {"location": 1e6, "rotation": 36000, "scale": 1e6}
# Single precision has seven digits. Angles lose two more on their way through a matrix.
DIGITS = {"location": 6, "rotation": 3, "scale": 6}
TOLERANCE = 1e-3


def tidy(part: str, values: Sequence[float], among: Sequence[float] = ()) -> list[float]:
    """Drops the digits that are noise in numbers as large as these, and the sign of a zero."""
    largest = max(1, *map(abs, values), *map(abs, among))
    digits = DIGITS[part] if part == "rotation" else DIGITS[part] - math.ceil(math.log10(largest))
    return [round(value, digits) + 0.0 for value in values]


def state(pose: Pose) -> Json:
    return {part: tidy(part, values) for part, values in pose.items()}


def near(these: Sequence[float], those: Sequence[float]) -> bool:
    return all(math.isclose(a, b, rel_tol=TOLERANCE, abs_tol=TOLERANCE) for a, b in zip(these, those, strict=True))


def difference(part: str, old: Sequence[float], new: Sequence[float]) -> list[float]:
    if part == "scale":
        return tidy(part, [b / a for a, b in zip(old, new, strict=True)])
    return tidy(part, [b - a for a, b in zip(old, new, strict=True)], [*old, *new])


def turn(old: Sequence[float], new: Sequence[float]) -> list[float]:
    """Returns the rotation about the parent's axes that leads from one to the other."""
    start, end = (Euler([*map(math.radians, angles)]).to_quaternion() for angles in (old, new))
    return tidy("rotation", [*map(math.degrees, (end @ start.inverted()).to_euler()[:])])


def describe(subject: Json, ob: Any, old: Pose, new: Pose, cause: Cause, placed: bool) -> Change | None:
    """With `placed`, an earlier step gave the object values that are not relative."""
    if not all(math.isfinite(n) for pose in (old, new) for values in pose.values() for n in values):
        return Change("object.transform", subject, unsupported="its transform has a value that is not a number")
    before, after = state(old), state(new)
    if not (parts := [part for part in after if before.get(part, after[part]) != after[part]]):
        return None
    change = Change("object.transform", subject, {"object": ob.name}, before, after)
    assert change.arguments
    operator, typed = cause.operator(*TRANSFORM), "pose" in cause.typed
    # Undoing a move by so much is another move by so much, so that the two cancel out in any file.
    by_amount = not placed if cause.undone else bool(operator) and not typed
    found = pose_of(evaluated(ob))
    change.check = outcome(all(near(found[part], after[part]) for part in parts))
    change.deduced = [] if typed and not cause.undone and not operator else parts
    if by_amount and ("scale" not in parts or all(old["scale"])):
        amounts = {part: difference(part, old[part], new[part]) for part in parts}
        # To add Euler angles means the same on any object only about the last axis or, for its own axes, the first.
        fixed = (1, 2) if operator and operator.local else (0, 1)
        if turns := any(amounts.get("rotation", [0, 0, 0])[axis] for axis in fixed):
            amounts["rotation"] = turn(old["rotation"], new["rotation"])
        if operator:
            change.deduced = [part for part in parts if not given(operator, part, amounts[part]) or (turns and operator.local)]
            change.check = outcome(obeyed(operator, ob, old, found))
        named = {part: "turn" if turns and part == "rotation" else part for part in parts}
        change.arguments |= {named[part]: amounts[part] for part in parts} | {"relative": True}
        change.deduced = [named[part] for part in change.deduced]
    else:
        change.arguments |= {part: after[part] for part in parts}
    if cause.interrupted:
        change.unsupported = "no finished action accounts for this transform; a drag may have been under way when the recording ended"
    elif any(abs(n) > LIMITS[part] for part in parts for n in change.arguments.get(part, ())):
        change.unsupported = "its transform is beyond what blender.object.transform takes"
    return change


def evaluated(ob: Any) -> Any:
    """Returns the copy that Blender shows."""
    assert bpy.context.view_layer
    graph = bpy.context.view_layer.depsgraph
    return ob.evaluated_get(graph) if graph else ob


def given(operator: Operator, part: str, amounts: list[float]) -> bool:
    """Reports whether these are the operator's own numbers."""
    if TRANSFORM[operator.name] != part:
        return False
    if part == "rotation":
        return near(sorted(map(abs, amounts)), sorted(abs(math.degrees(angle)) for angle in operator.value))
    return near(amounts, operator.axes @ Vector(operator.value) if part == "location" else operator.value)


def obeyed(operator: Operator, ob: Any, old: Pose, new: Pose) -> bool:
    """Reports whether the object did what the operator was told. A lock, or proportional editing, makes it do something else."""
    if (part := TRANSFORM[operator.name]) not in old:
        return False
    value = Vector(operator.value)
    space = (ob.matrix_world @ ob.matrix_basis.inverted_safe()).to_3x3() if ob.parent else Matrix.Identity(3)
    if part == "location":
        moved = space @ (Vector(new[part]) - Vector(old[part]))
        return near([moved.length], [value.length]) if operator.local else near(moved[:], operator.axes @ value)
    start, end = (space.to_quaternion() @ Euler([*map(math.radians, pose["rotation"])]).to_quaternion() for pose in (old, new))
    if part == "scale":
        factors = [abs(b / a) if a else 1 for a, b in zip(old[part], new[part], strict=True)]
        # An object cannot be sheared. Each of its axes gets the length that it would have had.
        stretch = Matrix.Diagonal(value) @ (Matrix.Identity(3) if operator.local else operator.axes.transposed() @ start.to_matrix())
        return near(factors, [column.length for column in stretch.col])
    turned = end @ start.inverted()
    asked = Quaternion(turned.axis if operator.local else operator.axes @ value, value.length)
    # Which way a positive angle turns depends on Blender's version, and on the side from which the axis is seen.
    return any(near([n * sign for n in turned[:]], way[:]) for way in (asked, asked.inverted()) for sign in (1, -1))
