"""What is remembered of each data block. It holds no reference into Blender, whose memory an undo replaces."""

import math
import secrets
import traceback
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import bpy
from mathutils import Quaternion

from . import fingerprint
from .channel import Json
from .fingerprint import key

# The lists in bpy.data that are followed, each with the word for one of its blocks.
KINDS = {
    "objects": "object",
    "materials": "material",
    "meshes": "mesh",
    "curves": "curve",
    "metaballs": "metaball",
    "lattices": "lattice",
    "armatures": "armature",
    "shape_keys": "shape_keys",
    "actions": "animation",
    "lights": "light",
    "cameras": "camera",
    "images": "image",
    "textures": "texture",
    "node_groups": "nodes",
    "worlds": "world",
    "collections": "collection",
    "scenes": "scene",
}
INPUTS = {"colour": "Base Color", "metallic": "Metallic", "roughness": "Roughness"}

# A Pose has the location, the rotation in degrees and the scale, but for those that are animated.
Pose = dict[str, tuple[float, ...]]


@dataclass(slots=True)
class Thing:
    name: str
    # The fingerprint of all that has no member here.
    rest: int = 0
    # An object's.
    pose: Pose = field(default_factory=dict)
    parent: int = 0
    parenting: int = 0
    slots: tuple[int, ...] = ()
    modifiers: tuple[int, ...] = ()
    # A material's, as the arguments of material.set. The texture is a full path, and empty while its node has no file.
    surface: Json = field(default_factory=dict)
    # A collection's or a scene's objects.
    members: frozenset[int] = frozenset()


def blocks() -> dict[str, dict[int, Any]]:
    """Returns every block by its kind and its key. They are good only until Blender is next in charge."""
    return {kind: {key(block): block for block in getattr(bpy.data, name)} for name, kind in KINDS.items()}


def read(kind: str, block: Any) -> Thing:
    """A block that cannot be read seems edited each time, and so is a gap that spoils nothing else."""
    try:
        return read_block(kind, block)
    except Exception:
        traceback.print_exc()
        return Thing(block.name, secrets.randbits(64))


def read_block(kind: str, block: Any) -> Thing:
    if block.library:  # it cannot be edited here
        return Thing(block.name)
    moving, animated = fingerprint.animation(block)
    if kind == "object":
        return read_object(block, moving, animated)
    if kind == "material":
        return read_material(block, moving, animated)
    holder = block if kind == "collection" else block.collection if kind == "scene" else None
    members = frozenset(map(key, holder.objects)) if holder else frozenset()
    return Thing(block.name, hash(repr((fingerprint.content(block, moving), animated))), members=members)


def pose_of(ob: Any) -> Pose:
    """Reads it as the provider does."""
    if ob.rotation_mode == "XYZ":
        angles = ob.rotation_euler
    elif ob.rotation_mode == "QUATERNION":
        angles = ob.rotation_quaternion.normalized().to_euler("XYZ")
    elif ob.rotation_mode == "AXIS_ANGLE":
        angle, *axis = ob.rotation_axis_angle
        angles = Quaternion(axis, angle).to_euler("XYZ")
    else:
        angles = ob.rotation_euler.to_quaternion().to_euler("XYZ")
    return {"location": ob.location[:], "rotation": tuple(map(math.degrees, angles)), "scale": ob.scale[:]}


def read_object(ob: Any, moving: fingerprint.Moving, animated: object) -> Thing:
    pose = pose_of(ob)
    for name in fingerprint.POSE if moving else ():
        if (ob.as_pointer(), name) in moving:
            pose.pop(name.partition("_")[0], None)
    own = fingerprint.settings(ob, moving, (*fingerprint.POSE, "parent", "parent_type", "parent_bone", "parent_vertices"))
    parts = [*ob.constraints, *(ob.pose.bones if ob.pose else ())]
    rest = own, animated, ob.hide_get(), len(ob.vertex_groups), *(fingerprint.settings(part, moving) for part in parts)
    slots = tuple(key(slot.material) for slot in ob.material_slots)
    return Thing(
        ob.name,
        hash(rest),
        pose,
        key(ob.parent),
        hash((ob.parent_type, ob.parent_bone, fingerprint.plain(ob.matrix_parent_inverse))) if ob.parent else 0,
        slots or (0,),  # the provider makes the first slot itself
        tuple(fingerprint.modifier(modifier, moving) for modifier in ob.modifiers),
    )


def feeder(socket: Any) -> Any:
    return socket.links[0].from_node if socket.is_linked else None


def shader_of(material: Any) -> Any:
    """Returns the Principled BSDF that is the material's whole surface, if one is."""
    output = material.node_tree.get_output_node("CYCLES") if material.node_tree and material.use_nodes else None
    shader = feeder(output.inputs["Surface"]) if output else None
    return shader if shader and shader.type == "BSDF_PRINCIPLED" else None


def picture_of(shader: Any) -> Any:
    """Returns the node that gives the base colour, if it is one such as the provider makes."""
    node = feeder(shader.inputs["Base Color"])
    if not node or node.type != "TEX_IMAGE" or node.inputs[0].is_linked or [len(output.links) for output in node.outputs] != [1, 0]:
        return None
    image = node.image
    if image and (image.source != "FILE" or Path(image.filepath).suffix.lower() not in (".png", ".jpg", ".jpeg")):
        return None
    return node if (node.interpolation, node.projection, node.extension, node.mute) == ("Linear", "FLAT", "REPEAT", False) else None


def spell(colour: Any) -> str:
    levels = (level * 12.92 if level <= 0.0031308 else 1.055 * level ** (1 / 2.4) - 0.055 for level in colour)
    return bytes(round(255 * level) for level in levels).hex()


def read_material(material: Any, moving: fingerprint.Moving, animated: object) -> Thing:
    surface: Json = {}
    told, picture = [], None
    if shader := shader_of(material):
        moving_inputs, _ = fingerprint.animation(material.node_tree)
        if picture := picture_of(shader):
            surface["texture"] = fingerprint.image_path(picture.image) if picture.image else ""
            told.append(shader.inputs["Base Color"])
        for argument, name in INPUTS.items():
            socket = shader.inputs[name]
            levels = socket.default_value[:3] if argument == "colour" else (socket.default_value,)
            if not socket.is_linked and (socket.as_pointer(), "default_value") not in moving_inputs and all(0 <= n <= 1 for n in levels):
                surface[argument] = spell(levels) if argument == "colour" else round(levels[0], 6)
                told.append(socket)
    rest = fingerprint.settings(material, moving), animated, fingerprint.nodes(material.node_tree, picture, tuple(told))
    return Thing(material.name, hash(repr(rest)), surface=surface)
