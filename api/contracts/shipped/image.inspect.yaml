name: image.inspect
summary: Give a picture's size as displayed, its format and how it is stored.
provider: image
effect: read
risk: low
time_limit: 300
sources: [source]

arguments:
  type: object
  additionalProperties: false
  required: [source]
  properties:
    source:
      description: The picture, as in art:hero.png.
      type: string

outputs:
  type: object
  additionalProperties: false
  required: [width, height, format, frames, orientation, transparent, profile, size]
  properties:
    width:
      description: In pixels, as displayed.
      type: integer
      minimum: 1
    height:
      description: In pixels, as displayed.
      type: integer
      minimum: 1
    format:
      description: Told by the content.
      enum: [png, jpeg, gif, webp, bmp, tiff]
    frames:
      description: How many frames or pages it has.
      type: integer
      minimum: 1
    orientation:
      description: The EXIF orientation; 1 is stored upright.
      type: integer
      minimum: 1
      maximum: 8
    transparent:
      description: Whether any pixel of the first frame is less than opaque.
      type: boolean
    profile:
      description: Whether it embeds an ICC colour profile.
      type: boolean
    size:
      description: In bytes.
      type: integer
      minimum: 0

postconditions:
  - source_matches # Reading the source again gives the outputs.

smoke:
  arguments: {source: "in:picture.png"}
  fixtures:
    # 8 by 4 pixels, in quarters: red, green, blue and transparent.
    "in:picture.png": iVBORw0KGgoAAAANSUhEUgAAAAgAAAAECAYAAACzzX7wAAAAI0lEQVR42mP8z8DwnwEJMC5gQAFMDAQAIwPD//9oQowkmQAAyPEEpqciGHUAAAAASUVORK5CYII=
  expect:
    width: 8
    height: 4
    format: png
    frames: 1
    transparent: true
