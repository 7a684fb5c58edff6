# A profile is a draft to adapt. The planner does not see it until it is enabled.
format: fabric-definition/1
name: unity-profile
version: 1
summary: Import a picture into a Unity project as a sprite, and check that no reference has broken.
planning: deterministic
flow: linear

inputs:
  picture: {type: path, summary: The picture to import.}
  asset: {type: string, summary: "Its place in the project, as in Assets/Icons/Gem.png."}
  game: {type: path, default: "game:.", summary: The folder that holds Assets. No editor may have it open.}

stages:
  - name: baseline
    summary: A project has broken references of its own, so only new ones count.
    uses: unity.references.validate
    with: {project: "${inputs.game}"}
  - name: sprite
    uses: unity.sprite.import
    with: {project: "${inputs.game}", source: "${inputs.picture}", asset: "${inputs.asset}"}
    rollback: {uses: unity.rollback, with: {project: "${inputs.game}", created: "${sprite.outputs.created}"}}
  - name: references
    uses: unity.references.validate
    with: {project: "${inputs.game}", known: "${baseline.outputs.known}", fail_on: new}
