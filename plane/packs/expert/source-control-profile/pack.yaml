name: source-control-profile
summary: Commit a folder's changes to Git, push them, and read the remote back.
