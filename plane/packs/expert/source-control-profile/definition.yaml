# A profile is a draft to adapt. The planner does not see it until it is enabled.
format: fabric-definition/1
name: source-control-profile
version: 1
summary: Commit a folder's changes to Git, push them, and read the remote back.
planning: deterministic
flow: linear

inputs:
  folder: {type: path, summary: The folder or the file whose changes are delivered.}
  message: {type: string, summary: What the commit says after the ticket's key.}
  repo: {type: path, default: "game:.", summary: The Git repository.}
  remote: {type: string, default: origin, summary: The remote's name in the workstation's settings.}
  branch: {type: string, default: main, summary: "The branch that is checked out, and pushed to."}

stages:
  - name: changes
    uses: git.status
    with: {repo: "${inputs.repo}", under: "${inputs.folder}", digests: true}
  - name: commit
    summary: A person approves each file's digest, and a file that differs from it is refused.
    uses: git.commit
    hold: true
    with:
      repo: ${inputs.repo}
      branch: ${inputs.branch}
      files: ${changes.outputs.files}
      delete: ${changes.outputs.delete}
      message: "${run.ticket}: ${inputs.message}"
  - name: push
    uses: git.push
    hold: true
    with: &pushed {repo: "${inputs.repo}", remote: "${inputs.remote}", branch: "${inputs.branch}", commit: "${commit.outputs.commit}"}
  - name: read_back
    uses: git.remote
    retries: 2
    with: *pushed
