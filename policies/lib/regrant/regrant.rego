# METADATA
# description: |
#   After an activation the plane decides again, under the new bundle, the decisions by which each
#   thing was granted. Its answer comes with the next check.
package lib.regrant

import data.lib.standing

holds(grant) if standing.under_this_policy(grant)

holds(_) if [input.request.regrant.bundle, input.request.regrant.unmet] == [input.records.workspace.bundle, []]
