"""Runs in the artist's Blender. It keeps status.json true, for the test to wait on, and runs each script that the test leaves."""

import json
import sys
import traceback
from pathlib import Path
from typing import Any

import bpy

FOLDER = Path(sys.argv[-1])
status: dict[str, Any] = {"ticks": 0, "failed": ""}
names: dict[str, Any] = {"bpy": bpy}


def find(area_type: str, region_type: str) -> dict[str, Any]:
    for window in bpy.context.window_manager.windows:
        for area in window.screen.areas:
            for region in area.regions:
                if (area.type, region.type) == (area_type, region_type):
                    return {"window": window, "area": area, "region": region}
    return {}


def middle(place: dict[str, Any]) -> list[int]:
    """Is from the window's top left corner."""
    region = place["region"]
    return [region.x + region.width // 2, place["window"].height - region.y - region.height // 2]


def tick() -> float:
    viewport, browser = find("VIEW_3D", "WINDOW"), find("FILE_BROWSER", "EXECUTE")
    if (script := FOLDER / "script.py").exists():
        status["failed"] = ""
        try:
            with bpy.context.temp_override(**viewport):
                exec(script.read_text(), names)  # noqa: S102 - the test wrote it
        except Exception:  # noqa: BLE001 - the test reports it
            status["failed"] = traceback.format_exc()
        script.unlink()
        return 0
    view = viewport["area"].spaces.active
    if view.overlay.show_overlays:  # the processor draws all of it
        view.overlay.show_overlays, view.show_gizmo, view.shading.type = False, False, "WIREFRAME"
    active = bpy.context.view_layer.objects.active
    chosen = browser and browser["area"].spaces.active.params
    status.update(
        ticks=status["ticks"] + 1,
        capturing=any(handler.__module__.startswith("fabric_capture") for handler in bpy.app.handlers.depsgraph_update_post),
        name=active.name if active else "",
        location=active.location[:] if active else [0, 0, 0],
        viewport=middle(viewport),
        browsing=bool(chosen),
        field=middle(browser) if chosen else [0, 0],
        chosen=str(Path(chosen.directory.decode(), chosen.filename)) if chosen else "",
    )
    (FOLDER / "status.new").write_text(json.dumps(status))
    (FOLDER / "status.new").replace(FOLDER / "status.json")
    return 0.015


bpy.context.preferences.use_preferences_save = False
bpy.context.preferences.view.use_save_prompt = False
bpy.context.preferences.view.show_tooltips = False
bpy.context.preferences.system.viewport_aa = "OFF"
bpy.app.timers.register(tick, persistent=True)
