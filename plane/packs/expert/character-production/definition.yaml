format: fabric-definition/1
name: character-production
version: 1
summary: Take a character from flat art to a reviewed and tested Unity build.
planning: deterministic
flow: linear
skills: [character-source-art, character-review, character-recovery]

# The graph declares the inputs, and which fields of a ticket give them.
stages:
  - name: produce
    summary: Flat art, animation, prefab, ability and effect, the final review, Addressables, tests and the build.
    graph: character-production@1
