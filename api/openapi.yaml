components:
  schemas:
    AddCapability:
      additionalProperties: false
      properties:
        canonical:
          description: The contract's RFC 8785 form. The plane fills it in.
          type: string
        contract:
          $ref: "#/components/schemas/Contract"
      required:
        - contract
      type: object
    AddEvidence:
      additionalProperties: false
      properties:
        evidence:
          $ref: "#/components/schemas/Blob"
          description: A Sigstore bundle.
      required:
        - evidence
      type: object
    AgentView:
      additionalProperties: false
      properties:
        digest:
          description: Of the health, which each poll repeats.
          type: string
        id:
          type: string
        online:
          type: boolean
        paused:
          type: boolean
        providers:
          items:
            $ref: "#/components/schemas/ProviderHealth"
          type: array
        report:
          type: string
        roots:
          items:
            $ref: "#/components/schemas/RootOffer"
          type: array
        seen:
          type: string
        skew_ms:
          description: How far its clock is ahead of the plane's.
          format: int64
          type: integer
        state:
          type: string
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
      required:
        - online
        - skew_ms
        - state
        - digest
        - report
        - roots
        - providers
        - paused
      type: object
    Approve:
      additionalProperties: false
      properties:
        evidence:
          $ref: "#/components/schemas/Blob"
          description: A Sigstore bundle.
        request:
          maxLength: 63
          type: string
      required:
        - request
        - evidence
      type: object
    Blob:
      additionalProperties: false
      properties:
        data:
          contentEncoding: base64
          description: May be left out when the plane already holds it.
          type: string
        digest:
          type: string
      required:
        - digest
      type: object
    Call:
      additionalProperties: false
      properties:
        arguments: {}
        capability:
          pattern: ^[a-z][a-z0-9_.-]{0,62}$
          type: string
      required:
        - capability
        - arguments
      type: object
    Cancel:
      additionalProperties: false
      properties:
        operation:
          maxLength: 63
          type: string
      required:
        - operation
      type: object
    CapabilityView:
      additionalProperties: false
      properties:
        author:
          type: string
        contract:
          $ref: "#/components/schemas/Contract"
        digest:
          description: Of the contract.
          type: string
        effect:
          enum:
            - read
            - write
            - external
          type: string
        failing:
          description: The latest smoke that was not skipped failed.
          type: boolean
        id:
          type: string
        provider:
          pattern: ^[a-z][a-z0-9_.-]{0,62}$
          type: string
        risk:
          enum:
            - low
            - medium
            - high
          type: string
        smoke:
          $ref: "#/components/schemas/SmokeResult"
          description: The latest smoke of this digest, whatever its outcome.
        sources:
          description: The arguments that are paths to read.
          items:
            type: string
          maxItems: 16
          type: array
        state:
          type: string
        summary:
          maxLength: 200
          type: string
        targets:
          description: The arguments that are paths to write.
          items:
            type: string
          maxItems: 16
          type: array
        time_limit:
          description: In seconds.
          format: int64
          maximum: 86400
          minimum: 1
          type: integer
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
      required:
        - state
        - digest
        - author
        - failing
        - summary
        - provider
        - effect
        - risk
        - time_limit
      type: object
    Check:
      additionalProperties: false
      properties:
        name:
          type: string
        passed:
          type: boolean
        phase:
          description: dry_run or live.
          type: string
      required:
        - phase
        - name
        - passed
      type: object
    Contract:
      additionalProperties: false
      properties:
        arguments:
          description: A JSON Schema.
        effect:
          enum:
            - read
            - write
            - external
          type: string
        name:
          maxLength: 63
          pattern: ^[a-z][a-z0-9_-]*(\.[a-z][a-z0-9_-]*)+$
          type: string
        outputs:
          description: A JSON Schema.
        postconditions:
          items:
            type: string
          maxItems: 32
          type: array
        provider:
          pattern: ^[a-z][a-z0-9_.-]{0,62}$
          type: string
        risk:
          enum:
            - low
            - medium
            - high
          type: string
        smoke:
          $ref: "#/components/schemas/Smoke"
        sources:
          description: The arguments that are paths to read.
          items:
            type: string
          maxItems: 16
          type: array
        summary:
          maxLength: 200
          type: string
        targets:
          description: The arguments that are paths to write.
          items:
            type: string
          maxItems: 16
          type: array
        time_limit:
          description: In seconds.
          format: int64
          maximum: 86400
          minimum: 1
          type: integer
      required:
        - name
        - arguments
        - outputs
        - postconditions
        - smoke
        - summary
        - provider
        - effect
        - risk
        - time_limit
      type: object
    CreateToken:
      additionalProperties: false
      properties:
        hash:
          description: Of the token, which the plane never stores.
          type: string
        lifetime:
          format: int64
          maximum: 315360000
          minimum: 1
          type: integer
        service:
          pattern: ^[a-z][a-z0-9_.-]{0,62}$
          type: string
      required:
        - service
        - hash
        - lifetime
      type: object
    CreateWorkspace:
      additionalProperties: false
      properties:
        founders:
          items:
            $ref: "#/components/schemas/Founder"
          maxItems: 16
          type: array
        name:
          pattern: ^[a-z][a-z0-9_.-]{0,62}$
          type: string
      required:
        - name
        - founders
      type: object
    Decision:
      additionalProperties: false
      properties:
        action:
          type: string
        failure:
          description: Set when the request could not be decided.
          type: string
        id:
          description: The request's id, which is also that of an operation that it makes.
          type: string
        index:
          format: int64
          type: integer
        output: {}
        principal:
          type: string
        request:
          description: The id to approve, when the verdict is hold.
          type: string
        resource:
          type: string
        time:
          type: string
        unmet:
          items:
            $ref: "#/components/schemas/Line"
          type: array
        verdict:
          enum:
            - allow
            - deny
            - hold
          type: string
      required:
        - index
        - time
        - action
        - principal
        - resource
        - verdict
        - id
        - unmet
      type: object
    Entry:
      additionalProperties: false
      properties:
        action:
          type: string
        bundle:
          description: The blob that holds the policy bundle.
          type: string
        engine:
          type: string
        evidence:
          items:
            type: string
          type: array
        failure:
          type: string
        format:
          format: int64
          type: integer
        index:
          format: int64
          type: integer
        observed:
          description: The plane's word on facts outside the log.
        output: {}
        principal:
          type: string
        proposed:
          description: What the gate saw and did not allow.
          items:
            $ref: "#/components/schemas/Write"
          type: array
        reads:
          items:
            $ref: "#/components/schemas/Read"
          type: array
        request:
          description: The blob that holds the request.
          type: string
        resource:
          type: string
        time:
          type: string
        unmet:
          items:
            $ref: "#/components/schemas/Unmet"
          type: array
        verdict:
          enum:
            - allow
            - deny
            - hold
          type: string
        writes:
          items:
            $ref: "#/components/schemas/Write"
          type: array
      required:
        - format
        - engine
        - index
        - time
        - principal
        - action
        - resource
        - request
        - bundle
        - reads
        - verdict
      type: object
    EvidenceView:
      additionalProperties: false
      properties:
        admitted:
          type: string
        bundle:
          contentEncoding: base64
          type: string
        id:
          type: string
        signer:
          type: string
        type:
          type: string
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
      required:
        - type
        - signer
        - admitted
      type: object
    Explanation:
      additionalProperties: false
      properties:
        action:
          type: string
        entry:
          $ref: "#/components/schemas/Entry"
        failure:
          description: Set when the request could not be decided.
          type: string
        id:
          description: The request's id, which is also that of an operation that it makes.
          type: string
        index:
          format: int64
          type: integer
        met:
          items:
            $ref: "#/components/schemas/Line"
          type: array
        output: {}
        principal:
          type: string
        request:
          description: The id to approve, when the verdict is hold.
          type: string
        resource:
          type: string
        time:
          type: string
        unmet:
          items:
            $ref: "#/components/schemas/Line"
          type: array
        verdict:
          enum:
            - allow
            - deny
            - hold
          type: string
      required:
        - met
        - entry
        - index
        - time
        - action
        - principal
        - resource
        - verdict
        - id
        - unmet
      type: object
    ExportAudit:
      additionalProperties: false
      type: object
    Finish:
      additionalProperties: false
      properties:
        evidence:
          $ref: "#/components/schemas/Blob"
          description: A Sigstore bundle.
        operation:
          maxLength: 63
          type: string
        outputs:
          $ref: "#/components/schemas/Blob"
          description: The blob that the receipt names.
      required:
        - operation
        - evidence
      type: object
    Founder:
      additionalProperties: false
      properties:
        key:
          description: The invitation's PEM public key.
          maxLength: 512
          type: string
        name:
          pattern: ^[a-z][a-z0-9_.-]{0,62}$
          type: string
      required:
        - name
        - key
      type: object
    Info:
      additionalProperties: false
      properties:
        log_key:
          description: A signed-note verifier key.
          type: string
        origin:
          type: string
        seal_key:
          description: The PEM public key that seals operations.
          type: string
        time:
          type: string
        version:
          type: string
      required:
        - seal_key
        - time
        - version
        - origin
        - log_key
      type: object
    Invitation:
      additionalProperties: false
      properties:
        count:
          format: int64
          type: integer
        expires:
          type: string
        groups:
          items:
            type: string
          maxItems: 64
          type: array
          uniqueItems: true
        id:
          type: string
        inviter:
          type: string
        name:
          type: string
        person:
          type: string
        roles:
          items:
            type: string
          maxItems: 8
          type: array
          uniqueItems: true
        sponsor:
          type: string
        state:
          type: string
        type:
          type: string
        used:
          format: int64
          type: integer
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
      required:
        - state
        - name
        - type
        - person
        - sponsor
        - inviter
        - count
        - used
        - expires
        - roles
      type: object
    Invite:
      additionalProperties: false
      properties:
        count:
          format: int64
          maximum: 100000
          minimum: 1
          type: integer
        email:
          maxLength: 254
          pattern: ^([^@\s]+@[^@\s]+)?$
          patternDescription: an email address
          type: string
        groups:
          items:
            type: string
          maxItems: 64
          type: array
          uniqueItems: true
        key:
          description: A PEM public key.
          maxLength: 512
          type: string
        lifetime:
          format: int64
          maximum: 31536000
          minimum: 1
          type: integer
        name:
          description: With a count above 1, what the machines' names start with.
          pattern: ^[a-z][a-z0-9_.-]{0,62}$
          type: string
        roles:
          items:
            type: string
          maxItems: 8
          type: array
          uniqueItems: true
        sponsor:
          description: "The person who answers for an assistant or service. Default: the inviter."
          maxLength: 63
          type: string
      required:
        - name
        - count
        - lifetime
        - key
        - roles
      type: object
    Join:
      additionalProperties: false
      properties:
        evidence:
          $ref: "#/components/schemas/Blob"
          description: A Sigstore bundle.
        invitation:
          maxLength: 64
          type: string
        key:
          description: A PEM public key.
          maxLength: 512
          type: string
        name:
          pattern: ^[a-z][a-z0-9_.-]{0,62}$
          type: string
      required:
        - invitation
        - name
        - key
        - evidence
      type: object
    Key:
      additionalProperties: false
      properties:
        id:
          type: string
        principal:
          type: string
        public:
          description: In PEM.
          type: string
        state:
          type: string
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
        void_from:
          description: Once it is revoked, evidence admitted at this index or later is void.
          format: int64
          type: integer
      required:
        - state
        - principal
        - public
        - void_from
      type: object
    Lease:
      additionalProperties: false
      properties:
        fence:
          format: int64
          type: integer
        operation:
          maxLength: 63
          type: string
      required:
        - operation
        - fence
      type: object
    Line:
      additionalProperties: false
      properties:
        detail:
          type: string
        id:
          type: string
        next:
          type: string
        says:
          type: string
        waits_for:
          items:
            type: string
          type: array
      required:
        - id
        - says
        - detail
        - next
      type: object
    Lock:
      additionalProperties: false
      properties:
        key:
          type: string
        operation:
          type: string
      required:
        - operation
        - key
      type: object
    Member:
      additionalProperties: false
      properties:
        name:
          type: string
        person:
          type: string
        roles:
          items:
            type: string
          type: array
      required:
        - name
        - person
        - roles
      type: object
    Offer:
      additionalProperties: false
      properties:
        contracts:
          description: One for each call.
          items:
            contentEncoding: base64
            type: string
          type: array
        entry:
          contentEncoding: base64
          description: The leaf of the operation.start decision.
          type: string
        inclusion:
          description: Of the entry in the reply's checkpoint.
          items:
            contentEncoding: base64
            type: string
          type: array
        request:
          contentEncoding: base64
          description: The blob that the operation's record names.
          type: string
        seal:
          contentEncoding: base64
          description: The plane's statement, whose subject is the entry.
          type: string
      required:
        - seal
        - entry
        - inclusion
        - request
        - contracts
      type: object
    OperationView:
      additionalProperties: false
      properties:
        agent:
          type: string
        approvals:
          items:
            type: string
          type: array
        calls:
          items:
            $ref: "#/components/schemas/Call"
          type: array
        capabilities:
          description: One for each call.
          items:
            $ref: "#/components/schemas/Pin"
          type: array
        deadline:
          description: When its lease lapses.
          type: string
        effect:
          description: "On the agent's roots: read for a dry run or a smoke."
          type: string
        expires:
          description: When it will no longer be started.
          type: string
        fence:
          format: int64
          type: integer
        id:
          type: string
        locked:
          description: The root records that its start wrote.
          items:
            type: string
          type: array
        mode:
          type: string
        outputs:
          description: One for each call.
          items: {}
          type: array
        provider:
          type: string
        receipt:
          type: string
        request:
          type: string
        requester:
          type: string
        result:
          $ref: "#/components/schemas/Receipt"
        settled_by:
          description: Who decided its outcome, once it was unknown.
          type: string
        sources:
          items:
            type: string
          type: array
        state:
          type: string
        stop:
          description: It was cancelled after it started.
          type: boolean
        targets:
          items:
            $ref: "#/components/schemas/Target"
          type: array
        ticket:
          type: string
        time_limit:
          format: int64
          type: integer
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
        waits_for:
          type: string
      required:
        - state
        - mode
        - effect
        - requester
        - request
        - ticket
        - agent
        - provider
        - capabilities
        - sources
        - targets
        - time_limit
        - approvals
        - expires
        - fence
        - locked
        - stop
        - settled_by
      type: object
    PageDecision:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/Decision"
          type: array
        next:
          description: The cursor of the following page.
          type: string
      required:
        - items
      type: object
    PageMapStringInterface {}:
      additionalProperties: false
      properties:
        items:
          items:
            additionalProperties: {}
            type: object
          type: array
        next:
          description: The cursor of the following page.
          type: string
      required:
        - items
      type: object
    PilotCapability:
      additionalProperties: false
      properties:
        name:
          maxLength: 63
          type: string
      required:
        - name
      type: object
    Pin:
      additionalProperties: false
      properties:
        digest:
          type: string
        name:
          type: string
      required:
        - name
        - digest
      type: object
    Poll:
      additionalProperties: false
      properties:
        busy:
          description: Offer nothing.
          type: boolean
        clock:
          description: The agent's, for diagnosis only.
          type: string
        health:
          description: Of the agent's health now.
          type: string
        holding:
          description: Leases that the agent is running or has a receipt for.
          items:
            $ref: "#/components/schemas/Lease"
          maxItems: 1000
          type: array
        nonce:
          description: Fresh for each poll. An offer is good for this poll only.
          maxLength: 64
          minLength: 16
          type: string
        now:
          description: Answer without waiting.
          type: boolean
        size:
          description: Of the last checkpoint that the agent saw.
          format: int64
          minimum: 0
          type: integer
        stopping:
          description: Leases that it has already been asked to stop.
          items:
            $ref: "#/components/schemas/Lease"
          maxItems: 1000
          type: array
      required:
        - nonce
        - size
        - health
        - clock
      type: object
    PollReply:
      additionalProperties: false
      properties:
        ask:
          description: Leases that the agent is not holding and owes a receipt for.
          items:
            $ref: "#/components/schemas/Lease"
          type: array
        checkpoint:
          type: string
        consistency:
          description: From the poll's size to the checkpoint. Empty if the log is no longer than that.
          items:
            contentEncoding: base64
            type: string
          type: array
        offer:
          $ref: "#/components/schemas/Offer"
        report:
          description: The log does not have the poll's health; report it.
          type: boolean
        stop:
          description: Running work that was cancelled.
          items:
            $ref: "#/components/schemas/Lease"
          type: array
      required:
        - checkpoint
        - consistency
      type: object
    Principal:
      additionalProperties: false
      properties:
        groups:
          items:
            type: string
          maxItems: 64
          type: array
          uniqueItems: true
        id:
          type: string
        inviter:
          type: string
        keys:
          description: Every key that it has had, the newest last.
          items:
            type: string
          type: array
        person:
          type: string
        roles:
          items:
            type: string
          maxItems: 8
          type: array
          uniqueItems: true
        sponsor:
          type: string
        state:
          type: string
        type:
          description: person, agent, attestor, assistant, service or plane.
          type: string
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
      required:
        - state
        - type
        - person
        - sponsor
        - keys
        - roles
      type: object
    Problem:
      additionalProperties: false
      properties:
        detail:
          type: string
        status:
          format: int64
          type: integer
        title:
          type: string
      required:
        - title
        - status
        - detail
      type: object
    ProviderHealth:
      additionalProperties: false
      properties:
        build:
          type: string
        healthy:
          type: boolean
        name:
          type: string
      required:
        - name
        - build
        - healthy
      type: object
    QualifyCapability:
      additionalProperties: false
      properties:
        name:
          maxLength: 63
          type: string
      required:
        - name
      type: object
    Read:
      additionalProperties: false
      properties:
        as:
          description: "The slot: the gate sees the record as input.records[as]."
          type: string
        digest:
          type: string
        id:
          type: string
        kind:
          type: string
        version:
          format: int64
          type: integer
      required:
        - as
        - version
        - kind
        - id
      type: object
    Receipt:
      additionalProperties: false
      properties:
        agent:
          type: string
        build:
          type: string
        calls:
          items:
            $ref: "#/components/schemas/Call"
          type: array
        cause:
          description: Why it did not succeed, and the next step.
          type: string
        checks:
          items:
            $ref: "#/components/schemas/Check"
          type: array
        contracts:
          items:
            type: string
          type: array
        fence:
          format: int64
          type: integer
        mode:
          type: string
        operation:
          maxLength: 63
          type: string
        outcome:
          type: string
        outputs:
          description: The blob that holds the calls' outputs.
          type: string
        provider:
          type: string
        read:
          additionalProperties:
            type: string
          description: The source files.
          type: object
        replaced:
          additionalProperties:
            type: string
          description: What was at the targets before.
          type: object
        request:
          type: string
        workspace:
          description: The origin of the workspace's log.
          type: string
        wrote:
          additionalProperties:
            type: string
          description: For a dry run, what it would write. A smoke's files are not listed.
          type: object
      required:
        - agent
        - outcome
        - calls
        - contracts
        - read
        - replaced
        - wrote
        - checks
        - workspace
        - operation
        - fence
      type: object
    Reject:
      additionalProperties: false
      properties:
        reason:
          maxLength: 4000
          type: string
        request:
          maxLength: 63
          type: string
      required:
        - request
      type: object
    ReportHealth:
      additionalProperties: false
      properties:
        evidence:
          $ref: "#/components/schemas/Blob"
          description: A Sigstore bundle.
      required:
        - evidence
      type: object
    RequestView:
      additionalProperties: false
      properties:
        action:
          type: string
        approvals:
          items:
            type: string
          type: array
        asked:
          description: The request's blob, whose RFC 8785 form has the record's digest.
        closed_by:
          type: string
        denial:
          description: The index of the decision that denied it.
          format: int64
          type: integer
        digest:
          type: string
        expires:
          type: string
        id:
          type: string
        own:
          description: Policy takes the requester's own signature as the approval.
          type: boolean
        person:
          type: string
        reason:
          description: Why it was rejected.
          type: string
        requester:
          type: string
        resource:
          type: string
        state:
          type: string
        subjects:
          additionalProperties:
            type: string
          type: object
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
        waits_for:
          description: The roles whose sign-off is missing.
          items:
            type: string
          type: array
      required:
        - state
        - action
        - resource
        - requester
        - person
        - digest
        - subjects
        - waits_for
        - own
        - approvals
        - expires
        - closed_by
        - denial
      type: object
    RetirePrincipal:
      additionalProperties: false
      properties:
        name:
          maxLength: 63
          type: string
      required:
        - name
      type: object
    RevokeKey:
      additionalProperties: false
      properties:
        from:
          description: Evidence admitted at this index or later is void.
          format: int64
          minimum: 0
          type: integer
        principal:
          maxLength: 63
          type: string
      required:
        - principal
        - from
      type: object
    RevokeToken:
      additionalProperties: false
      properties:
        token:
          description: The token's id.
          maxLength: 64
          type: string
      required:
        - token
      type: object
    Root:
      additionalProperties: false
      properties:
        id:
          type: string
        locks:
          items:
            $ref: "#/components/schemas/Lock"
          type: array
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
      required:
        - locks
      type: object
    RootOffer:
      additionalProperties: false
      properties:
        name:
          type: string
        shared:
          type: boolean
        writable:
          type: boolean
      required:
        - name
        - writable
        - shared
      type: object
    Roster:
      additionalProperties: false
      properties:
        id:
          type: string
        members:
          items:
            $ref: "#/components/schemas/Member"
          type: array
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
      required:
        - members
      type: object
    RotateKey:
      additionalProperties: false
      properties:
        evidence:
          $ref: "#/components/schemas/Blob"
          description: A Sigstore bundle.
        key:
          description: A PEM public key.
          maxLength: 512
          type: string
        old:
          description: The id of the key in use.
          maxLength: 64
          type: string
      required:
        - old
        - key
        - evidence
      type: object
    Settle:
      additionalProperties: false
      properties:
        inspection:
          description: A finished read of the write's targets.
          maxLength: 63
          type: string
        operation:
          maxLength: 63
          type: string
        outcome:
          enum:
            - succeeded
            - failed
          type: string
      required:
        - operation
        - inspection
        - outcome
      type: object
    Smoke:
      additionalProperties: false
      properties:
        arguments: {}
        expect:
          additionalProperties: {}
          description: Outputs, and the values that they must have.
          type: object
        fixtures:
          additionalProperties:
            contentEncoding: base64
            type: string
          description: The files that the folder starts with.
          type: object
      required:
        - arguments
      type: object
    SmokeCapability:
      additionalProperties: false
      properties:
        agent:
          description: "Default: one that has the provider."
          maxLength: 63
          type: string
        name:
          maxLength: 63
          type: string
      required:
        - name
      type: object
    SmokeResult:
      additionalProperties: false
      properties:
        outcome:
          type: string
        receipt:
          type: string
      required:
        - receipt
        - outcome
      type: object
    Status:
      additionalProperties: false
      properties:
        agents:
          format: int64
          type: integer
        agents_online:
          format: int64
          type: integer
        bundle:
          type: string
        checkpoint:
          type: string
        entries:
          format: int64
          type: integer
        held:
          format: int64
          type: integer
        principal:
          type: string
        profile:
          type: string
        queued:
          format: int64
          type: integer
        running:
          format: int64
          type: integer
        store:
          type: string
        unknown:
          format: int64
          type: integer
        workspace:
          type: string
      required:
        - workspace
        - principal
        - profile
        - bundle
        - store
        - entries
        - checkpoint
        - held
        - queued
        - running
        - unknown
        - agents
        - agents_online
      type: object
    Submit:
      additionalProperties: false
      properties:
        agent:
          description: "Default: the one that has the roots."
          maxLength: 63
          type: string
        calls:
          items:
            $ref: "#/components/schemas/Call"
          maxItems: 32
          minItems: 1
          type: array
        dry_run:
          type: boolean
        expect:
          additionalProperties:
            type: string
          description: The digests that sources must have.
          maxProperties: 1024
          type: object
        plan:
          description: This operation's dry run. The plane makes one when the gate asks for it.
          maxLength: 63
          type: string
        replace:
          additionalProperties:
            type: string
          description: The files that may be replaced, with the digests that they must have.
          maxProperties: 1024
          type: object
        ticket:
          maxLength: 1000
          type: string
      required:
        - calls
      type: object
    Target:
      additionalProperties: false
      properties:
        key:
          type: string
        path:
          type: string
      required:
        - path
        - key
      type: object
    Token:
      additionalProperties: false
      properties:
        expires:
          type: string
        id:
          type: string
        principal:
          type: string
        state:
          type: string
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
      required:
        - state
        - principal
        - expires
      type: object
    Unmet:
      additionalProperties: false
      properties:
        detail:
          type: string
        id:
          type: string
      required:
        - id
      type: object
    UpdatePrincipal:
      additionalProperties: false
      properties:
        groups:
          items:
            type: string
          maxItems: 64
          type: array
          uniqueItems: true
        name:
          maxLength: 63
          type: string
        roles:
          items:
            type: string
          maxItems: 8
          type: array
          uniqueItems: true
      required:
        - name
        - roles
      type: object
    WithdrawInvitation:
      additionalProperties: false
      properties:
        invitation:
          maxLength: 64
          type: string
      required:
        - invitation
      type: object
    Workspace:
      additionalProperties: false
      properties:
        bundle:
          type: string
        founders:
          items:
            $ref: "#/components/schemas/Founder"
          type: array
        id:
          type: string
        log_key:
          description: A signed-note verifier key.
          type: string
        origin:
          type: string
        recovery_key:
          type: string
        seal_key:
          type: string
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
      required:
        - seal_key
        - recovery_key
        - bundle
        - origin
        - log_key
      type: object
    Write:
      additionalProperties: false
      properties:
        as:
          type: string
        id:
          type: string
        kind:
          type: string
        value:
          description: In RFC 8785 form.
      required:
        - as
        - value
        - kind
        - id
      type: object
  securitySchemes:
    bearer:
      description: From `fabric token`.
      scheme: bearer
      type: http
