"""Tells Fabric's recorder what an artist does, while a recording is running and at no other time."""

bl_info = {
    "name": "Fabric capture",
    "description": "Tells Fabric's recorder what you do, while you record a demonstration",
    "blender": (3, 4, 0),
    "category": "System",
}


def register() -> None:
    pass


def unregister() -> None:
    pass
