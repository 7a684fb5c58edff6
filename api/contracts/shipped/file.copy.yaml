name: file.copy
summary: Copy a file's content.
provider: file
effect: write
risk: low
time_limit: 3600
sources: [source]
targets: [dest]

arguments:
  type: object
  additionalProperties: false
  required: [source, dest]
  properties:
    source:
      description: The file to copy, as in art:notes.txt.
      type: string
    dest:
      description: The file to write, as in out:notes.txt.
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
  - dest_equals_source # Both have the digest and size in the outputs.

smoke:
  arguments: {source: "in:hello.txt", dest: "out:copy.txt"}
  fixtures:
    "in:hello.txt": aGVsbG8K
  expect:
    digest: "sha256:5891b5b522d5df086d0ff0b110fbd9d21bb4fc7163af34d08286a2e846f6be03"
    size: 6
