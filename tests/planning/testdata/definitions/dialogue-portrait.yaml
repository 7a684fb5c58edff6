format: fabric-definition/1
name: dialogue-portrait
version: 1
summary: Cut a square portrait out of a character's picture for the dialogue box, with a small copy for the party bar.
planning: agentic
flow: dag
labels: [portrait, Character Portrait]
inputs:
  source: {type: path, jira: customfield_10201, summary: The character's picture.}
  left: {type: integer, jira: customfield_10203, summary: Pixels from the left edge to the square.}
  top: {type: integer, jira: customfield_10204, summary: Pixels from the top edge to the square.}
  size: {type: integer, jira: customfield_10205, summary: The square's side in pixels.}
  mini_width: {type: integer, default: 48, summary: The width of the party bar's copy.}
stages:
  - name: cut
    uses: image.crop
    with:
      source: ${inputs.source}
      dest: out:portraits/${run.ticket}/portrait.png
      x: ${inputs.left}
      "y": ${inputs.top}
      width: ${inputs.size}
      height: ${inputs.size}
  - name: mini
    uses: image.resize
    with: {source: "${cut.files.dest}", dest: "out:portraits/${run.ticket}/mini.png", width: "${inputs.mini_width}"}
  - name: checksum
    uses: file.hash
    with: {source: "${cut.files.dest}"}
