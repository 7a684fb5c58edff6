# The catalogue. For each action: the slot of the record that it is about, and the slots
# that it may write, each with the moves of state that it may make. Any other write is
# refused by the plane and by the verifier, whatever the gate says. The schema of the
# action's input gives each slot's kind of record. Only the decisions of an erasable action,
# and denials, may lose their content, after which they do not replay.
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
      seal: [new -> active]
      recovery: [new -> active]
      recovery_key: [new -> active]
      policy: [new -> active]
  workspace.create:
    says: Make a workspace. Asked in the workspace system.
    resource: created
    writes:
      created: []
  workspace.stop:
    says: Stop all work, at once.
    resource: workspace
    erasable: true
    writes:
      workspace: []
  workspace.resume:
    says: Lift the workspace's stop.
    resource: workspace
    writes:
      workspace: []
  workspace.close:
    says: End the log for good. It can still be read and exported.
    resource: workspace
  workspace.condemn:
    says: Have the plane close another workspace's log, whatever its policy says. Asked in the workspace system.
    resource: created
    writes:
      created: []
  workspace.recommission:
    says: Give a workspace whose log is closed a new one, which cites it. Asked in the workspace system.
    resource: created
    writes:
      created: []
  workspace.recover:
    says: Invite admins with the recovery key, or have it name its successor.
    resource: workspace
    writes:
      workspace: []
      invitations: [new -> open]
      keys: [new -> active]
      recovery: [active -> active]
      old: [active -> rotated]
      key: [new -> active]
  recovery.replace:
    says: Replace a recovery key that has leaked, or is lost.
    resource: recovery
    writes:
      workspace: []
      recovery: [active -> active]
      old: [active -> rotated]
      key: [new -> active]

  policy.activate:
    says: Put a bundle in force, and recall all that is granted.
    resource: policy
    writes:
      policy: [new -> active, retired -> active]
      previous: [active -> retired]
      workspace: []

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
  account.link:
    says: Let an account at the OpenID Connect issuer sign in as a person.
    resource: principal
    writes:
      account: [new -> active, retired -> active, active -> active, suspended -> active]
      principal: [active -> active]
      previous: [active -> retired, suspended -> retired]
  account.join:
    says: Become a person, with the roles that the data gives one's groups at the issuer.
    resource: principal
    writes:
      account: [new -> active]
      principal: [new -> active]
      key: [new -> active]
      roster: []
  account.refresh:
    says: Sign in through the issuer. It is logged if roles that came from groups change.
    resource: principal
    writes:
      account: [active -> active, active -> suspended, suspended -> active]
      principal: [active -> active]
      roster: []
  account.unlink:
    says: Stop an account from signing in, and end its logins.
    resource: account
    writes:
      account: [active -> retired, suspended -> retired]
      principal: [active -> active, retired -> retired, revoked -> revoked]
  override.open:
    says: Break the glass. For a time, one admin's approval suffices for the actions that the data lists.
    resource: principal
    writes:
      principal: [active -> active]
  override.review:
    says: Review another person's override, which ends it.
    resource: principal
    writes:
      principal: [active -> active, retired -> retired, revoked -> revoked]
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
      keys: [active -> revoked, rotated -> revoked, retired -> revoked, revoked -> revoked]
      roster: []
      workspace: []
  passkey.add:
    says: Give oneself a passkey, once a key that one already has confirms it.
    resource: principal
    writes:
      principal: [active -> active]
      key: [new -> active]
  passkey.remove:
    says: End a passkey, with its logins and pending approvals. Its earlier evidence stands.
    resource: key
    writes:
      key: [active -> retired]
      holder: [active -> active]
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
      approver: [active -> active]
  request.reject:
    says: Refuse a held request, or withdraw one's own.
    resource: request
    erasable: true
    writes:
      request: [held -> rejected, approved -> rejected]
      streak: []
  request.close:
    says: End a request that expired, or was denied once approved.
    resource: request
    writes:
      request: [held -> expired, approved -> denied]

  capability.add:
    says: Register a contract. A changed one starts again as a candidate.
    resource: capability
    writes:
      capability:
        - new -> candidate
        - candidate -> candidate
        - qualified -> candidate
        - pilot -> candidate
        - production -> candidate
        - suspended -> candidate
      workspace: []
  capability.smoke:
    says: Queue a contract's smoke on an agent.
    resource: operation
    writes:
      operation: [new -> queued]
  capability.qualify:
    says: Record that a candidate passed its smoke.
    resource: capability
    erasable: true
    writes:
      capability: [candidate -> qualified]
  capability.pilot:
    says: Let a qualified capability do real work, each write approved.
    resource: capability
    erasable: true
    writes:
      capability: [qualified -> pilot]
  capability.attest:
    says: Record an attestor's word on the latest smoke.
    resource: capability
    erasable: true
    writes:
      capability:
        - candidate -> candidate
        - qualified -> qualified
        - pilot -> pilot
        - production -> production
        - suspended -> suspended
  case.judge:
    says: Accept or reject a finished write, as a case for one capability.
    resource: case
    erasable: true
    writes:
      case:
        - new -> accepted
        - new -> rejected
        - accepted -> accepted
        - accepted -> rejected
        - rejected -> accepted
        - rejected -> rejected
      casebook: []
      capability: [production -> suspended]
      workspace: []
  capability.review:
    says: Sign a review of an exact set of cases.
    resource: capability
    writes:
      casebook: []
  capability.promote:
    says: Move a pilot to production, on its field results.
    resource: capability
    erasable: true
    writes:
      capability: [pilot -> production]
  capability.inherit:
    says: Give a reworded or narrowed contract the standing of the one before it.
    resource: capability
    erasable: true
    writes:
      capability: [candidate -> pilot, candidate -> production, qualified -> pilot, qualified -> production]
      workspace: []
  capability.recheck:
    says: Check a capability again, and suspend it if it has lost its grounds.
    resource: capability
    writes:
      capability: [pilot -> pilot, production -> production, pilot -> suspended, production -> suspended]
      workspace: []
  capability.resume:
    says: Put a suspended capability back to work.
    resource: capability
    erasable: true
    writes:
      capability: [suspended -> pilot, suspended -> production]
      workspace: []
      field: []

  # The Toolsmith's. They write only its own records, which no other action reads.
  acquisition.open:
    says: Put a need that nothing meets on record, once. It grants and runs nothing.
    resource: acquisition
    erasable: true
    writes:
      acquisition: [new -> open, met -> open, dismissed -> open]
      backlog: []
  acquisition.dismiss:
    says: End an acquisition that nobody means to do.
    resource: acquisition
    erasable: true
    writes:
      acquisition: [open -> dismissed]
      backlog: []
  acquisition.close:
    says: End an acquisition whose need is now met.
    resource: acquisition
    writes:
      acquisition: [open -> met]
      backlog: []

  graph.register:
    says: Compile a graph, as a candidate.
    resource: graph
    writes:
      graph: [new -> candidate, candidate -> candidate]
  graph.check:
    says: Qualify a graph on a dry run.
    resource: graph
    writes:
      graph: [candidate -> qualified, suspended -> qualified]
  graph.certify:
    says: Sign an independent review of a graph.
    resource: graph
    writes:
      graph: [qualified -> certified]
  graph.publish:
    says: Let a certified graph be commissioned.
    resource: graph
    writes:
      graph: [certified -> published]
  graph.recheck:
    says: Check a graph again, and suspend it if it has lost its grounds.
    resource: graph
    writes:
      graph: [published -> published, suspended -> suspended, published -> suspended, suspended -> published]
  graph.resume:
    says: Publish a suspended graph again.
    resource: graph
    writes:
      graph: [suspended -> published]

  procedure.observe:
    says: Record what the plane saw of a written procedure.
    resource: procedure
    writes:
      procedure:
        - new -> reachable
        - new -> unreachable
        - reachable -> reachable
        - unreachable -> unreachable
        - lost -> lost
        - reachable -> unreachable
        - unreachable -> reachable
        - unreachable -> lost
        - lost -> reachable
      workspace: []
  commission.create:
    says: Let a graph run unattended, within a scope.
    resource: commission
    erasable: true
    writes:
      commission: [new -> active, expired -> active, revoked -> active]
  commission.recheck:
    says: Check a commission again, and suspend it if it has lost its grounds.
    resource: commission
    writes:
      commission: [active -> active, suspended -> suspended, active -> suspended, suspended -> active]
  commission.resume:
    says: Put a suspended commission back to work.
    resource: commission
    erasable: true
    writes:
      commission: [suspended -> active]
  commission.revoke:
    says: End a commission.
    resource: commission
    erasable: true
    writes:
      commission: [active -> revoked, suspended -> revoked]
  commission.expire:
    says: End a commission whose time has passed.
    resource: commission
    writes:
      commission: [active -> expired, suspended -> expired]

  run.start:
    says: Begin a run of a graph, on sealed inputs.
    resource: run
    erasable: true
    writes:
      run: [new -> running]
      commission: [active -> active]
      claim: []
      plan: [proposed -> accepted]
      replaced: [failed -> failed]
      habits: []
      sandbox: [granted -> used]
  run.advance:
    says: Record how a node ended.
    resource: run
    erasable: true
    writes:
      run: [running -> running]
  run.read:
    says: Queue a read of files that a step wrote, to check or carry them.
    resource: operation
    writes:
      operation: [new -> queued]
  run.end:
    says: Record a run's outcome.
    resource: run
    erasable: true
    writes:
      run: [running -> succeeded, running -> failed]
      streak: []
  run.stop:
    says: Stop a run, at once.
    resource: run
    erasable: true
    writes:
      run: [running -> stopped, stopped -> stopped]
  run.resume:
    says: Start a run again, without repeating what finished.
    resource: run
    erasable: true
    writes:
      run: [stopped -> running, failed -> running, succeeded -> running]
      plan: [proposed -> accepted]

  agent.report:
    says: Record an agent's roots and provider health.
    resource: agent
    writes:
      agent: [new -> active, active -> active]
  connector.report:
    says: Record the tools that an agent has discovered on an MCP server.
    resource: connector
    writes:
      connector: []
  agent.stop:
    says: Stop a workstation's work, at once.
    resource: agent
    erasable: true
    writes:
      agent: [active -> active]
  agent.resume:
    says: Lift an agent's stop.
    resource: agent
    writes:
      agent: [active -> active]
  operation.submit:
    says: Queue calls of capabilities on one agent.
    resource: operation
    erasable: true
    on_behalf_of: requester # of a run that is under no commission: Cedar must permit them too
    writes:
      operation: [new -> queued]
      step: []
      run: [running -> running]
  operation.start:
    says: Hand an operation to its agent, and lock its targets.
    resource: operation
    writes:
      operation: [queued -> running]
      roots: []
      fields: []
  operation.finish:
    says: Record an agent's receipt.
    resource: operation
    erasable: true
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
      run: [running -> running, stopped -> stopped, failed -> failed]
      roots: []
      fields: []
      capability:
        - candidate -> candidate
        - qualified -> qualified
        - pilot -> pilot
        - production -> production
        - suspended -> suspended
        - pilot -> suspended
        - production -> suspended
      agent: [active -> active]
      workspace: []
  operation.cancel:
    says: End a queued operation, or ask a running one to stop.
    resource: operation
    writes:
      operation: [queued -> cancelled, running -> running]
  operation.expire:
    says: End a wait or a lease whose time has passed.
    resource: operation
    writes:
      operation:
        [queued -> expired, queued -> queued, running -> unknown, running -> queued, running -> failed, running -> cancelled]
  operation.settle:
    says: Decide an unknown write, on a later read of its targets, or abandon it.
    resource: operation
    erasable: true
    writes:
      operation: [unknown -> succeeded, unknown -> failed, unknown -> abandoned]
      run: [running -> running, stopped -> stopped, failed -> failed]
      roots: []
      fields: []
      workspace: []

  evidence.add:
    says: Admit a signed statement, and list it under its subjects.
    resource: admission
    erasable: true
    writes:
      statement: []
      subjects: []
  evidence.revoke:
    says: Void a statement, and recall all that rests on it.
    resource: admission
    erasable: true
    writes:
      admission: [active -> revoked]
      workspace: []
  content.erase:
    says: Erase the users' content of some decisions.
    resource: workspace
    erases: true
    writes:
      admissions: [new -> erased, active -> erased, revoked -> erased, erased -> erased]
      runs: [succeeded -> succeeded, failed -> failed]
      retention: []
  audit.export:
    says: Take a copy of the log.
    resource: workspace
  audit.prove:
    says: Take a copy of the chain behind one operation.
    resource: operation
  run.prove:
    says: Take a copy of the chains behind all the operations of a run.
    resource: run

  model.add:
    says: Add a model's card, or replace it. That allows its hosts.
    resource: model
    writes:
      model: [new -> active, active -> active, retired -> active]
      routing: []
  model.retire:
    says: Take a model out of every lane.
    resource: model
    writes:
      model: [active -> retired]
      routing: []
  model.mode:
    says: Choose whether calls may go to the cloud.
    resource: routing
    writes:
      routing: []
  model.pin:
    says: Put a model first in a lane, whenever it may serve.
    resource: routing
    writes:
      routing: []
  model.budget:
    says: Bound what the workspace, or one principal, spends on models.
    resource: budget
    writes:
      budget: [new -> active, active -> active, retired -> active, active -> retired]
  model.route:
    says: Rank the models that may serve one call, and reserve what they could cost.
    resource: call
    writes:
      call: [new -> open]
      workspace_budget: [active -> active]
      caller_budget: [active -> active]
  model.settle:
    says: Record how some calls ended, and turn their reservations into spend.
    resource: principal
    writes:
      calls: [open -> settled]
      budgets: [active -> active, retired -> retired]
      models: [active -> active, retired -> retired]
      usage: []
  model.mark:
    says: Mark an answer helpful or incorrect.
    resource: call
    writes:
      call: [settled -> settled]
      model: [active -> active, retired -> retired]
  model.bench:
    says: Record how a model did at one lane's checkable tasks.
    resource: model
    writes:
      model: [active -> active]
  lesson.keep:
    says: Keep a cloud model's answer as a candidate lesson.
    resource: lesson
    erasable: true
    writes:
      lesson: [new -> candidate]
      shelf: []
  lesson.promote:
    says: Let a lesson count for its model, and advise local ones.
    resource: lesson
    writes:
      lesson: [candidate -> promoted]
      shelf: []
      model: [active -> active, retired -> retired]
  lesson.dismiss:
    says: End a lesson, after which its content can be erased.
    resource: lesson
    writes:
      lesson: [candidate -> dismissed, promoted -> dismissed]
      shelf: []
      model: [active -> active, retired -> retired]

  # What these erase is a document, which no decision needs in order to replay. Only one that is held can lose its request.
  knowledge.add:
    says: Add a source, or a new revision of one, which erases the last.
    resource: source
    erasable: true
    erases: true
    writes:
      source: [
        new -> active, new -> unavailable, removed -> active, removed -> unavailable, unavailable -> active, unavailable -> unavailable,
        active -> active, active -> degraded, degraded -> active, degraded -> degraded]
  knowledge.collect:
    says: Record that a fetched source has changed, has failed or is back.
    resource: source
    erases: true
    writes:
      source: [unavailable -> active, unavailable -> unavailable, active -> active, active -> degraded, degraded -> active, degraded -> degraded]
  knowledge.amend:
    says: Correct a source's label or collection.
    resource: source
    writes:
      source: [active -> active, degraded -> degraded, unavailable -> unavailable]
  knowledge.rank:
    says: Set the standing by which search weighs a source.
    resource: source
    writes:
      source: [active -> active, degraded -> degraded, unavailable -> unavailable]
  knowledge.remove:
    says: Leave a source's tombstone, and erase its content.
    resource: source
    erases: true
    writes:
      source: [active -> removed, degraded -> removed, unavailable -> removed]
  knowledge.vouch:
    says: Admit a producer's word on one revision of a source, for one caller.
    resource: source
    writes:
      voucher: []
  knowledge.verify:
    says: Ask whether a source is authoritative for the caller. The verdict is the answer.
    resource: source
  knowledge.tend:
    says: Ask for a refresh, a rebuild or an audit of the index.
    resource: chore
    writes:
      chore: []
  memory.teach:
    says: Add a note to what has been learnt.
    resource: memory
    erasable: true
    writes:
      memory: [new -> active]
  memory.correct:
    says: Replace a note, or put a correction beside what the log says.
    resource: memory
    erasable: true
    erases: true
    writes:
      memory: [new -> active, active -> active]
  memory.remove:
    says: Keep a memory from being recalled, and erase what was written in it.
    resource: memory
    erases: true
    writes:
      memory: [new -> removed, active -> removed, superseded -> removed]
  weave.say:
    says: Add a turn to a conversation's working memory.
    resource: conversation
    erasable: true
    writes:
      conversation: [new -> open, open -> open]
  weave.pin:
    says: Keep a turn whole however old it gets, or let it go.
    resource: conversation
    writes:
      conversation: [open -> open]
  weave.fold:
    says: Summarise and archive a conversation's oldest turns.
    resource: conversation
    erases: true
    writes:
      conversation: [open -> open]
  weave.remove:
    says: Erase a conversation.
    resource: conversation
    erases: true
    writes:
      conversation: [open -> removed]

  # None of these grants anything. A plan is carried out by run.start or run.resume.
  definition.add:
    says: Record a definition, as a draft.
    resource: definition
    writes:
      definition: [new -> draft, draft -> draft]
  definition.enable:
    says: Let the planner pick a definition that is ready.
    resource: definition
    writes:
      definition: [draft -> active, disabled -> active]
  definition.disable:
    says: Take a definition from the planner.
    resource: definition
    writes:
      definition: [active -> disabled]
  skill.add:
    says: Add a skill as knowledge, or a new revision of one, which erases the last and ends its contract.
    resource: skill
    erasable: true
    erases: true
    writes:
      skill: [new -> knowledge, removed -> knowledge, knowledge -> knowledge, active -> knowledge]
  skill.activate:
    says: Bind one revision of a skill to exact capabilities, by a reviewed contract.
    resource: skill
    erasable: true
    writes:
      skill: [knowledge -> active, active -> active]
  skill.deactivate:
    says: End a skill's contract.
    resource: skill
    writes:
      skill: [active -> knowledge]
  skill.remove:
    says: Leave a skill's tombstone, and erase its text.
    resource: skill
    erases: true
    writes:
      skill: [knowledge -> removed, active -> removed]
  specialist.qualify:
    says: Record a model's result on a specialist's test set.
    resource: specialist
    writes:
      specialist: [new -> qualified, new -> failed, qualified -> qualified, qualified -> failed, failed -> qualified, failed -> failed]
  advice.ask:
    says: Put one Context Envelope to one specialist, within a budget.
    resource: advice
    writes:
      advice: [new -> open]
  advice.end:
    says: Record a specialist's answer, or discard it.
    resource: advice
    erasable: true
    writes:
      advice: [open -> answered, open -> unusable, open -> discarded]
  advice.disable:
    says: Switch off all advice from models, at once. Deterministic work goes on.
    resource: routing
    erasable: true
    writes:
      routing: []
  advice.enable:
    says: Switch advice on again.
    resource: routing
    writes:
      routing: []
  plan.make:
    says: Record a plan, a revision or a replan, with its confidence.
    resource: plan
    erasable: true
    writes:
      plan: [new -> proposed]
      former: [proposed -> superseded, accepted -> superseded]

  recording.start:
    says: Begin a recording, on a person's consent at that workstation.
    resource: recording
    writes:
      recording: [new -> running]
      reservation: []
  recording.append:
    says: Add a segment of observations to a recording.
    resource: recording
    writes:
      recording: [running -> running, stopped -> stopped]
  recording.stop:
    says: End a recording's capture.
    resource: recording
    writes:
      recording: [running -> stopped, stopped -> stopped]
  recording.cancel:
    says: End a recording's capture, erase what it has, and free its ticket.
    resource: recording
    erases: true
    writes:
      recording: [running -> discarded, stopped -> discarded]
      reservation: []
  recording.delete:
    says: Erase a recording, leave its tombstone, and free its ticket.
    resource: recording
    erases: true
    writes:
      recording: [running -> deleted, stopped -> deleted]
      reservation: []
  recording.shred:
    says: Note a workstation's receipt for the pictures that it deleted.
    resource: recording
    writes:
      recording: [running -> running, stopped -> stopped, discarded -> discarded, deleted -> deleted]
  recording.review:
    says: Record a person's verdicts on a recording's steps and gaps.
    resource: recording
    erases: true
    writes:
      recording: [stopped -> stopped]
  recording.rehearse:
    says: Grant one run of a recording's candidate, in one sandbox.
    resource: sandbox
    writes:
      sandbox: [controlled -> granted]
  analysis.start:
    says: Begin to make a candidate graph of a recording, and erase the last.
    resource: recording
    erases: true
    writes:
      recording: [stopped -> stopped]
  analysis.cancel:
    says: End an analysis, and keep nothing of it.
    resource: recording
    writes:
      recording: [stopped -> stopped]
  analysis.end:
    says: Record a whole analysis, or why there is none.
    resource: recording
    writes:
      recording: [stopped -> stopped]
  adapter.attest:
    says: Note an attestor's word on one build of an adapter.
    resource: adapter
    writes:
      adapter: []
  sandbox.attest:
    says: Note an attestor's word that a folder is disposable.
    resource: sandbox
    writes:
      sandbox: [new -> open]
  sandbox.control:
    says: Give a workstation a fence for live control in a sandbox, on a person's consent there.
    resource: sandbox
    writes:
      sandbox: [open -> controlled]

  # Coding assistants.
  fractal.begin:
    says: Open a process, in which an assistant may remember.
    resource: process
    writes:
      process: [new -> open]
  fractal.remember:
    says: Add a private memory to a process, perhaps in place of another.
    resource: memory
    erasable: true
    writes:
      memory: [new -> active]
      replaced: [active -> superseded]
      process: [open -> open]
  fractal.finish:
    says: Close a process that has its three memories, with a hand-off.
    resource: process
    erasable: true
    writes:
      memory: [new -> active]
      process: [open -> finished]
  fractal.share:
    says: Let the workspace recall one of a process's memories.
    resource: memory
    writes:
      memory: [active -> active]
  packet.record:
    says: Open a packet under a profile of checks, or move it to another revision.
    resource: packet
    writes:
      packet: []
  packet.check:
    says: Add the signed result of one check to a packet.
    resource: packet
    writes:
      packet: []
  packet.verify:
    says: Add an independent verifier's signature on a packet as it is.
    resource: packet
    writes:
      packet: []
  packet.judge:
    says: Work out a packet's statuses and blockers.
    resource: packet
  command.ask:
    says: Let a coding assistant's material action run, once.
    resource: command
    erasable: true
    writes:
      command: [new -> used, new -> granted, used -> used, used -> granted, granted -> used, granted -> granted]
  watch.start:
    says: Set the Foreman to watch one goal.
    resource: watch
    writes:
      watch: [new -> active, stopped -> active, active -> active]
  watch.assess:
    says: Pick the Foreman's next step, from an assessor's probabilities.
    resource: watch
    writes:
      watch: [active -> active, active -> stopped]
  watch.stop:
    says: End a watch.
    resource: watch
    writes:
      watch: [active -> stopped]

  # These two have no gate. An app is a folder of apps/.
  app.decide:
    says: Ask an app for a decision. The verdict is its answer.
    resource: app
    erasable: true
    decided_by: app
  app.report:
    says: Store a decision that an OPA made, once, with what its replay finds.
    resource: app
    erasable: true
    decided_by: replay
    writes:
      report: [new -> same, new -> differs, new -> unchecked]
