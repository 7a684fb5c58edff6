# A profile is a draft to adapt. The planner does not see it until it is enabled.
# For sprite characters with nothing left to bind, use the pack character-production.
format: fabric-definition/1
name: character-production-profile
version: 1
summary: Take a character from its concept to a rigged prefab, in a studio's own stages.
planning: agentic
flow: linear

inputs:
  character: {type: string, summary: "The character's name, as in Orc."}
  art: {type: path, summary: The layered document of its flat art.}
  work: {type: path, default: "work:characters", summary: Where the export and the contact sheet go.}
  game: {type: path, default: "game:.", summary: The folder that holds Assets.}
  characters: {type: string, default: Assets/Characters, summary: The folder of the characters' folders.}

stages:
  - name: concept
    summary: Draw the character from its brief. Fabric has no handler for this.
  - name: flat
    one_of:
      - {uses: photoshop.export.png, with: &flat {source: "${inputs.art}", dest: "${inputs.work}/${run.id}/art/flat.png"}}
      - {uses: gimp.export.png, with: *flat}
  - name: sheet
    uses: review.sheet
    with: {folder: "${inputs.work}/${run.id}/art", files: "${flat.wrote}", dest: "${inputs.work}/${run.id}/sheet.png", transparency: required}
  - name: review
    approval: Is the flat art right?
    shows: [sheet]
  - name: sprite
    uses: unity-editor.asset.import
    with: {project: "${inputs.game}", source: "${flat.files.dest}", asset: &sprite "${inputs.characters}/${inputs.character}/Flat.png"}
    rollback: {uses: unity-editor.change.undo, with: {project: "${inputs.game}", change: "${sprite.outputs.change}"}}
  - name: rig
    summary: Give the sprite its bones and weights. Fabric has no handler for this.
  - name: prefab
    uses: unity-editor.prefab.create
    with: {project: "${inputs.game}", asset: "${inputs.characters}/${inputs.character}/${inputs.character}.prefab", sprite: *sprite}
    rollback: {uses: unity-editor.change.undo, with: {project: "${inputs.game}", change: "${prefab.outputs.change}"}}
