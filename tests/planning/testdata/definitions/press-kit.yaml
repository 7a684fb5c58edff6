format: fabric-definition/1
name: press-kit
version: 1
summary: Pack a picture for a press outlet, as the untouched original and a JPEG preview.
planning: deterministic
flow: dag
labels: [press, Press Request]
inputs:
  source: {type: path, jira: customfield_10201, summary: The source picture.}
  outlet: {type: string, jira: customfield_10207, summary: The outlet that it is for.}
  width: {type: integer, jira: customfield_10202, summary: The preview's width in pixels.}
  background: {type: string, default: black, summary: The colour behind transparent parts of the preview.}
stages:
  - name: original
    uses: file.copy
    with: {source: "${inputs.source}", dest: "out:press/${run.ticket}/${inputs.outlet}/original"}
  - name: preview
    uses: image.resize
    with:
      source: ${inputs.source}
      dest: out:press/${run.ticket}/${inputs.outlet}/preview.jpg
      width: ${inputs.width}
      background: ${inputs.background}
  - name: checksum
    after: [preview]
    uses: file.hash
    with: {source: "${original.files.dest}"}
