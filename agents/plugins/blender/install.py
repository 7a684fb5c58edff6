"""Puts the add-on that is beside this file among the user's, and enables it. Blender runs it with the user's preferences.

The last argument is the mailbox. The outcome is written to outcome.json, since other add-ons may print anything.
"""

import json
import os
import shutil
import sys
from pathlib import Path

import bpy

NAME = "fabric_capture"
HERE = Path(__file__).parent


def install(mailbox: str) -> Path:
    # Blender offers them only for as long as this version has no preferences of its own.
    if bpy.ops.preferences.copy_prev.poll():  # type: ignore[call-arg]
        raise RuntimeError("this Blender has yet to import an earlier one's preferences; start it once, and import them or save new ones")
    folder = Path(bpy.utils.user_resource("SCRIPTS", path="addons", create=True), NAME)
    if not folder.is_absolute():
        raise RuntimeError("Blender cannot make its folder for add-ons; see who may write to Blender's settings")
    if folder.exists():
        shutil.rmtree(folder)
    shutil.copytree(HERE / NAME, folder)
    (folder / ".mailbox").write_bytes(os.fsencode(mailbox))
    preferences = bpy.context.preferences
    assert preferences
    if NAME not in preferences.addons:
        preferences.addons.new().module = NAME
        bpy.ops.wm.save_userpref()
    return folder


try:
    outcome = {"folder": str(install(sys.argv[-1]))}
except (OSError, RuntimeError) as error:
    outcome = {"failed": str(error).strip()}
(HERE / "outcome.json").write_text(json.dumps(outcome))
