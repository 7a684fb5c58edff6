"""The verbs on objects. Each change returns what it reads from the scene afterwards."""

import math
from collections.abc import Iterable

import bpy
from mathutils import Euler, Quaternion

from . import assets, context, materials, names, scripts
from .wire import PAGE, Json, Refusal, quote


def find(name: str) -> bpy.types.Object:
    return names.find(context.scene().objects, "object", name, "blender.scene.inspect")


def rounded(values: Iterable[float]) -> list[float]:
    """Drops the noise of single precision, and the sign of a zero."""
    return [round(float(f"{value:.7g}"), 6) + 0.0 for value in values]


def rotation_of(ob: bpy.types.Object) -> Euler:
    if ob.rotation_mode == "XYZ":
        return ob.rotation_euler.copy()
    if ob.rotation_mode == "QUATERNION":
        return ob.rotation_quaternion.normalized().to_euler("XYZ")
    if ob.rotation_mode == "AXIS_ANGLE":
        angle, *axis = ob.rotation_axis_angle
        return Quaternion(axis, angle).to_euler("XYZ")
    return ob.rotation_euler.to_quaternion().to_euler("XYZ")


def rotate(ob: bpy.types.Object, to: Euler) -> None:
    """Keeps the object's rotation mode, which its animation depends on."""
    if ob.rotation_mode == "XYZ":
        ob.rotation_euler = to
    elif ob.rotation_mode == "QUATERNION":
        ob.rotation_quaternion = to.to_quaternion()
    elif ob.rotation_mode == "AXIS_ANGLE":
        axis, angle = to.to_quaternion().to_axis_angle()
        ob.rotation_axis_angle = (angle, *axis[:])
    else:
        ob.rotation_euler = to.to_quaternion().to_euler(ob.rotation_mode)


def triangles(ob: bpy.types.Object) -> int:
    return len(ob.data.loops) - 2 * len(ob.data.polygons) if isinstance(ob.data, bpy.types.Mesh) else 0


def describe(ob: bpy.types.Object) -> Json:
    return {
        "name": ob.name,
        "type": ob.type.lower(),
        "parent": ob.parent.name if ob.parent else "",
        "location": rounded(ob.location[:]),
        "rotation": rounded(round(math.degrees(angle), 3) for angle in rotation_of(ob)[:]),
        "scale": rounded(ob.scale[:]),
        "size": rounded(ob.dimensions[:]),
        "visible": ob.visible_get(),
        "linked": ob.library is not None,
        "triangles": triangles(ob),
        "materials": [slot.material.name if slot.material else "" for slot in ob.material_slots],
    }


def inspect_scene(a: Json) -> Json:
    scene = context.scene()
    context.settle()
    every = sorted(scene.objects, key=lambda ob: ob.name)
    return {
        "scene": scene.name,
        "camera": scene.camera.name if scene.camera else "",
        "total": len(every),
        "triangles": sum(map(triangles, every)),
        "missing": assets.missing[:PAGE],
        "scripts": scripts.find()[:PAGE],
        "objects": [describe(ob) for ob in every[a.get("skip", 0) :][:PAGE]],
    }


def inspect(a: Json) -> Json:
    ob = find(a["object"])
    context.settle()
    mesh = ob.data if isinstance(ob.data, bpy.types.Mesh) else None
    return {
        "object": describe(ob),
        "children": sorted(child.name for child in ob.children),
        "modifiers": [modifier.type.lower() for modifier in ob.modifiers],
        "uv_maps": [layer.name for layer in mesh.uv_layers] if mesh else [],
        "vertices": len(mesh.vertices) if mesh else 0,
    }


def transform(a: Json) -> Json:
    ob = names.own(find(a["object"]))
    relative = a.get("relative", False)
    context.settle()
    if "location" in a:
        ob.location = [new + old * relative for new, old in zip(a["location"], ob.location[:], strict=True)]
    if "rotation" in a:
        rotate(ob, Euler([math.radians(new) + old * relative for new, old in zip(a["rotation"], rotation_of(ob)[:], strict=True)]))
    if "turn" in a:
        turned = Euler([math.radians(angle) for angle in a["turn"]]).to_matrix() @ rotation_of(ob).to_matrix()
        rotate(ob, turned.to_euler("XYZ", rotation_of(ob)))
    if "scale" in a:
        ob.scale = [new * (old if relative else 1) for new, old in zip(a["scale"], ob.scale[:], strict=True)]
    wanted = ob.matrix_basis.copy()
    context.settle()
    asked = tuple(part for part in ("location", "rotation", "scale") if part in a or (part == "rotation" and "turn" in a))
    # A driver in Python undoes nothing here, and would once an artist opened the file.
    if ob.matrix_basis != wanted or any(curve.data_path.startswith(asked) for curve in scripts.drivers(ob)):
        raise Refusal(f"{quote(ob.name)} is animated or driven, which would undo this; transform its parent instead")
    if overruled := sorted(constrained(ob).intersection(asked)):
        raise Refusal(f"a constraint sets the {overruled[0]} of {quote(ob.name)}; transform its target instead, or remove it in Blender")
    return {"object": describe(ob)}


def constrained(ob: bpy.types.Object) -> set[str]:
    """Names the parts of its transform that would be otherwise without its constraints."""
    if not (active := [constraint for constraint in ob.constraints if not constraint.mute]):
        return set()

    def evaluated(mute: bool) -> dict[str, list[float]]:
        for constraint in active:
            constraint.mute = mute
        context.settle()
        location, rotation, scale = ob.matrix_world.decompose()
        return {"location": [*location[:]], "rotation": [n for row in rotation.to_matrix().row for n in row[:]], "scale": [*scale[:]]}

    free, bound = evaluated(mute=True), evaluated(mute=False)
    return {part for part in free if math.dist(free[part], bound[part]) > 1e-4}


def rename(a: Json) -> Json:
    ob = names.own(find(a["object"]))
    names.require_free("object", a["name"], names.taken(bpy.data.objects) - {ob.name})
    ob.name = a["name"]
    context.settle()
    return {"object": describe(ob)}


def assign(a: Json) -> Json:
    ob, material = names.own(find(a["object"])), materials.find(a["material"])
    if not isinstance(ob.data, bpy.types.Mesh | bpy.types.Curve | bpy.types.MetaBall):
        raise Refusal(f"{quote(ob.name)} is of the type {ob.type.lower()}, which takes no material; name a mesh")
    if not ob.material_slots:
        names.own(ob.data).materials.append(None)
    slots = list(ob.material_slots)
    if (place := a.get("slot", 0)) > len(slots):
        raise Refusal(f"{quote(ob.name)} has no slot {place}, only {len(slots)}; list them with blender.object.inspect")
    for slot in slots[place - 1 : place] if place else slots:
        if ob.data.users > 1 or ob.data.library:  # other objects have the same mesh, and keep their look
            slot.link = "OBJECT"
        slot.material = material
    context.settle()
    return {"object": describe(ob)}
