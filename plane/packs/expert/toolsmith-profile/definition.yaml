# A profile is a draft to adapt. The planner does not see it until it is enabled.
format: fabric-definition/1
name: toolsmith-profile
version: 1
summary: Turn a need that nothing meets into a contract that a person has reviewed.
planning: agentic
flow: linear
skills: [closing-a-gap]

inputs:
  need: {type: string, summary: "What needs doing, in up to 200 characters."}

# No run can add or promote a capability, so these are a person's commands.
stages:
  - name: find
    summary: Look for a capability, with fabric capability find. Fabric has no handler for this.
  - name: draft
    summary: Write a contract for the gap, with fabric acquisition draft. Fabric has no handler for this.
  - name: review
    approval: Does the contract do what is needed, and no more?
  - name: qualify
    summary: Run its smoke, with fabric capability qualify. Fabric has no handler for this.
