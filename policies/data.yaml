# yaml-language-server: $schema=schemas/data/schema.json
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
  attestation: 3600 # the longest that one counts
  rests: 120 # pieces of evidence that one grant rests on; one entry reads them all
  roots: 64 # of one agent
  providers: 64 # that one agent has ever had
  locks: 12000 # bytes, in one root
  poll: 90 # since the agent last gave its health
  acquisitions: {person: 100, assistant: 10, service: 10} # that one principal has open, by its type
  operation:
    queue: 86400 # a day to start
    grace: 30 # on top of the contracts' time limits
    roots: 3 # that it writes to; with their locks, its receipt must fit in one entry
    listed: 8000 # bytes of the files to read, to edit or to remove that a held request's entry names one by one
    attempts: 5 # starts that changed nothing
    read_back: 900 # to hash, and perhaps send, the files of one step
  promotion:
    success: 95 # percent of all attempts
    smoke: 86400 # a day, to promote, inherit or resume on it
    window: 32 # the latest accepted cases, from which a promotion counts; one entry cites them all
    faults: 8 # that a casebook lists
  field:
    window: 20 # the latest results of a capability that writes
    floor: 80 # percent of that window; more failures suspend it
  commission:
    runs: 100000
    lifetime: 31622400 # 366 days
  policy:
    preview: 100000 # the latest decisions, which are decided again under a draft
    fresh: 259200 # 3 days, to approve a bundle on its preview
  drift:
    probe: 30 # between fetches of a procedure, and between Jira queries
    fetch: 120 # from a fetch to its entry
    grace: 600 # for which a procedure may be unreachable
    smoke: 86400 # between smokes of a capability in production

# The plane fetches from these hosts only, redirects included: HOST or HOST:PORT.
sources:
  hosts: []
  jira: "" # the site that has the tickets, as https://example.atlassian.net

# Who is asked to cosign the log's checkpoints, each as {url: "https://...", key: "NAME+ID+KEY"}.
witnesses: []

# Who is told of work that needs a person. A webhook's URL is a secret, and stays on the plane: fabric webhook set NAME
notify:
  webhooks: {} # NAME: {host: hooks.slack.com, events: [held, outcome, failed, unknown, suspended, expiring, notice]}
  warn: {request: 86400, commission: 604800, token: 604800} # how long before each expires

# The age at which the plane erases users' content, by action or by its noun, as
# {app: 2592000, operation: 31536000}. What has no term here is kept.
retention: {}

# The types of evidence that hold users' content, and so go with the decision that brought them.
erasable: [receipt, inputs, charter, plan, remarks, other, keyless]

# The read-only capabilities on whose evidence an unknown write may be settled.
inspectors: [file.hash, file.list, image.inspect]

# An assistant is offered as tools the things that meet these requirements when they are tried with no arguments.
offers:
  operation.submit: [capability]
  run.start: [graph, capabilities, commission, starter, budget]

# Who approves a write.
approvers: [admin, reviewer]

# The production families that a graph may name. With attested, it qualifies only just after an attestor has watched each
# of its capabilities that writes files. With reviewed_runs it must have a final review, which needs a person until so many
# runs, each on its own ticket, have passed it.
families:
  faction-offers: {attested: false}
  iconic-item: {attested: true}
  character-production: {attested: false, reviewed_runs: 20}

console:
  # A passkey's approval of these does not count, since the plane writes the page that asks for it.
  # Each is an action, NOUN.* or "*".
  cli_only: [recovery.replace, workspace.close, workspace.condemn, workspace.recommission]
  # Sign-in through OpenID Connect, which is off until it has an issuer. The plane must be started with the same one.
  oidc:
    issuer: ""
    client_id: ""
    name: "" # on the button
    scopes: [email] # besides openid
    groups_claim: groups
    # GROUP: [ROLE]. With a role that signs off, the issuer and the plane can each make approvers.
    roles: {}
    match_email: false # whether a verified address alone links an account to the person who has it

# While one lasts, no write starts. Each is NAME: {from: TIME, until: TIME}, in RFC 3339.
freezes: {}

# Break-glass, which is off until it has actions.
override:
  actions: [] # those for which the admin's approval alone then suffices
  lifetime: 3600 # the longest that one is open
  requests: 32 # that can be approved under one

# Other tools' statements. A keyless one also needs sigstore/trusted_root.json.
provenance:
  signers: {} # NAME: {issuer, san, extensions}, or NAME: {principal}
  required: {} # of contracts: NAME: {signer, type, capabilities}
  kept: 3 # of each signer, under one subject
  sources: false # whether operation.submit is shown those about its source files

