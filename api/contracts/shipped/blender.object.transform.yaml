name: blender.object.transform
summary: Move, rotate or scale an object in a 3D scene or model.
provider: blender
effect: write
risk: low
time_limit: 300
sources: [source, assets]
targets: [dest]

arguments:
  type: object
  additionalProperties: false
  required: [source, object]
  properties:
    source: {description: "The .blend, GLB, FBX or OBJ, as in art:crate.blend. The calls of one operation share one working copy of it.", type: string}
    assets: {description: "The folder, or the one file, from which its textures, libraries and .mtl may be read, as in art:textures.", type: string}
    allow_renaming: {description: "Let Blender cut short, or number, the names in a model that it imports.", type: boolean, default: false}
    ignore_scripts: {description: "Go on though the source has Python scripts or drivers, which are never run.", type: boolean, default: false}
    dest: {description: "Where to save the working copy after this, as a .blend, .glb or .fbx. Without it a later call must.", type: string}
    object: {description: "The object's name.", type: string, minLength: 1, maxLength: 255, pattern: "^[^\\x00-\\x1f\\x7f]+$"}
    location: {description: "In its parent's space, with Z up, as in [0, 0, 2].", type: array, minItems: 3, maxItems: 3, items: {type: number, minimum: -1000000, maximum: 1000000}}
    rotation: {description: "In degrees, as XYZ Euler angles.", type: array, minItems: 3, maxItems: 3, items: {type: number, minimum: -36000, maximum: 36000}}
    turn: {description: "Degrees to turn it further about its parent's X, Y and then Z axis, however it is rotated.", type: array, minItems: 3, maxItems: 3, items: {type: number, minimum: -360, maximum: 360}}
    scale: {description: "As in [2, 2, 2].", type: array, minItems: 3, maxItems: 3, items: {type: number, minimum: -1000000, maximum: 1000000}}
    relative: {description: "Add to its location and rotation, and multiply its scale.", type: boolean, default: false}

outputs:
  type: object
  additionalProperties: false
  required: [object]
  properties:
    object:
      type: object
      additionalProperties: false
      required: [name, type, parent, location, rotation, scale, size, visible, linked, triangles, materials]
      properties:
        name: {type: string}
        type: {description: "As in mesh, light, camera, armature or empty.", type: string}
        parent: {description: Empty if it has none., type: string}
        location: {description: In its parent's space., type: array, items: {type: number}}
        rotation: {description: "In degrees, as XYZ Euler angles.", type: array, items: {type: number}}
        scale: {type: array, items: {type: number}}
        size: {description: Along its own axes., type: array, items: {type: number}}
        visible: {type: boolean}
        linked: {description: Whether it belongs to a library., type: boolean}
        triangles: {description: Before modifiers., type: integer}
        materials: {description: "One for each slot, and empty for an empty one.", type: array, items: {type: string}}
    saved:
      description: What an independent decoder finds in dest.
      type: object
      additionalProperties: false
      required: [format, objects, meshes, materials]
      properties:
        format: {description: Told by the content., enum: [blend, glb, fbx, obj]}
        objects: {type: integer}
        meshes: {type: integer}
        materials: {type: integer}
        triangles: {description: "Each mesh's, once. Not counted in a .blend.", type: integer}

postconditions:
  - change_reads_back # What Blender read back afterwards is what was asked for.
  - dest_decodes # The published file decodes to what saved says.

smoke:
  arguments: {source: "in:wedge.obj", object: Wedge, location: [0, 0, 2], dest: "out:changed.blend"}
  fixtures:
    "in:wedge.obj": {text: "o Wedge\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nusemtl Paint\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"}
  expect: {saved: {format: blend, objects: 1, meshes: 1, materials: 1}}
