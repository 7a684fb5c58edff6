"""Numbers that differ once something has been edited, for all that no verb describes. They never leave Blender.

Values that animation sets are left out, so that a change of frame is no edit.
"""

import functools
import os
import zlib
from array import array
from collections.abc import Iterator
from operator import attrgetter
from typing import Any

import bpy

# A longer list of points is sampled, so that a dense sculpt costs no more than a prop.
MAX_POINTS = 200_000
SAMPLES = 256

# These only arrange Blender's own window, or follow from other values, or are told apart elsewhere, or hold a script.
IGNORED = (
    *("name", "tag", "use_extra_user", "use_fake_user", "select", "hide_select", "lock_", "active", "is_active", "paint_", "preview_"),
    *("show_expanded", "show_options", "show_preview", "show_texture", "width_hidden", "bl_", "color_tag", "use_pin_to_last"),
    *("matrix", "dimensions", "texspace_", "uv_layer_", "use_paint_", "use_mirror_", "use_mesh_mirror_", "eval_time", "bytecode", "script"),
)
POSE = ("location", "rotation_euler", "rotation_quaternion", "rotation_axis_angle", "scale")
NODE_LAYOUT = ("location", "location_absolute", "width", "height", "hide", "label", "parent", "color", "use_custom_color")

# Moving has the animated properties of one data block, each as its owner's address and its name.
Moving = frozenset[tuple[int, str]]
STILL: Moving = frozenset()


def key(block: Any) -> int:
    """Identifies a data block through renames and undos. Before Blender 4.1 only its address does."""
    return 0 if block is None else int(getattr(block, "session_uid", 0) or block.as_pointer())


def curves(action: Any) -> Iterator[Any]:
    if hasattr(action, "layers"):  # from Blender 4.4
        return (curve for layer in action.layers for strip in layer.strips for bag in strip.channelbags for curve in bag.fcurves)
    return iter(action.fcurves)


def animation(block: Any) -> tuple[Moving, object]:
    """Returns what is animated, and the fingerprint of what animates it."""
    if not (data := getattr(block, "animation_data", None)):
        return STILL, None
    strips = [strip for track in data.nla_tracks for strip in track.strips]
    actions = [action for action in (data.action, *(strip.action for strip in strips)) if action]
    paths = {curve.data_path for curve in data.drivers} | {curve.data_path for action in actions for curve in curves(action)}
    moving = set()
    for path in paths:
        owner, _, name = path.rpartition(".")
        try:
            if not path.endswith("]"):  # as a custom property's does
                moving.add(((block.path_resolve(owner) if owner else block).as_pointer(), name))
        except (ValueError, AttributeError):
            continue  # it is for something that the block no longer has
    timing = tuple((strip.frame_start, strip.frame_end, strip.mute) for strip in strips)
    return frozenset(moving), (tuple(map(key, actions)), len(data.drivers), timing) if paths else None


def plain(value: Any) -> Any:
    """Copies a value out of Blender's memory."""
    if isinstance(value, bpy.types.bpy_struct):
        return key(value) if isinstance(value, bpy.types.ID) else None
    if isinstance(value, set):
        return frozenset(value)
    return value if isinstance(value, str) or not hasattr(value, "__len__") else tuple(map(plain, value))


