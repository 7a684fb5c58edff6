name: file.list
summary: List a folder, a page at a time.
provider: file
effect: read
risk: low
time_limit: 120
sources: [source]

arguments:
  type: object
  additionalProperties: false
  required: [source]
  properties:
    source:
      description: The folder, as in art:icons, or art:. for a whole root.
      type: string
    after:
      description: List the names after this one; pass the previous page's next.
      type: string
      maxLength: 4096
    limit:
      description: The most entries on the page.
      type: integer
      minimum: 1
      maximum: 1000
      default: 1000

outputs:
  type: object
  additionalProperties: false
  required: [entries, total]
  properties:
    entries:
      description: One page, in order of name.
      type: array
      maxItems: 1000
      items:
        type: object
        additionalProperties: false
        required: [name, kind, size]
        properties:
          name: {type: string}
          kind: {enum: [file, folder, link, other]}
          size: {description: In bytes; 0 for all but files., type: integer, minimum: 0}
          escaped:
            description: No path can hold this name, so it is spelt with backslash escapes.
            type: boolean
    total:
      description: How many entries the whole folder has.
      type: integer
      minimum: 0
    next:
      description: The value of after for the next page. The last page has none.
      type: string

postconditions:
  - folder_has_entries # Listing the page again gives the outputs.

smoke:
  arguments: {source: "in:notes"}
  fixtures:
    "in:notes/hello.txt": aGVsbG8K
    "in:notes/old/hello.txt": aGVsbG8K
  expect:
    total: 2
    entries:
      - {name: hello.txt, kind: file, size: 6}
      - {name: old, kind: folder, size: 0}
