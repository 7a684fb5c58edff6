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


def describe(subject: Json, ob: Any, old: Pose, new: Pose, cause: Cause) -> Change | None:
    if not all(math.isfinite(n) for pose in (old, new) for values in pose.values() for n in values):
        return Change("object.transform", subject, unsupported="its transform has a value that is not a number")
    before, after = state(old), state(new)
    if not (parts := [part for part in after if before.get(part, after[part]) != after[part]]):
        return None
    change = Change("object.transform", subject, {"object": ob.name}, before, after)
    assert change.arguments
    operator = cause.operator(*TRANSFORM)
    if operator and "pose" not in cause.typed and ("scale" not in parts or all(old["scale"])):
        amounts = {part: difference(part, old[part], new[part]) for part in parts}
        change.arguments |= amounts | {"relative": True}
        change.deduced = [part for part in parts if not given(operator, part, amounts[part])]
        change.check = outcome(obeyed(operator, ob, old, pose_of(evaluated(ob))))
    else:
        change.arguments |= {part: after[part] for part in parts}
        change.deduced = [] if "pose" in cause.typed and not cause.undone and not operator else parts
        found = pose_of(evaluated(ob))
        change.check = outcome(all(near(found[part], after[part]) for part in parts))
    if cause.interrupted:
        change.unsupported = "no finished action accounts for this transform; a drag may have been under way when the recording ended"
    elif any(abs(n) > LIMITS[part] for part in parts for n in change.arguments[part]):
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
        return near(sorted(map(abs, amounts)), [0, 0, abs(math.degrees(operator.value[0]))])
    return near(amounts, operator.value)


def obeyed(operator: Operator, ob: Any, old: Pose, new: Pose) -> bool:
    """Reports whether the object did what the operator was told. A lock, or proportional editing, makes it do something else."""
    if TRANSFORM[operator.name] not in old:
        return False
    space = (ob.matrix_world @ ob.matrix_basis.inverted_safe()).to_3x3() if ob.parent else Matrix.Identity(3)
    if operator.name == "transform.translate":
        moved = space @ (Vector(new["location"]) - Vector(old["location"]))
        return near([moved.length], [Vector(operator.value).length]) if operator.local else near(moved[:], operator.value)
    if operator.name == "transform.resize":
        return all(old["scale"]) and near(sorted(difference("scale", old["scale"], new["scale"])), sorted(operator.value))
    start, end = (space.to_quaternion() @ Euler([*map(math.radians, pose["rotation"])]).to_quaternion() for pose in (old, new))
    turned = end @ start.inverted()
    asked = Quaternion(turned.axis if operator.local else operator.axis, operator.value[0])
    # Which way a positive angle turns depends on Blender's version, and on the side from which the axis is seen.
    return any(near([n * sign for n in turned[:]], way[:]) for way in (asked, asked.inverted()) for sign in (1, -1))
