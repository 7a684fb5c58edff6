# Times are in seconds.

# A principal's roles are all of one type. People in a role that signs off are on the
# roster, and a requirement can wait for them. A sponsored principal counts as its sponsor.
roles:
  admin: {type: person, signs_off: true}
  reviewer: {type: person, signs_off: true}
  operator: {type: person}
  auditor: {type: person}
  agent: {type: agent, machine: true}
  attestor: {type: attestor, machine: true}
  assistant: {type: assistant, sponsored: true}
  service: {type: service, sponsored: true}

founder:
  roles: [admin]
  invitation: 2592000 # 30 days to join

service:
  roles: [service]

limits:
  roster: 200 # people who sign off
  keys: 50 # that one principal has had; one entry revokes them all
  invitation: 2592000 # 30 days
  token: 31536000 # a year
  request: 604800 # a week on hold
  approval: 86400 # a day, while it waits for other approvals
  approvals: 32 # on one request
  smoke: 2592000 # 30 days, to qualify or pilot on it
  roots: 64 # of one agent
  locks: 12000 # bytes, in one root
  poll: 90 # since the agent last gave its health
  operation:
    queue: 86400 # a day to start
    grace: 30 # on top of the contracts' time limits
    roots: 3 # that it writes to; with their locks, its receipt must fit in one entry
    attempts: 5 # starts that changed nothing

# Who approves a write.
approvers: [admin, reviewer]

profiles:
  team:
    admins: 2
    separation: true # nobody approves their own request
    approvals: # of an operation, by effect and risk
      read: {low: 0, medium: 0, high: 0}
      write: {low: 1, medium: 1, high: 1}
      external: {low: 1, medium: 1, high: 1}
  solo:
    admins: 1
    separation: false
    approvals:
      read: {low: 0, medium: 0, high: 0}
      write: {low: 1, medium: 1, high: 1}
      external: {low: 1, medium: 1, high: 1}
