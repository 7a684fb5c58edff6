format: fabric-definition/1
name: shop-icon
version: 1
summary: Scale an item's picture into an icon for the in-game shop.
planning: agentic
flow: linear
labels: [storefront]
inputs:
  source: {type: path, jira: customfield_10201, summary: The source picture.}
  width: {type: integer, jira: customfield_10202, summary: The icon's width in pixels.}
stages:
  - name: scale
    uses: image.resize
    with: {source: "${inputs.source}", dest: "out:shop/${run.ticket}/icon.png", width: "${inputs.width}"}
  - name: checksum
    uses: file.hash
    with: {source: "${scale.files.dest}"}
