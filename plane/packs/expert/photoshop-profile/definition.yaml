# A profile is a draft to adapt. The planner does not see it until it is enabled.
format: fabric-definition/1
name: photoshop-profile
version: 1
summary: Place a picture and a caption in a Photoshop template, export it, and have it reviewed.
planning: deterministic
flow: linear

inputs:
  template: {type: path, summary: The layered document.}
  picture: {type: path, summary: The picture to place in it.}
  caption: {type: string, summary: The words of its text layer.}
  frame: {type: string, default: Subject frame, summary: The layer to which the picture is fitted.}
  caption_layer: {type: string, default: Caption, summary: The text layer.}
  work: {type: path, default: "work:photoshop", summary: Where the documents and the export go.}

# Each stage is an operation of its own, so each saves a document for the next.
stages:
  - name: place
    uses: photoshop.layer.place
    with: {source: "${inputs.template}", picture: "${inputs.picture}", name: Subject, frame: "${inputs.frame}", dest: "${inputs.work}/${run.id}/placed.psd"}
  - name: caption
    uses: photoshop.text.set
    with: {source: "${place.files.dest}", layer: "${inputs.caption_layer}", text: "${inputs.caption}", dest: "${inputs.work}/${run.id}/captioned.psd"}
  - name: export
    uses: photoshop.export.png
    with: {source: "${caption.files.dest}", dest: "${inputs.work}/${run.id}/art/picture.png"}
  - name: sheet
    uses: review.sheet
    with: {folder: "${inputs.work}/${run.id}/art", files: "${export.wrote}", dest: "${inputs.work}/${run.id}/sheet.png"}
  - name: review
    approval: Are the picture and its caption right?
    shows: [sheet]
