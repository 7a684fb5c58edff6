# METADATA
# description: The id of the record that gives each place in a run one operation at a time.
package lib.place

id(step) := sprintf("%s/%s/%d%s", [step.run, step.node, step.item, {true: "/rollback", false: ""}[step.rollback]])