models:
  # A model that scores below min_cap never serves the lane. timeout is for a whole answer or, in a stream, for
  # each piece. A steady lane has one model and no failover, since two models' vectors do not compare.
  lanes:
    fast: {min_cap: 0.3, timeout: 120}
    reason: {min_cap: 0.6, timeout: 600}
    code: {min_cap: 0.6, timeout: 600}
    review: {min_cap: 0.6, timeout: 600}
    vision: {min_cap: 0.5, timeout: 300}
    plan: {min_cap: 0.6, timeout: 600}
    assess: {min_cap: 0.5, timeout: 60}
    embed: {min_cap: 0.3, timeout: 120, steady: true}
  # In each mode, the lanes that local and cloud models serve, and those in which a pinned cloud model does.
  modes:
    local: {local: [fast, reason, code, review, vision, plan, assess, embed], cloud: [], pinned: []}
    hybrid: {local: [fast, reason, code, review, vision, plan, assess, embed], cloud: [reason, code], pinned: [vision, assess]}
    cloud: {local: [embed], cloud: [fast, reason, code, review, vision, plan, assess], pinned: []}
  # A model's rank is the sum of these. A model that is in no state of ready does not serve.
  points:
    capability: 1000 # times its score
    ready: {loaded: 20, ready: 0, failing: -1000}
    bench: 100 # for passing every task; as many off for passing none
    slow: -5 # for each second of its benchmark's latency, up to 10
    failure: -30
    mark: 5 # for each helpful answer, and off for each incorrect one, up to 20 either way
    lesson: 5 # for each of its answers that is promoted, up to 10
  # Any caller can bring about the outcome schema, so that is not held against a model.
  failures: {outcomes: [timeout, malformed, cut, memory_pressure, unavailable], kept: 10, lifetime: 600}
  per_lane: 16 # models
  list: 4 # models in one route
  cloud: 2 # of those
  retries: 1 # of one model, after it turned a call away
  lifetime: 1800 # of a call, with its failovers; after that its reservation is spent
  output: 4096 # tokens of an answer that must have a limit, unless the caller gives one
  # No card that says local may be on one of these, or below it.
  cloud_hosts: [openai.com, anthropic.com, ollama.com, openrouter.ai, azure.com, googleapis.com, mistral.ai, groq.com, together.xyz, x.ai, typesafe.ai]
  lessons:
    keep: false # whether good cloud answers are kept, with their questions
    bytes: 4096 # of each of the two; a longer one is not kept
    candidate: 100
    promoted: 100
    shown: 2 # to one call
    validators: [readable, no_secrets, answers, no_orders]

knowledge:
  # Who may vouch for sources: PRINCIPAL: [the start of an address, ...]
  producers: {}
  voucher: 7776000 # 90 days, the longest that one counts
  # Search multiplies a passage's score by its source's standing, and by the other two where they apply.
  standing: {official: 1.15, normal: 1, draft: 0.9, outdated: 0.6}
  authoritative: 1.1
  degraded: 0.95
  # A document is suggested the collection whose words its name, title and headings have most. Without any, it goes by its format.
  collections:
    procedures: [procedure, checklist, runbook, workflow, process, steps, howto, tutorial, setup, install, onboarding, sop]
    standards: [standard, convention, style, guideline, naming, spec, specification, requirement, policy, rule]
    reference: [reference, api, manual, glossary, faq, schema, architecture, changelog]
    meetings: [meeting, minutes, agenda, retrospective, postmortem, standup]
  refresh: 3600 # between fetches of remote sources; those that fail are tried sooner
  embedding:
    audit: 3600 # between audits, which embed so many passages again
    sample: 8
    agreement: 0.99 # the least cosine of a text's old and new vectors
    # By a part of the model's name. The longest that matches counts.
    prefixes:
      nomic-embed-text: {document: "search_document: ", query: "search_query: "}
      e5-: {document: "passage: ", query: "query: "}
      mxbai-embed: {document: "", query: "Represent this sentence for searching relevant passages: "}
  answer:
    lanes: [reason, fast] # the first that a model serves
    output: 512 # tokens that are reserved for it
    prompt: 6000 # the most tokens that it is given, however wide the window
  experience: 1000 # the latest operations, runs and held requests, of each, that are remembered
  weave:
    recent: 8 # turns that stay whole, besides the pinned
    fold: 8 # older ones that are archived together
    pinned: 8
    whole: 64 # turns, if folding falls behind
    turns: 1000

# The Intelligence Gateway.
advice:
  # By specialist, the lanes in which it may serve, the preferred one first. One that is not listed is never asked.
  lanes:
    reasoning: [plan, reason, fast]
    recovery: [plan, reason, fast]
    drafting: [plan, reason, fast]
    verification: [review, reason]
    art: [vision]
  budget: {calls: 2, tokens: 16000, seconds: 120} # the most for one request
  output: 400 # tokens of one answer
  pass: 80 # percent of its test set, for a model to be a specialist
  branches: ["**"] # for which advice may be asked, as globs; work that names none always may

