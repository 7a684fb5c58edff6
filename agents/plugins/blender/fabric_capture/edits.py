"""Turns the difference between two snapshots into changes, in an order in which they can be done again."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import bpy

from . import snapshot, transforms
from .change import Cause, Change, outcome
from .channel import Json
from .fingerprint import key
from .operators import ADD, DUPLICATE
from .snapshot import Thing

Things = dict[str, dict[int, Thing]]


def unknown(subject: Json) -> Change:
    kind = subject["type"]
    return Change(f"{kind}.edit", subject, unsupported=f"this {kind.replace('_', ' ')} was edited in a way that the add-on cannot make out")


def stem(name: str) -> str:
    return re.sub(r"\.\d{3,}$", "", name)


@dataclass
class Difference:
    # The old has everything. The new has only what was read again, and what has appeared.
    old: Things
    new: Things
    gone: dict[str, set[int]]
    blocks: dict[str, dict[int, Any]]
    # The objects that were selected before.
    selected: set[int]
    # The ids of those that have had a transform that is not relative.
    placed: set[str]
    cause: Cause
    subject: Callable[[str, int, str], Json]

    def added(self, kind: str) -> list[int]:
        return [at for at in self.new[kind] if at not in self.old[kind]]

    def altered(self, kind: str) -> Iterator[tuple[Json, Any, Thing, Thing]]:
        for at, new in self.new[kind].items():
            if (old := self.old[kind].get(at, new)) != new:
                yield self.subject(kind, at, new.name), self.blocks[kind][at], old, new

    def name(self, kind: str, at: int) -> str:
        thing = self.new[kind].get(at) or self.old[kind].get(at)
        return thing.name if thing else ""

    def changes(self) -> Iterator[Change]:
        """Names are freed before they are taken, and things are made before they are used."""
        for kind in "object", "material":
            yield from self.deletions(kind)
            yield from self.renames(kind)
        if not self.cause.imports:
            yield from map(self.new_material, self.added("material"))
            added = self.added("object")
            yield from (self.new_object(at, alone=len(added) == 1) for at in added)
        for subject, block, old, new in self.altered("material"):
            yield from self.material(subject, block, old, new)
        for subject, block, old, new in self.altered("object"):
            for change in self.object(subject, block, old, new):
                if block.override_library:
                    change.unsupported = "it belongs to a linked library, which the provider does not change"
                yield change
        passing = self.gone["object"].union(self.added("object"))
        for kind in self.new:
            if kind not in ("object", "material") and not (self.cause.imports and kind in ("scene", "collection")):
                for subject, _, old, new in self.altered(kind):
                    if old.rest != new.rest or (old.members ^ new.members) - passing:
                        yield unknown(subject)

    def deletions(self, kind: str) -> Iterator[Change]:
        for at in self.gone[kind]:
            name = self.old[kind][at].name
            check = outcome(at not in self.blocks[kind])
            yield Change(f"{kind}.delete", self.subject(kind, at, name), {kind: name}, {"exists": True}, {"exists": False}, check)

    def renames(self, kind: str) -> Iterator[Change]:
        waiting = {old.name: (subject, block) for subject, block, old, new in self.altered(kind) if old.name != new.name}
        named = bpy.data.objects if kind == "object" else bpy.data.materials
        while waiting:
            old = next((name for name, (_, block) in waiting.items() if block.name not in waiting), next(iter(waiting)))
            subject, block = waiting.pop(old)
            check = outcome(named.get(block.name) == block)
            change = Change(f"{kind}.rename", subject, {kind: old, "name": block.name}, {"name": old}, {"name": block.name}, check)
            if block.name in waiting:
                change.unsupported = "names were exchanged in one action; rename one at a time"
            yield change

    def new_object(self, at: int, alone: bool) -> Change:
        new, ob = self.new["object"][at], self.blocks["object"][at]
        subject, pose = self.subject("object", at, new.name), transforms.state(new.pose)
        states = {"exists": False}, {"exists": True} | pose
        check = outcome(bool(ob.users_collection))
        if alone and (operator := self.cause.operator(*ADD)):
            shape = re.fullmatch(r"\w+\.primitive_(\w+)_add", operator.name)
            made = {"name": new.name, "type": ob.type.lower(), "size": transforms.tidy("location", ob.dimensions[:])}
            return Change("object.add", subject, made | ({"shape": shape[1]} if shape else {}) | pose, *states, check)
        if operator := self.cause.operator(*DUPLICATE):
            originals = [name for other in self.selected if stem(name := self.name("object", other)) == stem(new.name)]
            if len(originals) == 1:
                made = {"object": originals[0], "name": new.name, "linked": bool(ob.data and ob.data.users > 1)}
                return Change("object.duplicate", subject, made | pose, *states, check, ["object"])
        return Change("object.add", subject, unsupported="this object appeared, and the add-on cannot tell what it is made of")

    def new_material(self, at: int) -> Change:
        new, material = self.new["material"][at], self.blocks["material"][at]
        subject = self.subject("material", at, new.name)
        # The same button copies a material if the slot has one.
        copied = any(was and now == at for _, _, old, new in self.altered("object") for was, now in zip(old.slots, new.slots, strict=False))
        if (
            copied
            or not self.cause.operator("material.new")
            or new.surface.keys() != snapshot.INPUTS.keys()
            or len(material.node_tree.nodes) != 2
        ):
            return Change("material.create", subject, unsupported="this material is a copy, or is more than one new Principled BSDF")
        arguments = {"material": new.name} | new.surface
        return Change(
            "material.create", subject, arguments, {"exists": False}, {"exists": True} | new.surface, shows(new.name, new.surface)
        )

    def material(self, subject: Json, material: Any, old: Thing, new: Thing) -> Iterator[Change]:
        if values := {name: value for name, value in new.surface.items() if old.surface.get(name) != value}:
            change = Change(
                "material.set", subject, {"material": new.name} | values, bare(old.surface), bare(new.surface), shows(new.name, values)
            )
            assert change.arguments
            if texture := change.arguments.pop("texture", None):
                change.reads = {"texture": texture}
            if texture is not None and not Path(texture).is_file():
                change.unsupported = "its texture is not a file on the disk"
            yield change
        if old.rest != new.rest:
            yield unknown(subject)

    def object(self, subject: Json, ob: Any, old: Thing, new: Thing) -> Iterator[Change]:
        understood = old.rest == new.rest
        if old.parent != new.parent and (not ob.parent or ob.parent_type == "OBJECT"):
            before, after = ({"parent": self.name("object", thing.parent)} for thing in (old, new))
            shown = transforms.evaluated(ob).parent
            check = outcome(key(shown and shown.original) == new.parent)
            yield Change("object.parent", subject, {"object": new.name} | after, before, after, check)
        elif (old.parent, old.parenting) != (new.parent, new.parenting):
            understood = False
        if change := transforms.describe(subject, ob, old.pose, new.pose, self.cause, subject["id"] in self.placed):
            yield change
        if old.slots != new.slots:
            yield from self.assignments(subject, ob, old, new)
        if new.modifiers and old.modifiers == new.modifiers[:-1] and self.cause.operator("object.modifier_add"):
            kinds = [modifier.type.lower() for modifier in ob.modifiers]
            check = outcome(len(transforms.evaluated(ob).modifiers) == len(kinds))
            yield Change(
                "modifier.add", subject, {"object": new.name, "type": kinds[-1]}, {"modifiers": kinds[:-1]}, {"modifiers": kinds}, check
            )
        elif old.modifiers != new.modifiers:
            understood = False
        if not understood:
            yield unknown(subject)

    def assignments(self, subject: Json, ob: Any, old: Thing, new: Thing) -> Iterator[Change]:
        if len(old.slots) != len(new.slots) or any(was and not now for was, now in zip(old.slots, new.slots, strict=True)):
            yield Change("material.assign", subject, unsupported="a material slot was added, removed or emptied")
            return
        for slot, (was, now) in enumerate(zip(old.slots, new.slots, strict=True)):
            if was != now:
                before, after = ({"slot": slot + 1, "material": self.name("material", at)} for at in (was, now))
                check = outcome(ob.material_slots[slot].material == bpy.data.materials.get(self.name("material", now)))
                yield Change("material.assign", subject, {"object": new.name} | after, before, after, check)


def bare(surface: Json) -> Json:
    """Leaves out the texture's folder, which stays on the workstation."""
    return surface | {"texture": Path(surface["texture"]).name} if "texture" in surface else surface


def shows(name: str, values: Json) -> str:
    """Finds a material by its name, as the provider will, and reads it back."""
    return outcome(values.items() <= snapshot.read("material", bpy.data.materials[name]).surface.items())
