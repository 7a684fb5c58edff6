name: image.resize
summary: Scale a picture to a width, keeping its aspect ratio.
provider: image
effect: write
risk: low
time_limit: 300
sources: [source]
targets: [dest]

arguments:
  type: object
  additionalProperties: false
  required: [source, dest, width]
  properties:
    source:
      description: The picture, as in art:hero.png.
      type: string
    dest:
      description: The file to write, as in out:hero.png. Its extension chooses the format.
      type: string
    width:
      description: The new width in pixels, as in 128.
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
  - dest_has_size # The width asked for, and the source's aspect ratio.
  - dest_has_frames # As many as the source, or one with first_frame.

smoke:
  arguments: {source: "in:picture.png", dest: "out:small.png", width: 4}
  fixtures:
    # 8 by 4 pixels, in quarters: red, green, blue and transparent.
    "in:picture.png": iVBORw0KGgoAAAANSUhEUgAAAAgAAAAECAYAAACzzX7wAAAAI0lEQVR42mP8z8DwnwEJMC5gQAFMDAQAIwPD//9oQowkmQAAyPEEpqciGHUAAAAASUVORK5CYII=
  expect:
    width: 4
    height: 2
    format: png