planning:
  effect: write # the most that composed steps do, unless a person asks for more
  lifetime: 86400 # a day, to accept a plan
  replans: 2 # of one piece of work
  margin: 25 # the points of success rate by which a stage's later handler must lead, to be preferred
  shortlist: [low] # the risks of what a specialist may choose from, besides what rules nearly matched
  # Confidence is the product of three percentages. The first is the mean of these, by where each value came from.
  # What comes from a place that is not listed is a suggestion, until a person confirms it.
  sources: {person: 100, field: 100, source: 100, commission: 100, default: 100, goal: 95, description: 85}
  # The second is the product of these, for each check that fails. One that is not listed counts as 0.
  checks: {chosen: 85, agrees: 70, open: 0, workstation: 70, changed: 60, verified: 60}
  # The third is the success rate of the weakest capability that writes, after these results are added to its own.
  prior: {succeeded: 4, failed: 1}
  # The least score for each course. Below them all, or with anything missing, it is stop.
  courses: {proceed: 90, verify: 60, escalate: 25}
  window: 1000 # the latest plans, on which calibration is reported

recording:
  consent:
    roles: [admin, operator] # who may give it
    fresh: 600 # from signing it to its use
    recording: [observed, sensitive, control, stop] # the disclosures that must be accepted
    rehearsal: [rehearsal, stop]
  lifetime: 10800 # 3 hours
  late: 30 # after someone else has stopped it, in which its workstation may still have observed
  segments: 400 # one entry erases them all
  builds: 16 # of adapters, in one recording
  providers: {unity: unity-editor} # of the applications whose provider has another name
  analysis: 120 # its deadline
  usable: [qualified, pilot, production] # a step whose capability is in no such state is a gap
  sandbox:
    lifetime: 14400 # 4 hours, from its attestation to its run
    external: [desktop, unity-editor] # the providers whose external effects stay on the workstation, and so may be rehearsed

# Coding assistants.
coding:
  memory:
    words: 600 # of one
    speakers: 1 # a text that names a speaker more often is a transcript
    handoff: {least: 150, most: 600} # words
  packets:
    fresh: 604800 # a week, for which a check's result counts
    # Each has the checks that must pass, and the roles that may run them.
    profiles:
      tracked: {checks: [tests], signers: [attestor]}
      governed: {checks: [build, lint, tests], signers: [attestor]}
  commands:
    # Whether the code index must be asked first, and when a person must approve: always, if it is forced, or never.
    classes:
      push: {consult: true, person: always}
      release: {consult: true, person: always}
      deploy: {consult: true, person: always}
      migrate: {consult: true, person: always}
      delete: {consult: false, person: forced}
    consulted: 1800 # for which an answer of the index counts
    grant: 3600 # from an approval to its one use
  foreman:
    brief: {goal: 2000, checks: 16, check: 300, instructions: 4000} # characters, but for checks
    limits: {lifetime: 900, assessments: 20, events: 120, tokens: 40000, turns: 4, characters: 4096}
    grace: 30 # after a steer
    fresh: 30 # the age of evidence that is sufficient
    thresholds:
      needs_human: 0.8
      astray: 0.8 # worker_stuck, work_off_track or agents_md_drift
      implementation_complete: 0.75
      ready_to_finish: 0.85
      requirements_satisfied: 0.8
      tests_sufficient: 0.75
      needs_verification: 0.65
    # By step, all that an assistant is ever told.
    messages:
      steer: >-
        Fabric's Foreman: this work may be stuck, off its goal or against its instructions. Read them again with
        `fabric-code foreman status`, and change course, or tell your user what is in the way.
      verify: >-
        Fabric's Foreman: the work looks implemented, and not yet checked. Run the checks that bear on it, and report
        what they printed.
      resume: >-
        Fabric's Foreman: the goal does not look met yet. Read it and its acceptance checks with
        `fabric-code foreman status`, and go on with what is left, or tell your user what is in the way.
      finish_review: >-
        Fabric's Foreman: before you finish, check each acceptance item that `fabric-code foreman status` lists, and
        give the evidence for it or say that it is unmet. This is a request for a review, and not a finding that the
        work is complete.
    # And what its user is.
    notices:
      escalate: Fabric's Foreman has ended its watch, and asks you to look at this work.
      limit: Fabric's Foreman has reached a limit, and is no longer watching.
      insufficient: Fabric's Foreman has too little evidence to ask for a review, and goes on watching.
      finish_review: Fabric's Foreman has ended its watch. The work looks ready for a review of each acceptance check.

profiles:
  team:
    admins: 2
    separation: true # nobody approves their own request
    approvals: # of an operation, by effect and risk
      read: {low: 0, medium: 0, high: 0}
      write: {low: 1, medium: 1, high: 1}
      external: {low: 1, medium: 1, high: 1}
    unapproved: {write: [low]} # what a person may do alone, in production
    cases: 20 # to promote a capability that writes
    review: true # of those cases
    attested: false # whether an attestor must watch the smokes on which authority is granted
    procedure: {required: true, kinds: [confluence]} # or git, url
  solo:
    admins: 1
    separation: false
    approvals:
      read: {low: 0, medium: 0, high: 0}
      write: {low: 1, medium: 1, high: 1}
      external: {low: 1, medium: 1, high: 1}
    unapproved: {write: [low]}
    cases: 3
    review: false
    attested: false
    procedure: {required: false, kinds: [confluence, git, url]}
