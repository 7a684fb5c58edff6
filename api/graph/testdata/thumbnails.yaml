# Makes a thumbnail of each picture in a folder.
name: thumbnails
version: 1
summary: Thumbnails for the café's menu.
effect: write
inputs:
  folder: {type: path, jira: customfield_10010}
  width: {type: integer, default: 128}
nodes:
  list:
    uses: file.list@pin
    with: {source: "${inputs.folder}"}
    retries: 2
  resize:
    uses: image.resize@pin
    for_each: ${list.outputs.entries}
    when:
      - ${item.kind} == file
      - ${item.name} ends_with .png
    with: {source: "${inputs.folder}/${item.name}", dest: "out:${item.name}", width: "${inputs.width}"}
    rollback:
      uses: file.copy@pin
      with: {source: "${resize.files.dest}", dest: "rejected:${resize.outputs.height}/${item.name}"}
  sign_off: {approval: "Do the thumbnails look right?", after: [resize]}
  pause: {wait: 1d12h, after: sign_off}
  deliver:
    uses: file.copy@pin
    after: pause
    for_each: ${resize.items}
    with: {source: "${item.files.dest}", dest: "web:${run.date}/${item.item.name}"}
    agent: studio-2
    replace: true
