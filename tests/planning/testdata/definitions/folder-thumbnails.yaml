format: fabric-definition/1
name: folder-thumbnails
version: 1
summary: Make a thumbnail of each picture in a folder.
planning: agentic
flow: linear
inputs:
  folder: {type: path, jira: customfield_10208, summary: The folder of pictures.}
  width: {type: integer, jira: customfield_10202, summary: Each thumbnail's width in pixels.}
stages:
  - name: list
    uses: file.list
    with: {source: "${inputs.folder}"}
    retries: 2
  - name: shrink
    uses: image.resize
    for_each: ${list.outputs.entries}
    when: ["${item.kind} == file"]
    with:
      source: ${inputs.folder}/${item.name}
      dest: out:thumbs/${run.ticket}/${item.name}
      width: ${inputs.width}
