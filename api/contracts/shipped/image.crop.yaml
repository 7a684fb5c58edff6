name: image.crop
summary: Cut a rectangle out of a picture.
provider: image
effect: write
risk: low
time_limit: 300
sources: [source]
targets: [dest]

arguments:
  type: object
  additionalProperties: false
  required: [source, dest, x, "y", width, height]
  properties:
    source:
      description: The picture, as in art:hero.png.
      type: string
    dest:
      description: The file to write, as in out:hero.png. Its extension chooses the format.
      type: string
    x:
      description: Pixels from the left of the picture as displayed.
      type: integer
      minimum: 0
      maximum: 65535
    "y":
      description: Pixels from the top of the picture as displayed.
      type: integer
      minimum: 0
      maximum: 65535
    width:
      description: The rectangle's width in pixels.
      type: integer
      minimum: 1
      maximum: 65535
    height:
      description: The rectangle's height in pixels.
      type: integer
      minimum: 1
      maximum: 65535
    background:
      description: A colour to put behind transparent parts, as white, black or ff8800.
      type: string
      pattern: "^(white|black|#?[0-9a-fA-F]{6})$"
    first_frame:
      description: Take only the first frame or page of a picture that has several.
      type: boolean
      default: false

outputs:
  type: object
  additionalProperties: false
  required: [width, height, format, frames]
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

postconditions:
  - dest_decodes # All of it decodes, in the format that its extension names.
  - dest_has_size # The width and height asked for.
  - dest_has_frames # As many as the source, or one with first_frame.

smoke:
  arguments: {source: "in:picture.png", dest: "out:part.png", x: 2, "y": 1, width: 5, height: 3}
  fixtures:
    # 8 by 4 pixels, in quarters: red, green, blue and transparent.
    "in:picture.png": iVBORw0KGgoAAAANSUhEUgAAAAgAAAAECAYAAACzzX7wAAAAI0lEQVR42mP8z8DwnwEJMC5gQAFMDAQAIwPD//9oQowkmQAAyPEEpqciGHUAAAAASUVORK5CYII=
  expect:
    width: 5
    height: 3
    format: png
