"""The operators that have finished. Only their names and a few numbers are read: other arguments hold text, or places on the screen."""

from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Any

import bpy
from mathutils import Matrix

# These change what is seen or chosen, and not what is made.
HARMLESS = (
    *("*select*", "view3d.*", "view2d.*", "screen.*", "wm.*", "ui.*", "ed.*", "file.*", "outliner.*", "text.*", "console.*", "info.*"),
    *("anim.change_frame", "object.mode_set", "*mode_toggle", "mesh.hide", "mesh.reveal", "*.view_*", "*export*", "*import*"),
)
ADD = ("*.primitive_*_add", "object.add", "object.empty_add", "object.light_add", "object.camera_add")
DUPLICATE = ("object.duplicate", "object.duplicate_move", "object.duplicate_move_linked")
# Each with the part of a pose that it sets.
TRANSFORM = {"transform.translate": "location", "transform.rotate": "rotation", "transform.resize": "scale"}
# In Object Mode, whatever these change is in a snapshot.
UNDERSTOOD = (
    *ADD,
    *DUPLICATE,
    *("transform.*", "object.delete", "object.*_clear", "object.parent_*set", "object.modifier_add", "node.*"),
    *("material.new", "object.material_slot_add", "object.drop_named_material", "image.open"),
)


@dataclass(frozen=True)
class Operator:
    name: str
    # What a transform was asked to do, along its own axes: three distances, three angles in radians, or three factors.
    value: tuple[float, ...] = ()
    axes: Any = None
    # Whether each object went by its own axes, so that only the amount is common to all.
    local: bool = False

    def fits(self, *patterns: str) -> bool:
        return any(fnmatchcase(self.name, pattern) for pattern in patterns)


def describe(operator: bpy.types.Operator) -> Operator:
    name = operator.bl_idname.replace("_OT_", ".").lower()
    if name not in TRANSFORM:
        return Operator(name)
    given: Any = operator.properties
    axes = given.orient_matrix.copy() if given.orient_matrix.determinant() else Matrix.Identity(3)
    value = tuple(given.value * (axis == given.orient_axis) for axis in "XYZ") if name == "transform.rotate" else given.value[:]
    return Operator(name, value, axes, given.orient_type not in ("GLOBAL", "VIEW", "CURSOR"))


def manager() -> bpy.types.WindowManager:
    assert bpy.context.window_manager
    return bpy.context.window_manager


class History:
    """Follows Blender's list, which has the last few operators that finished, and none that was cancelled."""

    def __init__(self) -> None:
        self.known: set[tuple[int, str]] = set()
        self.take()

    def take(self) -> list[Operator]:
        listed = {(operator.as_pointer(), operator.bl_idname): operator for operator in manager().operators}
        known, self.known = self.known, set(listed)
        return [describe(operator) for key, operator in listed.items() if key not in known]


def field_in_use() -> bool:
    """Reports whether a property's field is being dragged, or may be about to. Blender announces each step of a drag, and not its end."""
    context: Any = bpy.context
    reset: Any = bpy.ops.ui.reset_default_button  # which is possible just then
    for window in manager().windows:
        for area in window.screen.areas:
            for region in area.regions:
                with context.temp_override(window=window, area=area, region=region):
                    if reset.poll():
                        return True
    return False