info:
  description: "Every write is an action, and its reply is the decision: a denial or a hold has status 200 too."
  license:
    identifier: Apache-2.0
    name: Apache 2.0
  title: Fabric
  version: 0.1.0
openapi: 3.1.0
paths:
  /v1/workspaces/{workspace}:
    get:
      operationId: info
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Info"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      summary: The workspace's public keys and clock.
  /v1/workspaces/{workspace}/actions/agent.report:
    post:
      operationId: agent.report
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - description: Sent again with the same body, it gets the first decision.
          in: header
          name: Idempotency-Key
          schema:
            maxLength: 255
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ReportHealth"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Decision"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: Record an agent's roots and provider health.
  /v1/workspaces/{workspace}/actions/audit.export:
    post:
      operationId: audit.export
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - description: Sent again with the same body, it gets the first decision.
          in: header
          name: Idempotency-Key
          schema:
            maxLength: 255
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ExportAudit"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Decision"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: Take a copy of the log.
  /v1/workspaces/{workspace}/actions/capability.add:
    post:
      operationId: capability.add
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - description: Sent again with the same body, it gets the first decision.
          in: header
          name: Idempotency-Key
          schema:
            maxLength: 255
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/AddCapability"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Decision"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: Register a contract. A changed one starts again as a candidate.
  /v1/workspaces/{workspace}/actions/capability.pilot:
    post:
      operationId: capability.pilot
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - description: Sent again with the same body, it gets the first decision.
          in: header
          name: Idempotency-Key
          schema:
            maxLength: 255
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/PilotCapability"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Decision"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: Let a qualified capability do real work, each write approved.
  /v1/workspaces/{workspace}/actions/capability.qualify:
    post:
      operationId: capability.qualify
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - description: Sent again with the same body, it gets the first decision.
          in: header
          name: Idempotency-Key
          schema:
            maxLength: 255
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/QualifyCapability"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Decision"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: Record that a candidate passed its smoke.
  /v1/workspaces/{workspace}/actions/capability.smoke:
    post:
      operationId: capability.smoke
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - description: Sent again with the same body, it gets the first decision.
          in: header
          name: Idempotency-Key
          schema:
            maxLength: 255
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/SmokeCapability"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Decision"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: Queue a contract's smoke on an agent.
  /v1/workspaces/{workspace}/actions/evidence.add:
    post:
      operationId: evidence.add
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - description: Sent again with the same body, it gets the first decision.
          in: header
          name: Idempotency-Key
          schema:
            maxLength: 255
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/AddEvidence"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Decision"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: Admit a signed statement.
  /v1/workspaces/{workspace}/actions/invitation.create:
    post:
      operationId: invitation.create
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - description: Sent again with the same body, it gets the first decision.
          in: header
          name: Idempotency-Key
          schema:
            maxLength: 255
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Invite"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Decision"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: Invite one person, or a number of machines.
  /v1/workspaces/{workspace}/actions/invitation.withdraw:
    post:
      operationId: invitation.withdraw
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - description: Sent again with the same body, it gets the first decision.
          in: header
          name: Idempotency-Key
          schema:
            maxLength: 255
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/WithdrawInvitation"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Decision"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: End an open invitation.
  /v1/workspaces/{workspace}/actions/key.revoke:
    post:
      operationId: key.revoke
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - description: Sent again with the same body, it gets the first decision.
          in: header
          name: Idempotency-Key
          schema:
            maxLength: 255
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/RevokeKey"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Decision"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: Declare a principal's keys compromised, and void their evidence from an index on.
  /v1/workspaces/{workspace}/actions/key.rotate:
    post:
      operationId: key.rotate
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - description: Sent again with the same body, it gets the first decision.
          in: header
          name: Idempotency-Key
          schema:
            maxLength: 255
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/RotateKey"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Decision"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: Replace one's own key. Its earlier evidence stands.
  /v1/workspaces/{workspace}/actions/operation.cancel:
    post:
      operationId: operation.cancel
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - description: Sent again with the same body, it gets the first decision.
          in: header
          name: Idempotency-Key
          schema:
            maxLength: 255
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Cancel"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Decision"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: End a queued operation, or ask a running one to stop.
  /v1/workspaces/{workspace}/actions/operation.finish:
    post:
      operationId: operation.finish
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - description: Sent again with the same body, it gets the first decision.
          in: header
          name: Idempotency-Key
          schema:
            maxLength: 255
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Finish"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Decision"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: Record an agent's receipt.
  /v1/workspaces/{workspace}/actions/operation.settle:
    post:
      operationId: operation.settle
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - description: Sent again with the same body, it gets the first decision.
          in: header
          name: Idempotency-Key
          schema:
            maxLength: 255
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Settle"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Decision"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: Decide an unknown write, on a later read of its targets.
  /v1/workspaces/{workspace}/actions/operation.submit:
    post:
      operationId: operation.submit
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - description: Sent again with the same body, it gets the first decision.
          in: header
          name: Idempotency-Key
          schema:
            maxLength: 255
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Submit"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Decision"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: Queue calls of capabilities on one agent.
  /v1/workspaces/{workspace}/actions/principal.join:
    post:
      operationId: principal.join
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - description: Sent again with the same body, it gets the first decision.
          in: header
          name: Idempotency-Key
          schema:
            maxLength: 255
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Join"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Decision"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: Become a principal, with an invitation and a new key.
  /v1/workspaces/{workspace}/actions/principal.retire:
    post:
      operationId: principal.retire
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - description: Sent again with the same body, it gets the first decision.
          in: header
          name: Idempotency-Key
          schema:
            maxLength: 255
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/RetirePrincipal"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Decision"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: End a principal's access. Its earlier evidence stands.
  /v1/workspaces/{workspace}/actions/principal.update:
    post:
      operationId: principal.update
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - description: Sent again with the same body, it gets the first decision.
          in: header
          name: Idempotency-Key
          schema:
            maxLength: 255
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/UpdatePrincipal"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Decision"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: Change a principal's roles and groups.
  /v1/workspaces/{workspace}/actions/request.approve:
    post:
      operationId: request.approve
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - description: Sent again with the same body, it gets the first decision.
          in: header
          name: Idempotency-Key
          schema:
            maxLength: 255
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Approve"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Decision"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: Sign off a held request, which is then decided again.
  /v1/workspaces/{workspace}/actions/request.reject:
    post:
      operationId: request.reject
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - description: Sent again with the same body, it gets the first decision.
          in: header
          name: Idempotency-Key
          schema:
            maxLength: 255
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Reject"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Decision"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: Refuse a held request, or withdraw one's own.
  /v1/workspaces/{workspace}/actions/token.create:
    post:
      operationId: token.create
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - description: Sent again with the same body, it gets the first decision.
          in: header
          name: Idempotency-Key
          schema:
            maxLength: 255
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/CreateToken"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Decision"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: Give a service a long-lived token.
  /v1/workspaces/{workspace}/actions/token.revoke:
    post:
      operationId: token.revoke
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - description: Sent again with the same body, it gets the first decision.
          in: header
          name: Idempotency-Key
          schema:
            maxLength: 255
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/RevokeToken"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Decision"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: End a service token.
  /v1/workspaces/{workspace}/actions/workspace.create:
    post:
      operationId: workspace.create
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - description: Sent again with the same body, it gets the first decision.
          in: header
          name: Idempotency-Key
          schema:
            maxLength: 255
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/CreateWorkspace"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Decision"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: Make a workspace. Asked in the workspace system.
  /v1/workspaces/{workspace}/decisions:
    get:
      operationId: decisions
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - description: The next of the page before.
          in: query
          name: cursor
          schema:
            type: string
        - description: At most 1000, which is the default.
          in: query
          name: limit
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageDecision"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: Decisions in order. The cursor is an index.
  /v1/workspaces/{workspace}/decisions/{index}:
    get:
      operationId: decision
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - in: path
          name: index
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Explanation"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: One decision, with its checklist and its entry.
  /v1/workspaces/{workspace}/events:
    get:
      operationId: events
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - description: "The first index. Default: the next one."
          in: query
          name: from
          schema:
            type: string
      responses:
        "200":
          content:
            application/x-ndjson:
              schema:
                $ref: "#/components/schemas/Decision"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: Decisions as they are made, one a line, until the token expires.
  /v1/workspaces/{workspace}/exports/{index}:
    get:
      operationId: export
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - in: path
          name: index
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/x-tar:
              schema: {}
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: The log, up to the audit.export decision that allowed it to the caller.
  /v1/workspaces/{workspace}/policy:
    get:
      operationId: policy
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                additionalProperties:
                  type: string
                type: object
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: The files of the bundle in force.
  /v1/workspaces/{workspace}/poll:
    post:
      operationId: poll
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Poll"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PollReply"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: An agent's long poll for work.
  /v1/workspaces/{workspace}/records/{kind}:
    get:
      operationId: records
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - in: path
          name: kind
          required: true
          schema:
            type: string
        - description: The next of the page before.
          in: query
          name: cursor
          schema:
            type: string
        - description: At most 1000, which is the default.
          in: query
          name: limit
          schema:
            type: string
        - description: Only records in this state.
          in: query
          name: state
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageMapStringInterface {}"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: Records of one kind, in order of id.
  /v1/workspaces/{workspace}/records/{kind}/{id}:
    get:
      operationId: record
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - in: path
          name: kind
          required: true
          schema:
            type: string
        - in: path
          name: id
          required: true
          schema:
            type: string
        - description: Wait up to 30 s for a version above this one.
          in: query
          name: after
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                anyOf:
                  - $ref: "#/components/schemas/AgentView"
                  - $ref: "#/components/schemas/CapabilityView"
                  - $ref: "#/components/schemas/EvidenceView"
                  - $ref: "#/components/schemas/Invitation"
                  - $ref: "#/components/schemas/Key"
                  - $ref: "#/components/schemas/OperationView"
                  - $ref: "#/components/schemas/Principal"
                  - $ref: "#/components/schemas/RequestView"
                  - $ref: "#/components/schemas/Root"
                  - $ref: "#/components/schemas/Roster"
                  - $ref: "#/components/schemas/Token"
                  - $ref: "#/components/schemas/Workspace"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: One record, by its id or a unique prefix of it.
  /v1/workspaces/{workspace}/status:
    get:
      operationId: status
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Status"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: The workspace at a glance.
