name: file.hash
summary: Give a file's SHA-256 digest and size.
provider: file
effect: read
risk: low
time_limit: 3600
sources: [source]

arguments:
  type: object
  additionalProperties: false
  required: [source]
  properties:
    source:
      description: The file, as in art:notes.txt.
      type: string

outputs:
  type: object
  additionalProperties: false
  required: [digest, size]
  properties:
    digest:
      description: The SHA-256 of the content.
      type: string
      pattern: "^sha256:[0-9a-f]{64}$"
    size:
      description: In bytes.
      type: integer
      minimum: 0

postconditions:
  - source_has_digest # Hashing the source again gives the outputs.

smoke:
  arguments: {source: "in:hello.txt"}
  fixtures:
    "in:hello.txt": aGVsbG8K
  expect:
    digest: "sha256:5891b5b522d5df086d0ff0b110fbd9d21bb4fc7163af34d08286a2e846f6be03"
    size: 6
