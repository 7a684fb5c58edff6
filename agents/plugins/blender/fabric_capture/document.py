"""One working copy, from its opening until another replaces it."""

import dataclasses
import itertools
import secrets
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import bpy

from . import edits, files, snapshot
from .change import Cause, Change
from .channel import Channel, Json
from .fingerprint import key
from .operators import HARMLESS, TRANSFORM, UNDERSTOOD

# An action on more things than this is one gap, and not a list of steps that nobody could review.
MAX_CHANGES = 200


class Document:
    def __init__(self, channel: Channel, unsaved: bool) -> None:
        self.channel = channel
        self.id = secrets.token_hex(8)
        self.source = bpy.data.filepath
        self.assets = files.assets()
        self.unsaved = unsaved
        self.things = {kind: {at: snapshot.read(kind, block) for at, block in found.items()} for kind, found in snapshot.blocks().items()}
        self.selected = selection()
        # The blocks that may differ from their snapshots, unless all may.
        self.stale: set[int] = set()
        self.all_stale = False
        self.ids: dict[tuple[str, int], str] = {}
        self.placed: set[str] = set()
        self.serial = itertools.count(1)
        self.last: Change | None = None
        counts = {"objects": len(bpy.data.objects), "materials": len(bpy.data.materials), "unsaved": self.unsaved}
        channel.say("snapshot", subject=self.whole(), document=self.id, after=counts)

    def whole(self) -> Json:
        return {"type": "document", "id": self.id, "name": bpy.path.basename(bpy.data.filepath)}

    def subject(self, kind: str, at: int, name: str) -> Json:
        if (kind, at) not in self.ids:
            self.ids[kind, at] = f"{kind}-{next(self.serial)}"
        return {"type": kind, "id": self.ids[kind, at], "name": name}

    def report(self, change: Change) -> None:
        if self.unsaved:  # said only now, since a file that is left untouched is no part of the job
            self.unsaved = False
            self.report(
                Change("scene.edit", self.whole(), unsupported="it had unsaved changes when capture began; save it before recording")
            )
        if change.unsupported and change == self.last and change.verb.endswith(".edit"):  # a spell of modelling is one gap
            return
        self.last = change
        if change.verb == "object.transform" and "relative" not in (change.arguments or ()):
            self.placed.add(change.subject["id"])
        reads = change.reads | ({"source": self.source} if self.source else {})
        deduced, model = change.deduced, reads.get("model", "")
        if assets := str(Path(model).parent) if model.lower().endswith(".obj") else self.assets:  # an OBJ's .mtl is beside it
            reads, deduced = reads | {"assets": assets}, [*deduced, "assets"]
        self.channel.say("change", document=self.id, **dataclasses.replace(change, reads=reads, deduced=deduced).members())

    def compare(self, cause: Cause) -> None:
        """Reports how the scene differs from its snapshots, and renews them. What may be part of a drag is left for later."""
        difference = self.difference(cause)
        changes = list(itertools.islice(difference.changes(), MAX_CHANGES + 1))
        if len(changes) > MAX_CHANGES:
            changes = [Change("scene.edit", self.whole(), unsupported=f"one action changed more than {MAX_CHANGES} things")]
        for transfer in cause.imports:
            added = [difference.name(kind, at) for kind in ("object", "material") for at in difference.added(kind)]
            changes.append(files.imported(self.whole(), transfer, len(self.things["object"]) - len(difference.gone["object"]), added))
        if not any(change.unsupported for change in changes):
            changes += itertools.islice(self.unseen(cause), 1)
        for kind, things in self.things.items():
            things.update(difference.new[kind])
            for at in difference.gone[kind]:
                del things[at]
                self.ids.pop((kind, at), None)  # another may get its address
        if cause.settled:
            self.selected = selection()
        for change in changes:
            self.report(change)

    def difference(self, cause: Cause) -> edits.Difference:
        blocks, everything = snapshot.blocks(), self.all_stale or cause.final or cause.undone
        active = active_object()  # which Blender does not evaluate if it is hidden
        stale = self.stale | {key(active), key(active and active.active_material)}
        new: edits.Things = {
            kind: {
                at: snapshot.read(kind, block)
                for at, block in found.items()
                if everything or at in stale or (old := self.things[kind].get(at)) is None or old.name != block.name
            }
            for kind, found in blocks.items()
        }
        self.stale, self.all_stale = set(), False
        self.hold_back(new, cause)
        gone = {kind: self.things[kind].keys() - found.keys() for kind, found in blocks.items()}
        return edits.Difference(self.things, new, gone, blocks, self.selected, self.placed, cause, self.subject)

    def hold_back(self, new: edits.Things, cause: Cause) -> None:
        """Takes out what is not known to be finished, and keeps it stale."""
        if not cause.settled:
            for kind, things in new.items():
                for at, thing in list(things.items()):
                    old = self.things[kind].get(at)
                    if kind == "object" and old:
                        if "pose" not in cause.typed and thing.pose != old.pose:
                            thing.pose = old.pose
                            self.stale.add(at)
                    elif kind != "material":
                        del things[at]
                        self.stale.add(at)
        for at, thing in list(new["material"].items()):
            if thing.surface.get("texture") == "" and not cause.final and at in self.things["material"]:  # its file is yet to be chosen
                thing.surface = self.things["material"][at].surface
                self.stale.add(at)

    def unseen(self, cause: Cause) -> Iterator[Change]:
        """Gives the edits that a snapshot may not show."""
        active = active_object()
        mode = active.mode if active else "OBJECT"
        acting = [operator for operator in cause.operators if not operator.fits(*HARMLESS)]
        if mode not in ("OBJECT", "POSE") and (acting or (mode != "EDIT" and cause.operators)):  # a brush leaves no operator behind
            kind = next((kind for kind, things in self.things.items() if key(active.data) in things), "data")
            yield edits.unknown(self.subject(kind, key(active.data), active.data.name))
        for operator in acting:
            if cause.touched and not operator.fits(*UNDERSTOOD):
                yield Change("scene.edit", self.whole(), unsupported=f"the add-on cannot make out all that {operator.name} did")
        if mode == "OBJECT" and (transform := cause.operator(*TRANSFORM)):
            for at in selection():
                if (thing := self.things["object"].get(at)) and TRANSFORM[transform.name] not in thing.pose:
                    subject = self.subject("object", at, thing.name)
                    yield Change("object.transform", subject, unsupported="it is animated or driven, which undoes a transform")


def active_object() -> Any:
    assert bpy.context.view_layer
    return bpy.context.view_layer.objects.active


def selection() -> set[int]:
    assert bpy.context.view_layer
    return set(map(key, bpy.context.view_layer.objects.selected))
