# The catalogue. For each action: the slot of the record that it is about, and the slots
# that it may write, each with the moves of state that it may make. Any other write is
# refused by the plane and by the verifier, whatever the gate says. The schema of the
# action's input gives each slot's kind of record.
actions:
  workspace.init:
    says: Begin a log, pinning its keys, founders and first bundle.
    resource: workspace
    writes:
      workspace: []
      roster: []
      plane: [new -> active]
      invitations: [new -> open]
      keys: [new -> active]
  workspace.create:
    says: Make a workspace. Asked in the workspace system.
    resource: created
    writes:
      created: []

  invitation.create:
    says: Invite one person, or a number of machines.
    resource: invitation
    writes:
      invitation: [new -> open]
      key: [new -> active]
  invitation.withdraw:
    says: End an open invitation.
    resource: invitation
    writes:
      invitation: [open -> withdrawn]
  principal.join:
    says: Become a principal, with an invitation and a new key.
    resource: principal
    writes:
      invitation: [open -> open, open -> used]
      principal: [new -> active]
      key: [new -> active]
      roster: []
  principal.update:
    says: Change a principal's roles and groups.
    resource: principal
    writes:
      principal: [active -> active]
      roster: []
  principal.retire:
    says: End a principal's access. Its earlier evidence stands.
    resource: principal
    writes:
      principal: [active -> retired]
      agent: [active -> retired]
      roster: []
  key.rotate:
    says: Replace one's own key. Its earlier evidence stands.
    resource: principal
    writes:
      principal: [active -> active]
      old: [active -> rotated]
      key: [new -> active]
  key.revoke:
    says: Declare a principal's keys compromised, and void their evidence from an index on.
    resource: principal
    writes:
      principal: [active -> revoked, retired -> revoked, revoked -> revoked]
      agent: [active -> revoked, retired -> revoked, revoked -> revoked]
      keys: [active -> revoked, rotated -> revoked, revoked -> revoked]
      roster: []
  token.create:
    says: Give a service a long-lived token.
    resource: token
    writes:
      token: [new -> active]
      principal: [new -> active]
  token.revoke:
    says: End a service token.
    resource: token
    writes:
      token: [active -> revoked]

  request.approve:
    says: Sign off a held request, which is then decided again.
    resource: request
    writes:
      request: [held -> approved, approved -> approved]
  request.reject:
    says: Refuse a held request, or withdraw one's own.
    resource: request
    writes:
      request: [held -> rejected, approved -> rejected]
  request.close:
    says: End a request that expired, or was denied once approved.
    resource: request
    writes:
      request: [held -> expired, approved -> denied]

  capability.add:
    says: Register a contract. A changed one starts again as a candidate.
    resource: capability
    writes:
      capability: [new -> candidate, candidate -> candidate, qualified -> candidate, pilot -> candidate]
  capability.smoke:
    says: Queue a contract's smoke on an agent.
    resource: operation
    writes:
      operation: [new -> queued]
  capability.qualify:
    says: Record that a candidate passed its smoke.
    resource: capability
    writes:
      capability: [candidate -> qualified]
  capability.pilot:
    says: Let a qualified capability do real work, each write approved.
    resource: capability
    writes:
      capability: [qualified -> pilot]

  agent.report:
    says: Record an agent's roots and provider health.
    resource: agent
    writes:
      agent: [new -> active, active -> active]
  operation.submit:
    says: Queue calls of capabilities on one agent.
    resource: operation
    writes:
      operation: [new -> queued]
  operation.start:
    says: Hand an operation to its agent, and lock its targets.
    resource: operation
    writes:
      operation: [queued -> running]
      roots: []
  operation.finish:
    says: Record an agent's receipt.
    resource: operation
    writes:
      operation:
        - running -> succeeded
        - running -> failed
        - running -> cancelled
        - running -> queued
        - running -> unknown
        - unknown -> succeeded
        - unknown -> failed
        - unknown -> cancelled
        - unknown -> queued
        - unknown -> unknown
      roots: []
      capability: [candidate -> candidate, qualified -> qualified, pilot -> pilot]
  operation.cancel:
    says: End a queued operation, or ask a running one to stop.
    resource: operation
    writes:
      operation: [queued -> cancelled, running -> running]
  operation.expire:
    says: End a wait or a lease whose time has passed.
    resource: operation
    writes:
      operation: [queued -> expired, running -> unknown, running -> queued, running -> failed, running -> cancelled]
  operation.settle:
    says: Decide an unknown write, on a later read of its targets.
    resource: operation
    writes:
      operation: [unknown -> succeeded, unknown -> failed]
      roots: []

  evidence.add:
    says: Admit a signed statement.
    resource: admission
  audit.export:
    says: Take a copy of the log.
    resource: workspace
