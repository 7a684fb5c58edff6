format: fabric-definition/1
name: web-export
version: 1
summary: Export a picture for the studio's website in another format, at its full size.
planning: agentic
flow: linear
labels: [website]
inputs:
  source: {type: path, jira: customfield_10201, summary: The source picture.}
  format: {type: string, jira: customfield_10206, summary: "The extension to write, such as webp, jpg or png."}
  background: {type: string, default: white, summary: The colour behind transparent parts.}
stages:
  - name: export
    uses: image.convert
    with:
      source: ${inputs.source}
      dest: out:web/${run.ticket}/picture.${inputs.format}
      background: ${inputs.background}
  - name: measure
    uses: image.inspect
    with: {source: "${export.files.dest}"}
