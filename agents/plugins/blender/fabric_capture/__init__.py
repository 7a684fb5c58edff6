"""Tells Fabric's recorder what an artist does, while a recording is running and at no other time.

It compares the scene with what it was, and takes the meaning from the operators that finished. It hooks no input, and reads no
text block, driver's expression, custom property, console or clipboard. It changes nothing in the file.
"""

from . import watch

bl_info = {
    "name": "Fabric capture",
    "description": "Tells Fabric's recorder what you do, while you record a demonstration",
    "blender": (3, 4, 0),
    "category": "System",
}

register, unregister = watch.register, watch.unregister