@functools.cache
def editable(kind: Any, but: tuple[str, ...]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Names the properties of a type that are simple values, and the others. Those that add-ons define are custom properties."""
    simple: list[str] = []
    others: list[str] = []
    for p in kind.bl_rna.properties:
        if not (p.is_readonly or p.is_runtime or p.type == "COLLECTION" or p.identifier.startswith(IGNORED) or p.identifier in but):
            compound = p.type == "POINTER" or p.is_enum_flag or getattr(p, "is_array", False)
            (others if compound else simple).append(p.identifier)
    return tuple(simple), tuple(others)


def settings(struct: Any, moving: Moving = STILL, but: tuple[str, ...] = ()) -> int:
    """Covers a struct's own properties, and none of its parts'."""
    kind: Any = type(struct)
    if moving:
        address = struct.as_pointer()
        but += tuple(name for name in sum(editable(kind, but), ()) if (address, name) in moving)
    simple, others = editable(kind, but)
    # Python hashes each NaN differently, and -1 as it does -2.
    return hash(repr((attrgetter(*simple)(struct) if simple else (), [plain(getattr(struct, name)) for name in others])))


def points(items: Any, name: str, width: int, code: str = "f") -> int:
    if (count := len(items)) > MAX_POINTS:
        return hash((count, *(plain(getattr(items[i], name)) for i in range(0, count, count // SAMPLES))))
    values = array(code, bytes(4 * width * count))
    items.foreach_get(name, values)
    return zlib.crc32(values)


def modifier(it: Any, moving: Moving) -> int:
    inputs = None
    if it.type == "NODES":  # whose inputs are not among its properties
        inputs = [(name, plain(value)) for name, value in it.items()]
    return hash((settings(it, moving), None if moving else repr(inputs)))


def nodes(tree: Any, but_node: Any = None, but_inputs: tuple[Any, ...] = ()) -> object:
    if tree is None:
        return None
    moving, animated = animation(tree)

    def value(socket: Any) -> object:
        skipped = socket in but_inputs or (socket.as_pointer(), "default_value") in moving
        return None if skipped else plain(getattr(socket, "default_value", None))

    def describe(node: Any) -> object:
        ramp = [settings(stop, moving) for stop in node.color_ramp.elements] if node.type == "VALTORGB" else None
        return node.name, settings(node, moving, NODE_LAYOUT), [value(socket) for socket in (*node.inputs, *node.outputs)], ramp

    links = [
        (link.from_node.name, link.from_socket.identifier, link.to_node.name, link.to_socket.identifier, link.is_muted)
        for link in tree.links
        if link.from_node != but_node
    ]
    return sorted(repr(describe(node)) for node in tree.nodes if node != but_node), sorted(links), animated  # selecting reorders them


def layers(collection: Any) -> list[object]:
    """Covers the collections that a view layer leaves out or hides."""
    own = [(key(collection.collection), collection.exclude, collection.hide_viewport)] * (collection.exclude or collection.hide_viewport)
    return [*own, *(hidden for child in collection.children for hidden in layers(child))]


def image_path(image: Any) -> str:
    return os.path.normpath(bpy.path.abspath(image.filepath, library=image.library)) if image.filepath else ""


def content(block: Any, moving: Moving) -> object:
    """Covers a data block that is neither an object nor a material."""
    match block:
        case bpy.types.Mesh():
            faces = block.polygons
            shape = points(block.vertices, "co", 3), len(block.edges), len(faces), points(faces, "material_index", 1, "i")
            return settings(block, moving), shape, len(block.uv_layers)
        case bpy.types.Curve():
            return settings(block, moving), [(points(s.bezier_points, "co", 3), points(s.points, "co", 4)) for s in block.splines]
        case bpy.types.Key():
            return [(shape.name, settings(shape, moving), points(shape.data, "co", 3)) for shape in block.key_blocks]
        case bpy.types.Armature():
            return [(bone.name, bone.head_local[:], bone.tail_local[:], bone.use_deform) for bone in block.bones]
        case bpy.types.Action():
            return [(curve.data_path, curve.array_index, curve.mute, points(curve.keyframe_points, "co", 2)) for curve in curves(block)]
        case bpy.types.Image():  # to read its size or its pixels would load it
            return (image_path(block), block.source, block.is_dirty) if block.type in ("IMAGE", "UV_TEST") else None
        case bpy.types.NodeTree():
            return nodes(block)
        case bpy.types.Collection():
            return block.name, settings(block), [key(child) for child in block.children]
        case bpy.types.Scene():
            parts = key(block.camera), key(block.world), settings(block.unit_settings), settings(block.render, moving)
            shown = [layers(layer.layer_collection) for layer in block.view_layers], [key(child) for child in block.collection.children]
            return block == bpy.context.scene, block.frame_start, block.frame_end, parts, shown
    return settings(block, moving), nodes(getattr(block, "node_tree", None))
