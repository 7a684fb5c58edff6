components:
  schemas:
    "":
      additionalProperties: false
      type: object
    AcceptOffer:
      additionalProperties: false
      properties:
        key:
          description: A PEM public key.
          maxLength: 1024
          type: string
        passkey:
          $ref: "#/components/schemas/Passkey"
        token:
          maxLength: 32768
          type: string
      required:
        - token
        - key
        - passkey
      type: object
    Account:
      additionalProperties: false
      properties:
        email:
          description: The address that the issuer had verified when it was linked, in lower case.
          type: string
        id:
          type: string
        issuer:
          type: string
        mapped:
          type: boolean
        principal:
          type: string
        roles:
          description: Those of the person's roles that came from groups.
          items:
            type: string
          type: array
        state:
          description: active; suspended while its groups leave the person no role; retired once unlinked.
          type: string
        subject:
          type: string
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
      required:
        - state
        - issuer
        - subject
        - principal
        - mapped
        - roles
      type: object
    AcquisitionView:
      additionalProperties: false
      properties:
        dismissal:
          description: The request that has the reason.
          type: string
        dismisser:
          type: string
        id:
          type: string
        met_by:
          $ref: "#/components/schemas/Remedy"
          description: A capability or a commission.
        need:
          $ref: "#/components/schemas/Need"
          description: Left out once it is erased.
        proposal:
          $ref: "#/components/schemas/Proposal"
          description: Likewise.
        reason:
          description: Why it was dismissed.
          type: string
        request:
          description: Which has the need and the proposal.
          type: string
        requester:
          type: string
        since:
          description: When it came to its state.
          type: string
        state:
          type: string
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
      required:
        - state
        - requester
        - request
        - since
      type: object
    ActivatePolicy:
      additionalProperties: false
      properties:
        bundle:
          $ref: "#/components/schemas/Blob"
          description: Its files by path, as one JSON object in RFC 8785 form.
        reason:
          maxLength: 4000
          type: string
        seal:
          $ref: "#/components/schemas/Blob"
          description: The plane fills it in.
      required:
        - bundle
      type: object
    ActivateSkill:
      additionalProperties: false
      properties:
        revision:
          description: The folder's digest.
          type: string
        skill:
          maxLength: 64
          type: string
        steps:
          description: In the order in which a plan takes them.
          items:
            $ref: "#/components/schemas/SkillStep"
          maxItems: 32
          minItems: 1
          type: array
      required:
        - skill
        - revision
        - steps
      type: object
    Activity:
      additionalProperties: false
      properties:
        application:
          type: string
        at:
          type: string
        kind:
          type: string
        says:
          type: string
        source:
          type: string
      required:
        - at
        - application
        - source
        - kind
        - says
      type: object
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
    AddDefinition:
      additionalProperties: false
      properties:
        file:
          description: The file's name, for errors.
          maxLength: 255
          type: string
        pin:
          description: Pin each capability, graph and skill to what is in force.
          type: boolean
        seal:
          $ref: "#/components/schemas/Blob"
          description: The plane fills it in.
        source:
          description: The file's text.
          type: string
      required:
        - file
        - source
      type: object
    AddEvidence:
      additionalProperties: false
      properties:
        evidence:
          $ref: "#/components/schemas/Blob"
          description: A Sigstore bundle.
        from:
          description: "For a statement about many subjects: the last decision's output.next."
          format: int64
          maximum: 1000000
          minimum: 0
          type: integer
      required:
        - evidence
      type: object
    AddModel:
      additionalProperties: false
      properties:
        card:
          $ref: "#/components/schemas/ModelCard"
      required:
        - card
      type: object
    AddPasskey:
      additionalProperties: false
      properties:
        key:
          description: A PEM public key.
          maxLength: 1024
          type: string
        passkey:
          $ref: "#/components/schemas/Passkey"
      required:
        - key
        - passkey
      type: object
    AddSkill:
      additionalProperties: false
      properties:
        content:
          $ref: "#/components/schemas/Blob"
          description: The plane fills it in.
        files:
          additionalProperties:
            contentEncoding: base64
            type: string
          description: By their paths in the folder.
          type: object
        revision:
          description: The folder's digest. The plane fills it in.
          type: string
        skill:
          description: The name in its SKILL.md.
          maxLength: 64
          type: string
      required:
        - skill
      type: object
    AddSource:
      additionalProperties: false
      properties:
        address:
          description: A URL, which the plane fetches; ROOT:PATH, which only names an upload; or nothing, for a new note.
          maxLength: 2048
          type: string
        collection:
          description: "Default: the one that it was put in, or else a suggestion."
          maxLength: 63
          type: string
        content:
          $ref: "#/components/schemas/Blob"
          description: The plane fills it in.
        data:
          contentEncoding: base64
          description: The file's bytes, or the note's text.
          type: string
        label:
          description: "It enters the log. Default: the one that it has, or its file's name."
          maxLength: 200
          type: string
        reading:
          $ref: "#/components/schemas/Reading"
          description: The plane fills it in.
        restore:
          description: Add it even if somebody removed it.
          type: boolean
      type: object
    Advice:
      additionalProperties: false
      properties:
        answer:
          description: A model's words. [N] is the Nth passage.
          type: string
        call:
          type: string
        citations:
          description: Each N of the answer.
          items:
            format: int64
            type: integer
          type: array
        context:
          $ref: "#/components/schemas/WindowUse"
        location:
          type: string
        mode:
          enum:
            - fused
            - lexical
          type: string
        model:
          type: string
        outcome:
          description: passages means that no model answered.
          enum:
            - answered
            - passages
            - gap
          type: string
        passages:
          description: Those that fitted.
          items:
            $ref: "#/components/schemas/Retrieved"
          type: array
        unmatched:
          description: The question's words that no source or memory has.
          items:
            type: string
          type: array
        why:
          description: Why there is no answer.
          type: string
        withheld:
          description: The gap is that a model answered without sound citations.
          type: boolean
      required:
        - outcome
        - citations
        - passages
        - mode
        - context
      type: object
    AdviceStatus:
      additionalProperties: false
      properties:
        budget:
          $ref: "#/components/schemas/Allowance"
          description: The most for one request.
        enabled:
          type: boolean
        locked:
          description: This plane's environment disables it.
          type: boolean
        "off":
          $ref: "#/components/schemas/Stop"
          description: The kill switch.
        reason:
          type: string
        roles:
          items:
            $ref: "#/components/schemas/RoleStatus"
          type: array
      required:
        - enabled
        - locked
        - budget
        - roles
      type: object
    AgentView:
      additionalProperties: false
      properties:
        builds:
          additionalProperties:
            $ref: "#/components/schemas/Build"
          description: The latest of each provider that it has ever had.
          type: object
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
        stop:
          $ref: "#/components/schemas/Stop"
        stop_reason:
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
        - builds
        - roots
        - providers
        - paused
      type: object
    Allowance:
      additionalProperties: false
      properties:
        calls:
          description: Of a model, with retries.
          format: int64
          minimum: 0
          type: integer
        seconds:
          description: Until its deadline.
          format: int64
          minimum: 0
          type: integer
        tokens:
          description: Of their prompts and answers together.
          format: int64
          minimum: 0
          type: integer
      type: object
    AmendSource:
      additionalProperties: false
      properties:
        collection:
          maxLength: 63
          type: string
        label:
          maxLength: 200
          type: string
        source:
          maxLength: 63
          type: string
      required:
        - source
      type: object
    Amount:
      additionalProperties: false
      properties:
        money:
          description: In millionths.
          format: int64
          type: integer
        tokens:
          format: int64
          type: integer
      required:
        - tokens
        - money
      type: object
    AnalysedStep:
      additionalProperties: false
      properties:
        capability:
          type: string
        grade:
          type: string
        name:
          description: In the graph.
          type: string
        rests:
          description: Its adapter's attestation, or its operation's receipt.
          type: string
        reviewed:
          description: A person confirmed or revised it.
          type: boolean
        step:
          type: string
      required:
        - name
        - step
        - capability
        - grade
        - reviewed
      type: object
    Analysis:
      additionalProperties: false
      properties:
        cause:
          type: string
        content:
          type: string
        deadline:
          description: From its start.
          format: int64
          type: integer
        name:
          type: string
        revision:
          description: Of the recording. It is out of date once that has risen.
          format: int64
          type: integer
        round:
          format: int64
          type: integer
        seal:
          type: string
        started:
          type: string
        state:
          type: string
      required:
        - state
        - round
        - name
        - revision
        - started
        - deadline
      type: object
    AnalysisProgress:
      additionalProperties: false
      properties:
        done:
          format: int64
          type: integer
        total:
          format: int64
          type: integer
      required:
        - done
        - total
      type: object
    Answer:
      additionalProperties: false
      properties:
        context:
          $ref: "#/components/schemas/AnswerContext"
          description: Only when it could not be decided.
        decision:
          type: boolean
      required:
        - decision
      type: object
    AnswerContext:
      additionalProperties: false
      properties:
        error:
          $ref: "#/components/schemas/AnswerError"
      required:
        - error
      type: object
    AnswerError:
      additionalProperties: false
      properties:
        message:
          type: string
        status:
          format: int64
          type: integer
      required:
        - status
        - message
      type: object
    Answers:
      additionalProperties: false
      properties:
        evaluations:
          items:
            $ref: "#/components/schemas/Answer"
          type: array
      required:
        - evaluations
      type: object
    App:
      additionalProperties: false
      properties:
        cedar:
          type: boolean
        name:
          type: string
        rego:
          type: boolean
      required:
        - name
        - rego
        - cedar
      type: object
    AppReport:
      additionalProperties: false
      properties:
        cause:
          type: string
        id:
          type: string
        principal:
          description: Who uploaded it.
          type: string
        reported:
          enum:
            - allow
            - deny
            - other
          type: string
        revision:
          description: The bundle under which OPA says that it decided.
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
        - reported
      type: object
    AppendRecording:
      additionalProperties: false
      properties:
        content:
          $ref: "#/components/schemas/Blob"
          description: The plane fills it in.
        observations:
          description: In order, with no gaps. They are not stored with the request.
          items: {}
          maxItems: 5000
          type: array
        recording:
          maxLength: 63
          type: string
        span:
          $ref: "#/components/schemas/Span"
          description: The plane fills it in.
      required:
        - recording
      type: object
    ApplicationState:
      additionalProperties: false
      properties:
        name:
          description: Nothing, for the recorder itself.
          type: string
        snapshots:
          description: The latest of each source and subject, up to 20.
          items:
            $ref: "#/components/schemas/ObservedObservation"
          type: array
        sources:
          items:
            $ref: "#/components/schemas/SourceHealth"
          type: array
        subjects:
          description: How many were changed.
          format: int64
          type: integer
      required:
        - name
        - sources
        - snapshots
        - subjects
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
    Apps:
      additionalProperties: false
      properties:
        apps:
          items:
            $ref: "#/components/schemas/App"
          type: array
        bundle_key:
          description: The PEM public key that signs this workspace's bundles for OPA, with ES256.
          type: string
        revision:
          type: string
      required:
        - revision
        - bundle_key
        - apps
      type: object
    Argument:
      additionalProperties: false
      properties:
        inputs:
          items:
            type: string
          type: array
        is:
          description: As a graph's file would spell it.
          type: string
        name:
          type: string
        steps:
          items:
            type: string
          type: array
      required:
        - name
        - is
      type: object
    Arrival:
      additionalProperties: false
      properties:
        account:
          description: Its email address, or else its subject.
          type: string
        login:
          $ref: "#/components/schemas/Login"
        offer:
          $ref: "#/components/schemas/Welcome"
        unmet:
          items:
            $ref: "#/components/schemas/Line"
          type: array
      required:
        - account
      type: object
    AskCheck:
      additionalProperties: false
      properties:
        kind:
          enum:
            - load
            - tests
            - preview
          type: string
      required:
        - kind
      type: object
    AskCommand:
      additionalProperties: false
      properties:
        branch:
          description: The one that is checked out, if any.
          maxLength: 255
          pattern: ^[^\x00-\x1f\x7f]*$
          type: string
        checkout:
          $ref: "#/components/schemas/Checkout"
        classes:
          items:
            enum:
              - push
              - release
              - deploy
              - migrate
              - delete
            type: string
          maxItems: 5
          minItems: 1
          type: array
          uniqueItems: true
        command:
          description: Of the exact command, its folder, the branch and the remotes, under a key that stays on the workstation.
          type: string
        content:
          $ref: "#/components/schemas/Blob"
          description: The plane fills it in.
        forced:
          description: It is forced, recursive or remote, and so is hard to undo.
          type: boolean
        harness:
          enum:
            - claude
            - codex
            - cursor
          type: string
        lookups:
          items:
            $ref: "#/components/schemas/IndexLookup"
          maxItems: 32
          type: array
        text:
          description: The command and its folder, for its approver, if the workstation opts in.
          type: string
      required:
        - harness
        - classes
        - forced
        - command
        - checkout
        - lookups
      type: object
    AskDraft:
      additionalProperties: false
      properties:
        action:
          description: Of a tool that does several things.
          maxLength: 300
          type: string
        connector:
          description: "Default: the one that has the tool."
          maxLength: 63
          type: string
        effect:
          description: A tool's is external unless this says read.
          enum:
            - read
            - write
            - external
          type: string
        folder:
          description: Where the files will be, for {fixture} in the smoke of a tool.
          maxLength: 1024
          type: string
        handshake:
          description: For an external program, the arguments that its smoke runs instead.
          maxLength: 8000
          type: string
        name:
          description: The capability's.
          maxLength: 63
          type: string
        program:
          description: A command line, with {source}, {dest} and other holes. No shell reads it.
          maxLength: 8000
          type: string
        sample:
          $ref: "#/components/schemas/BenchFile"
          description: A file for the smoke to read.
        smoke:
          description: The arguments of the smoke's call, each as key=value.
          items:
            type: string
          maxItems: 64
          type: array
        tool:
          description: "A discovered tool. Default: the first lead."
          maxLength: 128
          type: string
      type: object
    AskErasure:
      additionalProperties: false
      properties:
        names:
          description: Indexes of decisions, and ids of operations, runs and held requests.
          items:
            type: string
          maxItems: 100000
          minItems: 1
          type: array
        reason:
          maxLength: 4000
          type: string
      required:
        - names
        - reason
      type: object
    AskLogin:
      additionalProperties: false
      properties:
        link:
          description: The last segment of a link's URL.
          maxLength: 64
          type: string
      required:
        - link
      type: object
    AskPreview:
      additionalProperties: false
      properties:
        bundle:
          $ref: "#/components/schemas/Blob"
          description: Its files by path, as one JSON object in RFC 8785 form.
        decisions:
          description: "How many of the latest to decide again. Default: as many as an activation does."
          format: int64
          minimum: 0
          type: integer
      required:
        - bundle
      type: object
    AskTrial:
      additionalProperties: false
      properties:
        action:
          maxLength: 127
          type: string
        body: {}
        bundle:
          $ref: "#/components/schemas/Blob"
          description: "A draft. Default: the bundle in force."
        decision:
          description: "Try this past request, on the facts of its time. Or else:"
          format: int64
          minimum: 0
          type:
            - integer
            - "null"
        principal:
          description: "Who asks. Default: the caller."
          maxLength: 127
          type: string
        trace:
          type: boolean
      type: object
    AssessWatch:
      additionalProperties: false
      properties:
        age:
          description: Of the latest turn.
          format: int64
          minimum: 0
          type: integer
        assessment:
          $ref: "#/components/schemas/Assessment"
          description: The plane fills it in.
        brief:
          $ref: "#/components/schemas/WatchBrief"
        delivered:
          description: The harness was given this watch's message.
          type: boolean
        events:
          description: That the watch has seen.
          format: int64
          minimum: 0
          type: integer
        input:
          description: A random name for the user's latest input.
          maxLength: 63
          minLength: 1
          pattern: ^[A-Za-z0-9]+$
          type: string
        seen:
          description: The checkout's state at that turn.
          type: string
        settled:
          description: The assistant has stopped, and not just ended a turn.
          type: boolean
        state:
          description: And now.
          type: string
        truncated:
          description: A turn was cut.
          type: boolean
        turns:
          description: The latest, oldest first.
          items:
            type: string
          maxItems: 100
          type: array
        watch:
          maxLength: 63
          type: string
      required:
        - watch
        - input
        - settled
        - events
        - delivered
        - truncated
        - age
        - seen
        - state
      type: object
    Assessment:
      additionalProperties: false
      properties:
        brief:
          type: string
        call:
          type: string
        failure:
          description: The gateway's code, if the call failed.
          type: string
        longest:
          description: Of the turns, in characters.
          format: int64
          type: integer
        probabilities:
          $ref: "#/components/schemas/Probabilities"
        tokens:
          description: Those of the call. Before it, an estimate.
          format: int64
          type: integer
        took:
          format: int64
          type: integer
        turns:
          format: int64
          type: integer
      required:
        - brief
        - turns
        - longest
        - tokens
        - call
        - took
      type: object
    Assessor:
      additionalProperties: false
      properties:
        location:
          enum:
            - local
            - cloud
          type: string
        model:
          maxLength: 200
          type: string
        urls:
          description: Of its servers, as its card has them.
          items:
            type: string
          maxItems: 16
          type: array
      required:
        - model
        - location
        - urls
      type: object
    Attempt:
      additionalProperties: false
      properties:
        cost:
          format: int64
          type: integer
        estimated:
          description: The back end reported no usage.
          type: boolean
        input:
          description: Tokens.
          format: int64
          type: integer
        latency:
          description: In milliseconds.
          format: int64
          type: integer
        location:
          type: string
        model:
          type: string
        outcome:
          type: string
        output:
          format: int64
          type: integer
      required:
        - model
        - location
        - outcome
        - latency
        - input
        - output
        - cost
      type: object
    AttestAdapter:
      additionalProperties: false
      properties:
        evidence:
          $ref: "#/components/schemas/Blob"
          description: A Sigstore bundle.
      required:
        - evidence
      type: object
    AttestSandbox:
      additionalProperties: false
      properties:
        evidence:
          $ref: "#/components/schemas/Blob"
          description: A Sigstore bundle.
      required:
        - evidence
      type: object
    AttestSmoke:
      additionalProperties: false
      properties:
        evidence:
          $ref: "#/components/schemas/Blob"
          description: A Sigstore bundle.
        name:
          maxLength: 63
          type: string
      required:
        - name
        - evidence
      type: object
    AttestedBuild:
      additionalProperties: false
      properties:
        application:
          type: string
        attestation:
          type: string
        from:
          format: int64
          type: integer
        since:
          type: string
      required:
        - application
        - attestation
        - from
        - since
      type: object
    Backlog:
      additionalProperties: false
      properties:
        id:
          type: string
        open:
          description: How many of its acquisitions are.
          format: int64
          type: integer
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
      required:
        - open
      type: object
    BeginProcess:
      additionalProperties: false
      properties:
        checkout:
          $ref: "#/components/schemas/Checkout"
      required:
        - checkout
      type: object
    BenchFile:
      additionalProperties: false
      properties:
        data:
          contentEncoding: base64
          type: string
        name:
          description: With / between folders.
          maxLength: 255
          type: string
      required:
        - name
        - data
      type: object
    BenchModel:
      additionalProperties: false
      properties:
        calls:
          items:
            type: string
          maxItems: 32
          minItems: 1
          type: array
          uniqueItems: true
        lane:
          maxLength: 63
          type: string
        model:
          maxLength: 128
          type: string
        passed:
          description: How many of them were answered rightly.
          format: int64
          minimum: 0
          type: integer
      required:
        - model
        - lane
        - calls
        - passed
      type: object
    Binding:
      additionalProperties: false
      properties:
        by:
          description: The principal, the field, the line, the source, the model or the graph.
          type: string
        from:
          type: string
        revision:
          description: A source's.
          format: int64
          type: integer
        value: {}
      required:
        - value
        - from
        - by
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
    Bound:
      additionalProperties: false
      properties:
        maximum:
          format: double
          type:
            - number
            - "null"
        minimum:
          format: double
          type:
            - number
            - "null"
        one_of:
          items: {}
          maxItems: 256
          type: array
      type: object
    BriefSizes:
      additionalProperties: false
      properties:
        checks:
          description: How many there are.
          format: int64
          type: integer
        digest:
          type: string
        goal:
          format: int64
          type: integer
        instructions:
          format: int64
          type: integer
        longest:
          format: int64
          type: integer
        shortest:
          format: int64
          type: integer
      required:
        - digest
        - goal
        - checks
        - shortest
        - longest
        - instructions
      type: object
    Budget:
      additionalProperties: false
      properties:
        estimates:
          description: The calls whose spend is not what a back end reported.
          format: int64
          type: integer
        id:
          type: string
        limit:
          $ref: "#/components/schemas/Amount"
          description: -1 is no limit.
        local:
          type: boolean
        period:
          type: string
        principal:
          type: string
        reserved:
          $ref: "#/components/schemas/Amount"
        spent:
          $ref: "#/components/schemas/Amount"
        state:
          type: string
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
        window:
          type: string
      required:
        - state
        - principal
        - limit
        - period
        - local
        - window
        - spent
        - estimates
        - reserved
      type: object
    Budgets:
      additionalProperties: false
      properties:
        calls:
          description: Of a model, with retries.
          format: int64
          minimum: 0
          type: integer
        replans:
          description: Of one run.
          format: int64
          minimum: 0
          type:
            - integer
            - "null"
        seconds:
          description: Until its deadline.
          format: int64
          minimum: 0
          type: integer
        tokens:
          description: Of their prompts and answers together.
          format: int64
          minimum: 0
          type: integer
      type: object
    Build:
      additionalProperties: false
      properties:
        changed:
          type: boolean
        name:
          type: string
        passed:
          items:
            type: string
          type: array
      required:
        - name
        - changed
        - passed
      type: object
    Calibration:
      additionalProperties: false
      properties:
        bands:
          items:
            $ref: "#/components/schemas/CalibrationBand"
          type: array
        brier:
          description: "The mean square of score less outcome: 0 is perfect, and always saying 50% gets 0.25."
          format: double
          type: number
        plans:
          description: Those whose run has ended.
          format: int64
          type: integer
      required:
        - plans
        - brier
        - bands
      type: object
    CalibrationBand:
      additionalProperties: false
      properties:
        least:
          format: int64
          type: integer
        mean:
          description: Of their scores.
          format: double
          type: number
        most:
          format: int64
          type: integer
        plans:
          format: int64
          type: integer
        succeeded:
          format: int64
          type: integer
      required:
        - least
        - most
        - plans
        - succeeded
        - mean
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
    CallEnd:
      additionalProperties: false
      properties:
        attempts:
          description: More than one is a failover.
          items:
            $ref: "#/components/schemas/Attempt"
          type: array
        latency:
          description: In milliseconds.
          format: int64
          type: integer
        outcome:
          type: string
      required:
        - outcome
        - latency
        - attempts
      type: object
    Callback:
      additionalProperties: false
      properties:
        code:
          maxLength: 8192
          type: string
        flow:
          maxLength: 512
          type: string
        state:
          maxLength: 256
          type: string
      required:
        - flow
        - state
        - code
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
    CancelAnalysis:
      additionalProperties: false
      properties:
        recording:
          maxLength: 63
          type: string
      required:
        - recording
      type: object
    CancelRecording:
      additionalProperties: false
      properties:
        recording:
          maxLength: 63
          type: string
      required:
        - recording
      type: object
    CandidateGraph:
      additionalProperties: false
      properties:
        gaps:
          items:
            $ref: "#/components/schemas/RecordingGap"
          type: array
        graph:
          $ref: "#/components/schemas/Pin"
          description: Left out if no step can run.
        registered:
          description: The state of this very graph, if it is.
          type: string
        source:
          description: Its file, for graph.register.
          type: string
        stale:
          description: The recording has been reviewed or added to since.
          type: boolean
        steps:
          items:
            $ref: "#/components/schemas/AnalysedStep"
          type: array
      required:
        - source
        - steps
        - gaps
        - stale
      type: object
    CapabilityView:
      additionalProperties: false
      properties:
        author:
          type: string
        causes:
          description: Why it is suspended.
          items:
            type: string
          type: array
        contract:
          $ref: "#/components/schemas/Contract"
        digest:
          description: Of the contract.
          type: string
        edits:
          description: The targets that the call reads, and replaces with what it makes of them.
          items:
            type: string
          maxItems: 16
          type: array
        effect:
          enum:
            - read
            - write
            - external
          type: string
        epoch:
          description: The workspace's, when it was last checked.
          format: int64
          type: integer
        folders:
          description: The sources that are folders below which a write chooses the files that it creates, edits and removes.
          items:
            type: string
          maxItems: 16
          type: array
        former:
          $ref: "#/components/schemas/Former"
          description: What it was before it was suspended or revised.
        id:
          type: string
        in_place:
          description: The sources that are folders in which an external capability's application makes changes.
          items:
            type: string
          maxItems: 16
          type: array
        inherits:
          description: The earlier contracts that it stands in for, oldest first.
          items:
            type: string
          type: array
        postconditions:
          items:
            type: string
          maxItems: 32
          type: array
        provider:
          pattern: ^[a-z][a-z0-9_.-]{0,62}$
          type: string
        quarantine:
          $ref: "#/components/schemas/Quarantine"
          description: Set if it is for a third party's skill server. Lists then leave it out.
        rests:
          description: The evidence on which it was granted.
          items:
            type: string
          type: array
        risk:
          enum:
            - low
            - medium
            - high
          type: string
        since:
          description: When it came to its state.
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
        tool:
          $ref: "#/components/schemas/ToolPin"
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
      required:
        - state
        - digest
        - author
        - inherits
        - summary
        - provider
        - effect
        - risk
        - time_limit
        - postconditions
        - epoch
        - rests
        - causes
        - since
      type: object
    Case:
      additionalProperties: false
      properties:
        capability:
          type: string
        fault:
          type: string
        id:
          type: string
        judge:
          type: string
        judgment:
          type: string
        manual:
          type: boolean
        operation:
          type: string
        state:
          type: string
        ticket:
          type: string
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
      required:
        - state
        - capability
        - operation
        - ticket
        - judge
        - judgment
        - manual
        - fault
      type: object
    CaseLine:
      additionalProperties: false
      properties:
        judgment:
          type: string
        operation:
          type: string
        receipt:
          type: string
        ticket:
          description: jira:ID if Jira was asked, else the ticket's one spelling.
          type: string
      required:
        - operation
        - ticket
        - receipt
        - judgment
      type: object
    Casebook:
      additionalProperties: false
      properties:
        accepted:
          format: int64
          type: integer
        cases:
          description: The latest that were accepted.
          items:
            $ref: "#/components/schemas/CaseLine"
          type: array
        faults:
          description: The judgments that found a false completion or an unauthorised write.
          items:
            type: string
          type: array
        id:
          type: string
        rejected:
          format: int64
          type: integer
        review:
          type: string
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
      required:
        - accepted
        - rejected
        - cases
        - faults
      type: object
    CertifyGraph:
      additionalProperties: false
      properties:
        evidence:
          $ref: "#/components/schemas/Blob"
          description: A Sigstore bundle.
        graph:
          maxLength: 80
          type: string
      required:
        - graph
        - evidence
      type: object
    Chain:
      additionalProperties: false
      properties:
        hidden:
          description: How many more there are, which the caller may not read.
          format: int64
          type: integer
        steps:
          description: In order of index.
          items:
            $ref: "#/components/schemas/ChainStep"
          type: array
      required:
        - steps
      type: object
    ChainStep:
      additionalProperties: false
      properties:
        action:
          type: string
        admitted:
          description: The evidence that it was the first to cite.
          items:
            $ref: "#/components/schemas/Evidence"
          type: array
        after:
          description: The steps whose writes it read.
          items:
            format: int64
            type: integer
          type: array
        index:
          format: int64
          type: integer
        override:
          description: It is an approval under break-glass.
          type: boolean
        part:
          description: What it is there for, as in a proof.
          type: string
        principal:
          type: string
        request:
          description: The held request that it made, approved or granted.
          type: string
        resource:
          type: string
        state:
          description: That in which it left its resource.
          type: string
        time:
          type: string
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
        - part
      type: object
    Change:
      additionalProperties: false
      properties:
        arguments:
          description: An object, without the files.
        before:
          description: The sequence of the observation of the state before.
          format: int64
          type: integer
        build:
          description: The adapter's.
          type: string
        check:
          type: string
        deduced:
          description: The arguments and files that were worked out, and not read.
          items:
            type: string
          type: array
        document:
          description: The same for all changes to one working copy.
          type: string
        files:
          additionalProperties:
            $ref: "#/components/schemas/ObservedFile"
          description: By argument.
          type: object
        unordered:
          type: boolean
        unsupported:
          type: string
        verb:
          description: A capability's name without its provider, as in object.rename.
          type: string
      required:
        - before
      type: object
    ChatChoice:
      additionalProperties: false
      properties:
        delta:
          $ref: "#/components/schemas/Speech"
        finish_reason:
          type:
            - string
            - "null"
        index:
          format: int64
          type: integer
        message:
          $ref: "#/components/schemas/Speech"
      required:
        - index
        - finish_reason
      type: object
    ChatFunction:
      additionalProperties: false
      properties:
        description:
          type: string
        name:
          type: string
        parameters: {}
        strict:
          type: boolean
      required:
        - name
      type: object
    ChatMessage:
      additionalProperties: false
      properties:
        content:
          items:
            $ref: "#/components/schemas/ContentPart"
          type: array
        name:
          type: string
        role:
          type: string
        tool_call_id:
          type: string
        tool_calls:
          items:
            $ref: "#/components/schemas/ToolCall"
          type: array
      required:
        - role
        - content
      type: object
    ChatRequest:
      additionalProperties: false
      properties:
        frequency_penalty:
          format: double
          type:
            - number
            - "null"
        max_completion_tokens:
          format: int64
          type: integer
        max_tokens:
          format: int64
          type: integer
        messages:
          items:
            $ref: "#/components/schemas/ChatMessage"
          type: array
        model:
          type: string
        parallel_tool_calls:
          type:
            - boolean
            - "null"
        presence_penalty:
          format: double
          type:
            - number
            - "null"
        reasoning_effort:
          type: string
        response_format:
          $ref: "#/components/schemas/ResponseFormat"
        seed:
          format: int64
          type:
            - integer
            - "null"
        stop:
          items:
            type: string
          type: array
        stream:
          type: boolean
        stream_options:
          $ref: "#/components/schemas/StreamOptions"
        temperature:
          format: double
          type:
            - number
            - "null"
        tool_choice: {}
        tools:
          items:
            $ref: "#/components/schemas/ChatTool"
          type: array
        top_p:
          format: double
          type:
            - number
            - "null"
      required:
        - model
        - messages
      type: object
    ChatTool:
      additionalProperties: false
      properties:
        function:
          $ref: "#/components/schemas/ChatFunction"
        type:
          type: string
      required:
        - type
        - function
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
    CheckGraph:
      additionalProperties: false
      properties:
        graph:
          description: NAME@VERSION.
          maxLength: 80
          type: string
        run:
          maxLength: 63
          type: string
      required:
        - graph
        - run
      type: object
    CheckPacket:
      additionalProperties: false
      properties:
        evidence:
          $ref: "#/components/schemas/Blob"
          description: A Sigstore bundle.
        packet:
          maxLength: 63
          type: string
      required:
        - packet
        - evidence
      type: object
    Checkout:
      additionalProperties: false
      properties:
        commit:
          pattern: ^([0-9a-f]{40}|[0-9a-f]{64})?$
          type: string
        repository:
          description: Its name, and never its path.
          maxLength: 100
          minLength: 1
          pattern: ^[^\x00-\x1f\x7f]+$
          type: string
        state:
          description: Of that commit with every uncommitted change.
          type: string
      required:
        - repository
        - state
      type: object
    Choice:
      additionalProperties: false
      properties:
        location:
          type: string
        name:
          type: string
        output:
          description: The limit on its answer's tokens that a budget reserved.
          format: int64
          type: integer
        pinned:
          type: boolean
        score:
          format: int64
          type: integer
      required:
        - name
        - location
        - score
      type: object
    Chore:
      additionalProperties: false
      properties:
        id:
          type: string
        principal:
          type: string
        since:
          type: string
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
      required:
        - principal
        - since
      type: object
    Citation:
      additionalProperties: false
      properties:
        file:
          type: string
        line:
          format: int64
          type: integer
        text:
          description: Its start, if it is long.
          type: string
      required:
        - file
        - line
        - text
      type: object
    Claim:
      additionalProperties: false
      properties:
        id:
          type: string
        run:
          type: string
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
      required:
        - run
      type: object
    CloseWorkspace:
      additionalProperties: false
      properties:
        abandon:
          description: Close even if operations are running or unknown.
          type: boolean
        found:
          $ref: "#/components/schemas/Unsettled"
          description: The plane fills it in.
        order:
          description: "When the plane asks: the workspace.condemn request, in system."
          type: string
        reason:
          maxLength: 4000
          type: string
      type: object
    Collector:
      additionalProperties: false
      properties:
        active:
          format: int64
          type: integer
        degraded:
          format: int64
          type: integer
        problem:
          description: One of theirs, after its address.
          type: string
        type:
          type: string
        unavailable:
          format: int64
          type: integer
      required:
        - type
        - active
        - degraded
        - unavailable
      type: object
    Command:
      additionalProperties: false
      properties:
        approvals:
          items:
            type: string
          type: array
        checkout:
          $ref: "#/components/schemas/Checkout"
        classes:
          items:
            type: string
          type: array
        id:
          type: string
        principal:
          type: string
        since:
          type: string
        state:
          description: granted, while an approval awaits its one use, or used.
          type: string
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
      required:
        - state
        - principal
        - classes
        - checkout
        - since
        - approvals
      type: object
    Commission:
      additionalProperties: false
      properties:
        agents:
          items:
            type: string
          maxItems: 256
          minItems: 1
          type: array
        bounds:
          additionalProperties:
            $ref: "#/components/schemas/Bound"
          description: By inputs.NAME or STEP.ARGUMENT.
          maxProperties: 256
          type: object
        expires:
          type: string
        graph:
          description: NAME@VERSION.
          maxLength: 80
          type: string
        inputs:
          additionalProperties: {}
          description: Inputs that are the same for every run.
          maxProperties: 64
          type: object
        name:
          pattern: ^[a-z][a-z0-9_.-]{0,62}$
          type: string
        procedure:
          description: The address of the written procedure that it follows.
          maxLength: 2000
          type: string
        query:
          description: JQL. Each ticket that it finds gets one run.
          maxLength: 2000
          type: string
        read:
          description: The folders that it may read, besides those that it may write.
          items:
            type: string
          maxItems: 64
          type: array
        runs:
          description: Its budget.
          format: int64
          minimum: 1
          type: integer
        schedule:
          description: Five cron fields, or @every DURATION. In UTC, unless it starts with CRON_TZ=ZONE.
          maxLength: 200
          type: string
        starters:
          description: "Who may start a run: names, role:ROLE and group:GROUP."
          items:
            type: string
          maxItems: 64
          type: array
        write:
          items:
            type: string
          maxItems: 64
          type: array
      required:
        - name
        - graph
        - agents
        - runs
        - expires
      type: object
    CommissionScope:
      additionalProperties: false
      properties:
        agents:
          items:
            type: string
          maxItems: 256
          minItems: 1
          type: array
        bounds:
          additionalProperties:
            $ref: "#/components/schemas/Bound"
          description: By inputs.NAME or STEP.ARGUMENT.
          maxProperties: 256
          type: object
        expires:
          type: string
        graph:
          description: NAME@VERSION.
          maxLength: 80
          type: string
        inputs:
          additionalProperties: {}
          description: Inputs that are the same for every run.
          maxProperties: 64
          type: object
        name:
          pattern: ^[a-z][a-z0-9_.-]{0,62}$
          type: string
        procedure:
          description: The address of the written procedure that it follows.
          maxLength: 2000
          type: string
        query:
          description: JQL. Each ticket that it finds gets one run.
          maxLength: 2000
          type: string
        read:
          description: The folders that it may read, besides those that it may write.
          items:
            type: string
          maxItems: 64
          type: array
        runs:
          description: Its budget.
          format: int64
          minimum: 1
          type: integer
        schedule:
          description: Five cron fields, or @every DURATION. In UTC, unless it starts with CRON_TZ=ZONE.
          maxLength: 200
          type: string
        starters:
          description: "Who may start a run: names, role:ROLE and group:GROUP."
          items:
            type: string
          maxItems: 64
          type: array
        write:
          items:
            type: string
          maxItems: 64
          type: array
      required:
        - name
        - graph
        - agents
        - runs
        - expires
      type: object
    CommissionView:
      additionalProperties: false
      properties:
        causes:
          description: Why it is suspended.
          items:
            type: string
          type: array
        epoch:
          description: The workspace's, when it was last checked.
          format: int64
          type: integer
        expires:
          type: string
        graph:
          $ref: "#/components/schemas/Pin"
        id:
          type: string
        latest:
          description: Its latest run.
          type: string
        next:
          description: When its schedule next starts a run.
          type: string
        problems:
          items:
            type: string
          type: array
        procedure:
          $ref: "#/components/schemas/Pin"
          description: The procedure's record, and the text that was approved.
        requester:
          type: string
        rests:
          description: The evidence on which it was granted.
          items:
            type: string
          type: array
        runs:
          format: int64
          type: integer
        scheduled:
          description: The run of that slot.
          type: string
        scope:
          $ref: "#/components/schemas/Commission"
          description: Left out once it is erased.
        seal:
          description: Its charter.
          type: string
        since:
          description: When it came to its state.
          type: string
        slot:
          description: Its schedule is done up to this time.
          type: string
        state:
          type: string
        triggered:
          description: It has a schedule or a query.
          type: boolean
        used:
          format: int64
          type: integer
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
      required:
        - state
        - seal
        - requester
        - graph
        - runs
        - used
        - expires
        - triggered
        - slot
        - scheduled
        - epoch
        - rests
        - causes
        - since
      type: object
    Completion:
      additionalProperties: false
      properties:
        choices:
          items:
            $ref: "#/components/schemas/ChatChoice"
          type: array
        created:
          format: int64
          type: integer
        fabric:
          $ref: "#/components/schemas/Served"
        id:
          type: string
        model:
          type: string
        object:
          type: string
        usage:
          $ref: "#/components/schemas/TokenUsage"
      required:
        - id
        - object
        - created
        - model
        - choices
      type: object
    Concern:
      additionalProperties: false
      properties:
        about:
          description: What it cites.
          type: string
        says:
          type: string
      required:
        - says
        - about
      type: object
    CondemnWorkspace:
      additionalProperties: false
      properties:
        log:
          description: Which of its logs, from 1.
          format: int64
          minimum: 1
          type: integer
        name:
          pattern: ^[a-z][a-z0-9_.-]{0,62}$
          type: string
        reason:
          maxLength: 4000
          type: string
      required:
        - name
        - log
      type: object
    Condition:
      additionalProperties: false
      properties:
        left:
          $ref: "#/components/schemas/Expr"
        operator:
          type: string
        right:
          $ref: "#/components/schemas/Expr"
      required:
        - left
        - operator
        - right
      type: object
    Confidence:
      additionalProperties: false
      properties:
        attempts:
          description: Those of it that have ended.
          format: int64
          type: integer
        checks:
          format: int64
          type: integer
        course:
          enum:
            - proceed
            - verify
            - escalate
            - stop
          type: string
        coverage:
          description: By where each value came from.
          format: int64
          type: integer
        history:
          description: The smoothed success rate of its weakest capability.
          format: int64
          type: integer
        score:
          description: The product of the three parts.
          format: int64
          type: integer
        weakest:
          description: That capability, if any writes.
          type: string
      required:
        - score
        - course
        - checks
        - coverage
        - history
        - weakest
        - attempts
      type: object
    Confinement:
      additionalProperties: false
      properties:
        agent:
          type: string
        root:
          type: string
        sandbox:
          type: string
      required:
        - sandbox
        - agent
        - root
      type: object
    ConnectorView:
      additionalProperties: false
      properties:
        agent:
          type: string
        allowed:
          description: The contracts that the workstation lets it run.
          items:
            type: string
          type: array
        approved:
          description: The capabilities at work that it allows, and whose tools it has as they are pinned.
          items:
            type: string
          type: array
        at:
          type: string
        catalogue:
          description: The blob that has the tools' descriptions and schemas.
          type: string
        controls:
          description: What it declares, while it is live and has an approved tool.
          items:
            type: string
          type: array
        declares:
          description: "What the workstation says that it controls: browser or computer."
          items:
            type: string
          type: array
        details:
          description: In order of name.
          items:
            $ref: "#/components/schemas/ToolView"
          type: array
        id:
          type: string
        live:
          description: It is enabled, its server answers, and its agent can take work.
          type: boolean
        provider:
          type: string
        report:
          type: string
        tools:
          additionalProperties:
            type: string
          description: Each tool's digest, by name.
          type: object
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
      required:
        - live
        - approved
        - controls
        - agent
        - report
        - at
        - provider
        - tools
        - catalogue
        - declares
        - allowed
      type: object
    ConsultationView:
      additionalProperties: false
      properties:
        branch:
          type: string
        budget:
          $ref: "#/components/schemas/Allowance"
        calls:
          items:
            type: string
          type: array
        envelope:
          type: string
        id:
          type: string
        model:
          type: string
        principal:
          type: string
        remarks:
          $ref: "#/components/schemas/Remarks"
          description: Left out once they are erased.
        role:
          type: string
        seal:
          description: An art review's remarks.
          type: string
        since:
          description: When it was asked for.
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
        - role
        - branch
        - model
        - envelope
        - budget
        - since
        - calls
      type: object
    Consulted:
      additionalProperties: false
      properties:
        advice:
          description: Its record.
          type: string
        calls:
          format: int64
          type: integer
        concerns:
          items:
            $ref: "#/components/schemas/Concern"
          type: array
        model:
          type: string
        outcome:
          description: rules means that no model was asked.
          enum:
            - rules
            - answered
            - unusable
            - discarded
          type: string
        role:
          type: string
        why:
          description: Why there is no answer. Nothing, if none was needed.
          type: string
      required:
        - role
        - outcome
        - calls
      type: object
    ContentPart:
      additionalProperties: false
      properties:
        image_url:
          $ref: "#/components/schemas/ImageURL"
        text:
          type: string
        type:
          type: string
      required:
        - type
      type: object
    Contract:
      additionalProperties: false
      properties:
        arguments:
          description: A JSON Schema.
        edits:
          description: The targets that the call reads, and replaces with what it makes of them.
          items:
            type: string
          maxItems: 16
          type: array
        effect:
          enum:
            - read
            - write
            - external
          type: string
        folders:
          description: The sources that are folders below which a write chooses the files that it creates, edits and removes.
          items:
            type: string
          maxItems: 16
          type: array
        in_place:
          description: The sources that are folders in which an external capability's application makes changes.
          items:
            type: string
          maxItems: 16
          type: array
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
        program:
          $ref: "#/components/schemas/Program"
          description: How to run it, if the provider is an installed program.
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
        tool:
          $ref: "#/components/schemas/ToolPin"
      required:
        - name
        - arguments
        - outputs
        - smoke
        - summary
        - provider
        - effect
        - risk
        - time_limit
        - postconditions
      type: object
    ControlSandbox:
      additionalProperties: false
      properties:
        evidence:
          $ref: "#/components/schemas/Blob"
          description: A Sigstore bundle.
        sandbox:
          maxLength: 63
          type: string
      required:
        - sandbox
        - evidence
      type: object
    ConversationView:
      additionalProperties: false
      properties:
        archives:
          items:
            type: string
          type: array
        count:
          description: Of all its turns.
          format: int64
          type: integer
        hash:
          description: SHA-256 of the hash before and of its last change.
          type: string
        id:
          type: string
        principal:
          type: string
        said:
          description: In order. A list has only the first that is whole.
          items:
            $ref: "#/components/schemas/Turn"
          type: array
        since:
          description: Its last change.
          type: string
        state:
          type: string
        summarised:
          type: string
        summariser:
          description: The model that wrote the summary, if one did.
          type: string
        summary:
          description: Of those that are archived.
          type: string
        turns:
          description: "Those that are whole: the recent and the pinned."
          items:
            $ref: "#/components/schemas/TurnLine"
          type: array
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
      required:
        - said
        - state
        - principal
        - since
        - count
        - turns
        - archives
        - hash
      type: object
    CorrectMemory:
      additionalProperties: false
      properties:
        content:
          $ref: "#/components/schemas/Blob"
          description: The plane fills it in.
        memory:
          maxLength: 200
          type: string
        text:
          type: string
      required:
        - memory
      type: object
    Counts:
      additionalProperties: false
      properties:
        by:
          type: string
        groups:
          description: The largest first; days are in order.
          items:
            $ref: "#/components/schemas/Group"
          type: array
        total:
          description: A decision may be in no group or, by unmet, in several.
          format: int64
          type: integer
      required:
        - by
        - total
        - groups
      type: object
    Cover:
      additionalProperties: false
      properties:
        action:
          type: string
        count:
          format: int64
          type: integer
        first:
          description: The lowest of their indexes.
          format: int64
          type: integer
        last:
          format: int64
          type: integer
        latest:
          description: The time of the youngest.
          type: string
        verdict:
          enum:
            - allow
            - deny
            - hold
          type: string
      required:
        - action
        - verdict
        - count
        - first
        - last
        - latest
      type: object
    CreateCommission:
      additionalProperties: false
      properties:
        commission:
          $ref: "#/components/schemas/CommissionScope"
        seal:
          $ref: "#/components/schemas/Blob"
          description: The plane fills it in.
      required:
        - commission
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
    DeactivateSkill:
      additionalProperties: false
      properties:
        skill:
          maxLength: 64
          type: string
      required:
        - skill
      type: object
    DecideApp:
      additionalProperties: false
      properties:
        app:
          maxLength: 63
          type: string
        input:
          $ref: "#/components/schemas/Evaluation"
      required:
        - app
        - input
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
    Definition:
      additionalProperties: false
      properties:
        $schema:
          description: For editors. It is no part of the digest.
          type: string
        budgets:
          $ref: "#/components/schemas/Budgets"
        flow:
          enum:
            - linear
            - dag
          type: string
        format:
          enum:
            - fabric-definition/1
          type: string
        inputs:
          additionalProperties:
            $ref: "#/components/schemas/Parameter"
          maxProperties: 64
          type: object
        labels:
          description: Jira labels, components and issue types that mean it, besides its name.
          items:
            type: string
          maxItems: 16
          type: array
        lanes:
          additionalProperties:
            type: string
          description: "By specialist: reasoning, recovery or verification. Default: the policy's."
          type: object
        name:
          pattern: ^[a-z][a-z0-9_-]{0,49}$
          type: string
        planning:
          enum:
            - deterministic
            - agentic
          type: string
        skills:
          description: Each as NAME@DIGEST. A specialist is shown excerpts of no others.
          items:
            type: string
          maxItems: 16
          type: array
        stages:
          items:
            $ref: "#/components/schemas/Stage"
          maxItems: 100
          minItems: 1
          type: array
        summary:
          maxLength: 500
          type: string
        version:
          format: int64
          maximum: 2147483647
          minimum: 1
          type: integer
      required:
        - format
        - name
        - version
        - planning
        - flow
        - stages
      type: object
    DefinitionView:
      additionalProperties: false
      properties:
        author:
          type: string
        blockers:
          description: Why it is not ready, by the gate of definition.enable.
          items:
            $ref: "#/components/schemas/Line"
          type: array
        content:
          $ref: "#/components/schemas/Definition"
          description: Unless it was erased.
        digest:
          type: string
        fault:
          description: Why it does not compile.
          type: string
        file:
          description: That graph's.
          type: string
        graph:
          description: What it compiles to with each stage's first handler, if it does. Not in lists.
          type: string
        id:
          type: string
        seal:
          description: It has the definition itself.
          type: string
        since:
          type: string
        state:
          type: string
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
      required:
        - blockers
        - state
        - digest
        - seal
        - author
        - since
      type: object
    DeleteRecording:
      additionalProperties: false
      properties:
        recording:
          maxLength: 63
          type: string
      required:
        - recording
      type: object
    Depart:
      additionalProperties: false
      properties:
        link:
          description: The person who will link the account. Without one, it is a sign-in.
          maxLength: 63
          type: string
      type: object
    Departure:
      additionalProperties: false
      properties:
        flow:
          description: A secret that only that browser may hold.
          type: string
        url:
          type: string
      required:
        - url
        - flow
      type: object
    DisableAdvice:
      additionalProperties: false
      properties:
        reason:
          maxLength: 4000
          type: string
      type: object
    DisableDefinition:
      additionalProperties: false
      properties:
        definition:
          maxLength: 80
          type: string
      required:
        - definition
      type: object
    Discovery:
      additionalProperties: false
      properties:
        access_evaluation_endpoint:
          type: string
        access_evaluations_endpoint:
          type: string
        policy_decision_point:
          type: string
      required:
        - policy_decision_point
        - access_evaluation_endpoint
        - access_evaluations_endpoint
      type: object
    DismissAcquisition:
      additionalProperties: false
      properties:
        acquisition:
          maxLength: 63
          type: string
        reason:
          maxLength: 4000
          type: string
      required:
        - acquisition
      type: object
    DismissLesson:
      additionalProperties: false
      properties:
        lesson:
          maxLength: 63
          type: string
      required:
        - lesson
      type: object
    Document:
      additionalProperties: false
      properties:
        notes:
          description: What else was not read, such as a page that is only a picture.
          items:
            type: string
          type: array
        passages:
          items:
            $ref: "#/components/schemas/Passage"
          type: array
        salt:
          type: string
        secrets:
          description: The places at which a likely secret was left out.
          items:
            type: string
          type: array
        title:
          type: string
      required:
        - passages
      type: object
    DraftCheck:
      additionalProperties: false
      properties:
        bundle:
          description: What the draft made when it began.
          type: string
        done:
          format: int64
          type: integer
        failed:
          description: The first tests that failed, with what they printed as the hint.
          items:
            $ref: "#/components/schemas/Remark"
          type: array
        faults:
          description: Why the draft does not load, or its tests do not compile.
          items:
            $ref: "#/components/schemas/Remark"
          type: array
        id:
          type: string
        kind:
          enum:
            - load
            - tests
            - preview
          type: string
        preview:
          $ref: "#/components/schemas/Preview"
          description: It lists only the first of its flips and grants.
        problem:
          description: Why it came to no result.
          type: string
        running:
          type: boolean
        tests:
          $ref: "#/components/schemas/TestResult"
        time:
          description: When it ended, or was last heard of.
          type: string
        total:
          format: int64
          type: integer
      required:
        - id
        - kind
        - bundle
        - running
        - time
        - done
        - total
      type: object
    DraftDefinition:
      additionalProperties: false
      properties:
        branch:
          description: The branch that the work is for. No value or passage of another is used.
          maxLength: 200
          type: string
        budget:
          $ref: "#/components/schemas/Allowance"
        goal:
          description: Plain words. Each clause becomes a stage.
          maxLength: 2000
          type: string
        local:
          description: No cloud model may advise, whatever the mode.
          type: boolean
        name:
          pattern: ^[a-z][a-z0-9_-]{0,49}$
          type: string
        no_model:
          type: boolean
      required:
        - name
        - goal
      type: object
    DraftFile:
      additionalProperties: false
      properties:
        deleted:
          type: boolean
        path:
          maxLength: 1024
          type: string
        text:
          type: string
      required:
        - path
      type: object
    Drafted:
      additionalProperties: false
      properties:
        choices:
          items:
            $ref: "#/components/schemas/PlanChoice"
          type: array
        consulted:
          $ref: "#/components/schemas/Consulted"
        file:
          type: string
        missing:
          description: The stages that have no handler.
          items:
            $ref: "#/components/schemas/Lack"
          type: array
      required:
        - file
        - choices
        - missing
        - consulted
      type: object
    EditDraft:
      additionalProperties: false
      properties:
        deleted:
          type: boolean
        path:
          maxLength: 1024
          type: string
        text:
          type: string
        was:
          description: The SHA-256 of the text that it replaces, or nothing for a new file. Any other gets status 409.
          type: string
      required:
        - path
      type: object
    Embedding:
      additionalProperties: false
      properties:
        embedding:
          description: Numbers, or the base64 of them as little-endian float32.
        index:
          format: int64
          type: integer
        object:
          type: string
      required:
        - object
        - index
        - embedding
      type: object
    EmbeddingContract:
      additionalProperties: false
      properties:
        digest:
          description: Empty if its server gives none.
          type: string
        dimensions:
          format: int64
          type: integer
        model:
          type: string
        normalisation:
          type: string
        prefixes:
          $ref: "#/components/schemas/Prefixes"
      required:
        - model
        - digest
        - dimensions
        - normalisation
        - prefixes
      type: object
    EmbeddingRequest:
      additionalProperties: false
      properties:
        dimensions:
          format: int64
          type: integer
        encoding_format:
          enum:
            - float
            - base64
          type: string
        input:
          items:
            type: string
          type: array
        model:
          type: string
      required:
        - model
        - input
      type: object
    Embeddings:
      additionalProperties: false
      properties:
        data:
          items:
            $ref: "#/components/schemas/Embedding"
          type: array
        fabric:
          $ref: "#/components/schemas/Served"
        model:
          type: string
        object:
          type: string
        usage:
          $ref: "#/components/schemas/TokenUsage"
      required:
        - object
        - model
        - data
      type: object
    EnableAdvice:
      additionalProperties: false
      type: object
    EnableDefinition:
      additionalProperties: false
      properties:
        definition:
          description: NAME@VERSION.
          maxLength: 80
          type: string
      required:
        - definition
      type: object
    Entry:
      additionalProperties: false
      properties:
        action:
          type: string
        bundle:
          description: The blob that holds the policy bundle.
          type: string
        covers:
          description: The decisions that cite those blobs.
          items:
            $ref: "#/components/schemas/Cover"
          type: array
        engine:
          type: string
        erases:
          description: The blobs that were erased with this decision.
          items:
            type: string
          type: array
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
    Envelope:
      additionalProperties: false
      properties:
        context:
          $ref: "#/components/schemas/WindowUse"
          description: How they were chosen from its hits.
        mode:
          description: "That of the search for them, if there was one: fused or lexical."
          type: string
        passages:
          description: Of skills, sources and memories.
          items:
            $ref: "#/components/schemas/Excerpt"
          type: array
        pictures:
          items:
            $ref: "#/components/schemas/Pictured"
          type: array
        plan:
          description: Of the choices, steps and values as rules left them, after the salt.
          type: string
        prompt:
          description: Of every byte that a model could be sent, after the salt, if one was asked.
          type: string
        results:
          description: Of the outcome of each step, after the salt.
          type: string
        salt:
          type: string
        task:
          description: Of the goal and the ticket's text, after the salt.
          type: string
        world:
          $ref: "#/components/schemas/World"
      required:
        - world
        - task
        - plan
        - passages
        - salt
      type: object
    EraseContent:
      additionalProperties: false
      properties:
        blobs:
          description: What they hold. The plane fills it in.
          items:
            type: string
          maxItems: 1000
          type: array
        decisions:
          description: Their indexes.
          items:
            format: int64
            type: integer
          maxItems: 1000
          minItems: 1
          type: array
          uniqueItems: true
        reason:
          description: It is never erased itself.
          maxLength: 4000
          type: string
        sweep:
          $ref: "#/components/schemas/Sweep"
          description: Only the plane gives it.
      required:
        - decisions
      type: object
    Erasure:
      additionalProperties: false
      properties:
        covers:
          items:
            $ref: "#/components/schemas/Cover"
          type: array
        refusal:
          description: Why it would be denied now.
          items:
            $ref: "#/components/schemas/Line"
          type: array
        request:
          $ref: "#/components/schemas/EraseContent"
      required:
        - request
        - covers
      type: object
    ErasurePlan:
      additionalProperties: false
      properties:
        erasures:
          items:
            $ref: "#/components/schemas/Erasure"
          type: array
        kept:
          additionalProperties:
            format: int64
            type: integer
          type: object
      required:
        - erasures
        - kept
      type: object
    Evaluation:
      additionalProperties: false
      properties:
        action:
          $ref: "#/components/schemas/Verb"
        context:
          description: An object.
        resource:
          $ref: "#/components/schemas/Party"
        subject:
          $ref: "#/components/schemas/Party"
      type: object
    Evaluations:
      additionalProperties: false
      properties:
        action:
          $ref: "#/components/schemas/Verb"
        context:
          description: An object.
        evaluations:
          description: Evaluations. Without any, the request is a single one.
          items: {}
          type: array
        options:
          $ref: "#/components/schemas/EvaluationsOptions"
        resource:
          $ref: "#/components/schemas/Party"
        subject:
          $ref: "#/components/schemas/Party"
      type: object
    EvaluationsOptions:
      additionalProperties: false
      properties:
        evaluations_semantic:
          enum:
            - execute_all
            - deny_on_first_deny
            - permit_on_first_permit
          type: string
      type: object
    Evidence:
      additionalProperties: false
      properties:
        admitted:
          type: string
        id:
          type: string
        issuer:
          type: string
        key:
          type: string
        passkey:
          description: The key is a passkey, so cosign cannot check it.
          type: boolean
        san:
          type: string
        signer:
          type: string
        state:
          description: active, revoked or erased.
          type: string
        type:
          type: string
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
      required:
        - state
        - type
        - signer
        - key
        - admitted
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
        issuer:
          type: string
        key:
          type: string
        passkey:
          description: The key is a passkey, so cosign cannot check it.
          type: boolean
        san:
          type: string
        signer:
          type: string
        state:
          description: active, revoked or erased.
          type: string
        type:
          type: string
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
      required:
        - state
        - type
        - signer
        - key
        - admitted
      type: object
    Excerpt:
      additionalProperties: false
      properties:
        place:
          type: string
        revision:
          format: int64
          type: integer
        score:
          format: double
          type: number
        source:
          type: string
        text:
          description: After the salt.
          type: string
        trust:
          type: string
      required:
        - source
        - trust
        - score
        - text
      type: object
    Explanation:
      additionalProperties: false
      properties:
        action:
          type: string
        entry:
          $ref: "#/components/schemas/Entry"
        erased:
          description: Its request was, so it no longer replays.
          type: boolean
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
        reason:
          description: The one that its request gave, if any.
          type: string
        request:
          description: The id to approve, when the verdict is hold.
          type: string
        resource:
          type: string
        says:
          description: What its action is for, in the catalogue's words.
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
      properties:
        log:
          description: Instead of this log, the workspace's closed one with this number.
          format: int64
          minimum: 0
          type: integer
      type: object
    Expr:
      additionalProperties: false
      properties:
        frame:
          description: A list or an object, with null at each of the holes.
        holes:
          items:
            $ref: "#/components/schemas/Hole"
          type: array
        literal: {}
        ref:
          items:
            type: string
          type: array
        text:
          description: Parts to join into text.
          items:
            $ref: "#/components/schemas/Part"
          type: array
      type: object
    Extension:
      additionalProperties: false
      properties:
        checkpoint:
          type: string
        consistency:
          items:
            contentEncoding: base64
            type: string
          type: array
      required:
        - checkpoint
        - consistency
      type: object
    Field:
      additionalProperties: false
      properties:
        attempts:
          format: int64
          type: integer
        failed:
          description: With those that were cancelled, or that a person had to settle.
          format: int64
          type: integer
        id:
          type: string
        recent:
          description: "The provider's latest results, oldest first: + or -."
          type: string
        succeeded:
          format: int64
          type: integer
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
      required:
        - attempts
        - succeeded
        - failed
        - recent
      type: object
    File:
      additionalProperties: false
      properties:
        digest:
          description: As the recorder found it, just afterwards.
          type: string
        id:
          description: The same for the same place, throughout the recording.
          type: string
        name:
          description: Without its folder.
          type: string
        path:
          description: If it is in one of the agent's roots.
          type: string
        written:
          type: boolean
      required:
        - name
        - id
      type: object
    Final:
      additionalProperties: false
      properties:
        approval:
          description: That of a person who had no hand in it, until the run succeeds.
          type: string
        approvers:
          description: The persons who resumed it, or approved any other part of it.
          items:
            type: string
          type: array
        flaw:
          description: "What keeps it from counting: settled, stand-in, replanned or nothing."
          type: string
        ticket:
          description: jira:ID if Jira was asked, else the ticket's one spelling.
          type: string
      required:
        - ticket
        - approvers
        - flaw
      type: object
    Finding:
      additionalProperties: false
      properties:
        acquisition:
          description: The id that its job has, or would have.
          type: string
        fit:
          description: That of the best match.
          enum:
            - ready
            - waits
            - shipped
            - gap
          type: string
        leads:
          description: Discovered tools and shipped examples that may do it. None closes a gap.
          items:
            $ref: "#/components/schemas/Hit"
          type: array
        matches:
          description: Capabilities and then graphs, the best first.
          items:
            $ref: "#/components/schemas/Hit"
          type: array
        more:
          description: How many matches are left out.
          format: int64
          type: integer
        near:
          description: What just missed.
          items:
            $ref: "#/components/schemas/Hit"
          type: array
        proposal:
          $ref: "#/components/schemas/Proposal"
        state:
          description: That of its job, if it has one.
          type: string
      required:
        - fit
        - matches
        - near
        - leads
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
    FinishProcess:
      additionalProperties: false
      properties:
        content:
          $ref: "#/components/schemas/Blob"
          description: The plane fills it in.
        process:
          maxLength: 63
          type: string
        screening:
          $ref: "#/components/schemas/Screening"
          description: The plane fills it in.
        text:
          type: string
      required:
        - process
      type: object
    Flip:
      additionalProperties: false
      properties:
        action:
          type: string
        index:
          format: int64
          type: integer
        principal:
          type: string
        resource:
          type: string
        was:
          $ref: "#/components/schemas/Outcome"
        would:
          $ref: "#/components/schemas/Outcome"
      required:
        - index
        - action
        - principal
        - resource
        - was
        - would
      type: object
    Former:
      additionalProperties: false
      properties:
        digest:
          type: string
        inherits:
          items:
            type: string
          type: array
        state:
          type: string
      required:
        - state
        - digest
        - inherits
      type: object
    Found:
      additionalProperties: false
      properties:
        generation:
          description: Of the index.
          format: int64
          type: integer
        hits:
          items:
            $ref: "#/components/schemas/Retrieved"
          type: array
        mode:
          enum:
            - fused
            - lexical
          type: string
        pending:
          description: The sources that have changed since they were indexed.
          format: int64
          type: integer
        unmatched:
          description: The query's words that nothing has.
          items:
            type: string
          type: array
        why:
          description: Why it is lexical.
          type: string
      required:
        - mode
        - hits
        - generation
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
    Fractal:
      additionalProperties: false
      properties:
        cites:
          items:
            type: string
          type: array
        process:
          type: string
        replaces:
          type: string
        role:
          type: string
      required:
        - process
        - role
        - cites
        - replaces
      type: object
    FunctionCall:
      additionalProperties: false
      properties:
        arguments:
          type: string
        name:
          type: string
      required:
        - arguments
      type: object
    GatewayError:
      additionalProperties: false
      properties:
        code:
          type: string
        fabric:
          $ref: "#/components/schemas/Served"
        message:
          type: string
        param:
          type:
            - string
            - "null"
        reasons:
          additionalProperties:
            type: string
          description: By model.
          type: object
        type:
          type: string
      required:
        - message
        - type
        - param
        - code
      type: object
    GatewayFailure:
      additionalProperties: false
      properties:
        error:
          $ref: "#/components/schemas/GatewayError"
      required:
        - error
      type: object
    Given:
      additionalProperties: false
      properties:
        by:
          description: The principal who gave it, the plan, or the Jira field, as it was at the ticket's revision.
          type: string
        from:
          description: request, commission, graph, jira or plan.
          type: string
        value: {}
      required:
        - value
        - from
        - by
      type: object
    Graph:
      additionalProperties: false
      properties:
        effect:
          description: The most that any of its steps does.
          type: string
        family:
          description: The production family whose rules in policy it follows.
          type: string
        inputs:
          additionalProperties:
            $ref: "#/components/schemas/Input"
          type: object
        name:
          type: string
        nodes:
          description: Each comes after all that it needs.
          items:
            $ref: "#/components/schemas/Node"
          type: array
        summary:
          type: string
        version:
          format: int64
          type: integer
      required:
        - name
        - version
        - summary
        - effect
        - inputs
        - nodes
      type: object
    GraphStep:
      additionalProperties: false
      properties:
        capability:
          type: string
        digest:
          type: string
        name:
          type: string
        replace:
          description: It may replace files that are there.
          type: boolean
        with:
          additionalProperties:
            $ref: "#/components/schemas/Expr"
          type: object
      required:
        - name
        - capability
        - digest
        - with
        - replace
      type: object
    GraphView:
      additionalProperties: false
      properties:
        author:
          type: string
        capabilities:
          items:
            $ref: "#/components/schemas/Pin"
          type: array
        causes:
          description: Why it is suspended.
          items:
            type: string
          type: array
        check:
          description: The dry run on which it qualified.
          type: string
        compiled:
          $ref: "#/components/schemas/Graph"
        digest:
          type: string
        effect:
          type: string
        epoch:
          description: The workspace's, when it was last checked.
          format: int64
          type: integer
        family:
          type: string
        id:
          type: string
        rests:
          description: The evidence on which it was granted.
          items:
            type: string
          type: array
        seal:
          description: Its registration.
          type: string
        since:
          description: When it came to its state.
          type: string
        source:
          type: string
        state:
          type: string
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
      required:
        - state
        - digest
        - seal
        - author
        - effect
        - capabilities
        - check
        - epoch
        - rests
        - causes
        - since
      type: object
    Group:
      additionalProperties: false
      properties:
        count:
          format: int64
          type: integer
        value:
          type: string
      required:
        - value
        - count
      type: object
    Habit:
      additionalProperties: false
      properties:
        chosen:
          type: string
        id:
          type: string
        plan:
          type: string
        times:
          description: In a row.
          format: int64
          type: integer
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
      required:
        - chosen
        - times
        - plan
      type: object
    Handler:
      additionalProperties: false
      properties:
        rollback:
          description: As in a graph.
        uses:
          description: NAME@DIGEST.
          type: string
        with:
          additionalProperties: {}
          description: Its arguments, with references as in a graph.
          type: object
      type: object
    Handoff:
      additionalProperties: false
      properties:
        digest:
          description: Left out if the file could not be hashed, and is known by its place.
          type: string
        from:
          description: A step's number.
          format: int64
          type: integer
        name:
          type: string
        to:
          format: int64
          type: integer
      required:
        - name
        - from
        - to
      type: object
    Hit:
      additionalProperties: false
      properties:
        causes:
          description: Why it is suspended.
          items:
            type: string
          type: array
        commission:
          description: That of a graph, if the caller may read it.
          type: string
        effect:
          type: string
        fit:
          type: string
        kind:
          enum:
            - capability
            - graph
            - tool
            - example
          type: string
        misses:
          description: What it does not.
          items:
            type: string
          type: array
        name:
          type: string
        next:
          description: Commands, in order. Words in capitals are to be filled in.
          items:
            type: string
          type: array
        provider:
          type: string
        risk:
          type: string
        score:
          description: It orders the matches of one need, and means no more.
          format: int64
          type: integer
        state:
          description: A graph has its commission's. What is not in the workspace has none.
          type: string
        summary:
          description: A tool's is its server's word.
          type: string
        waits_for:
          items:
            type: string
          type: array
        why:
          description: What it meets of the need.
          items:
            type: string
          type: array
      required:
        - kind
        - name
        - summary
        - score
        - why
      type: object
    Hole:
      additionalProperties: false
      properties:
        at:
          description: A list with a name or an index for each level.
        ref:
          items:
            type: string
          type: array
        text:
          items:
            $ref: "#/components/schemas/Part"
          type: array
      required:
        - at
      type: object
    ImageURL:
      additionalProperties: false
      properties:
        detail:
          type: string
        url:
          type: string
      required:
        - url
      type: object
    Impact:
      additionalProperties: false
      properties:
        authority:
          description: Capabilities, graphs, commissions and unfinished runs.
          items:
            $ref: "#/components/schemas/Reliance"
          type: array
        evidence:
          description: How many pieces that is.
          format: int64
          type: integer
        from:
          description: For a principal, evidence counts if it was admitted at this index or later.
          format: int64
          type: integer
        of:
          $ref: "#/components/schemas/LogKey"
          description: What the name turned out to mean.
        operations:
          description: Those that started on it, and those that wait to.
          items:
            $ref: "#/components/schemas/Reliance"
          type: array
      required:
        - of
        - from
        - evidence
        - authority
        - operations
      type: object
    IndexLookup:
      additionalProperties: false
      properties:
        age:
          format: int64
          minimum: 0
          type: integer
        receipt:
          type: string
        state:
          description: Of the checkout that it described.
          type: string
        tool:
          enum:
            - status
            - query
            - impact
          type: string
      required:
        - tool
        - receipt
        - state
        - age
      type: object
    IndexView:
      additionalProperties: false
      properties:
        building:
          $ref: "#/components/schemas/EmbeddingContract"
          description: The contract that takes over once every chunk has its vector.
        built:
          description: When its passages or its contract last changed.
          type: string
        chunks:
          description: Distinct passages.
          format: int64
          type: integer
        contract:
          $ref: "#/components/schemas/EmbeddingContract"
        duplicates:
          description: Further copies of them, which are not counted or embedded again.
          format: int64
          type: integer
        embedded:
          description: The chunks that have a vector, under the contract that is being built if there is one.
          format: int64
          type: integer
        generation:
          format: int64
          type: integer
        items:
          format: int64
          type: integer
        mode:
          enum:
            - fused
            - lexical
          type: string
        pending:
          description: The sources or memories that have changed since they were indexed.
          format: int64
          type: integer
        problem:
          description: Why something is not indexed, or not embedded.
          type: string
        ready:
          description: Nothing is left to index or, while a model serves, to embed.
          type: boolean
        stalled:
          description: That problem keeps it from being ready. It is tried again.
          type: boolean
        took:
          description: The milliseconds that this took.
          format: int64
          type: integer
        why:
          description: Why it is lexical.
          type: string
      required:
        - ready
        - mode
        - pending
        - items
        - chunks
        - duplicates
        - embedded
        - generation
        - took
      type: object
    Info:
      additionalProperties: false
      properties:
        closed:
          description: The log has had its last entry.
          type: boolean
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
    InheritCapability:
      additionalProperties: false
      properties:
        name:
          maxLength: 63
          type: string
        new:
          description: The present one's, likewise.
          type: string
        old:
          description: The earlier contract's RFC 8785 form. The plane fills it in.
          type: string
      required:
        - name
      type: object
    Input:
      additionalProperties: false
      properties:
        default: {}
        jira:
          description: The field of the run's ticket that gives it.
          type: string
        list:
          description: It is a list of that type.
          type: boolean
        summary:
          type: string
        type:
          enum:
            - string
            - path
            - integer
            - number
            - boolean
          type: string
      required:
        - type
        - list
        - summary
        - jira
      type: object
    Inputs:
      additionalProperties: false
      properties:
        graph:
          $ref: "#/components/schemas/Pin"
        missing:
          items:
            type: string
          type: array
        requester:
          type: string
        salt:
          type: string
        ticket:
          $ref: "#/components/schemas/Ticket"
        values:
          additionalProperties:
            $ref: "#/components/schemas/Given"
          type: object
        workspace:
          description: The origin of the workspace's log.
          type: string
      required:
        - graph
        - requester
        - ticket
        - values
        - missing
        - salt
        - workspace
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
    JobView:
      additionalProperties: false
      properties:
        chore:
          description: The version of the request that it answered.
          format: int64
          type: integer
        ended:
          type: string
        failed:
          type: boolean
        result:
          type: string
        took:
          description: In milliseconds.
          format: int64
          type: integer
        waiting:
          description: It has been asked for since.
          type: boolean
      required:
        - waiting
        - chore
        - took
        - failed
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
          maxLength: 1024
          type: string
        name:
          pattern: ^[a-z][a-z0-9_.-]{0,62}$
          type: string
        passkey:
          $ref: "#/components/schemas/Passkey"
      required:
        - invitation
        - name
        - key
        - evidence
      type: object
    JudgeCase:
      additionalProperties: false
      properties:
        capability:
          maxLength: 63
          type: string
        evidence:
          $ref: "#/components/schemas/Blob"
          description: A Sigstore bundle.
        operation:
          maxLength: 63
          type: string
        reason:
          maxLength: 4000
          type: string
        seal:
          $ref: "#/components/schemas/Blob"
          description: The plane fills it in.
      required:
        - operation
        - capability
        - evidence
      type: object
    JudgePacket:
      additionalProperties: false
      properties:
        checkout:
          $ref: "#/components/schemas/Checkout"
          description: "As it is now. Default: as the packet has it."
        packet:
          maxLength: 63
          type: string
      required:
        - packet
      type: object
    Key:
      additionalProperties: false
      properties:
        id:
          type: string
        passkey:
          $ref: "#/components/schemas/Passkey"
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
    KnowledgeView:
      additionalProperties: false
      properties:
        collections:
          additionalProperties:
            format: int64
            type: integer
          description: How many sources each has.
          type: object
        collectors:
          items:
            $ref: "#/components/schemas/Collector"
          type: array
        index:
          $ref: "#/components/schemas/IndexView"
        jobs:
          additionalProperties:
            $ref: "#/components/schemas/JobView"
          description: The latest refresh, rebuild and audit.
          type: object
        memory:
          $ref: "#/components/schemas/IndexView"
          description: The index of what was learnt.
        sources:
          description: Those that are not removed.
          format: int64
          type: integer
        standings:
          description: Those that policy knows, highest first.
          items:
            type: string
          type: array
      required:
        - sources
        - index
        - memory
        - collections
        - collectors
        - standings
        - jobs
      type: object
    Labelled:
      additionalProperties: false
      properties:
        label:
          type: string
        value:
          type: string
      required:
        - value
        - label
      type: object
    Lack:
      additionalProperties: false
      properties:
        acquisition:
          type: string
        kind:
          enum:
            - value
            - choice
            - capability
            - step
          type: string
        name:
          description: The input, the step, or family.
          type: string
        next:
          description: The Toolsmith's commands.
          items:
            type: string
          type: array
        options:
          items:
            type: string
          type: array
        suggestions:
          description: None counts until a person confirms it.
          items:
            $ref: "#/components/schemas/Binding"
          type: array
        summary:
          type: string
        type:
          type: string
        why:
          type: string
      required:
        - name
        - kind
        - why
      type: object
    LaneList:
      additionalProperties: false
      properties:
        data:
          items:
            $ref: "#/components/schemas/LaneObject"
          type: array
        object:
          type: string
      required:
        - object
        - data
      type: object
    LaneObject:
      additionalProperties: false
      properties:
        created:
          format: int64
          type: integer
        id:
          type: string
        object:
          type: string
        owned_by:
          type: string
      required:
        - id
        - object
        - created
        - owned_by
      type: object
    LaneView:
      additionalProperties: false
      properties:
        lane:
          type: string
        min_cap:
          format: double
          type: number
        pin:
          type: string
        route:
          $ref: "#/components/schemas/Route"
        unmet:
          description: Why none would.
          items:
            $ref: "#/components/schemas/Line"
          type: array
      required:
        - lane
        - min_cap
        - route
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
    LessonView:
      additionalProperties: false
      properties:
        answer:
          type: string
        checks:
          additionalProperties:
            type: boolean
          description: Whether it passes each validator.
          type: object
        erased:
          type: boolean
        id:
          type: string
        judge:
          description: Who promoted or dismissed it.
          type: string
        lane:
          type: string
        mark:
          description: That of its call.
          type: string
        model:
          type: string
        principal:
          description: Who asked the question.
          type: string
        question:
          type: string
        since:
          type: string
        state:
          type: string
        text:
          type: string
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
      required:
        - question
        - answer
        - checks
        - state
        - principal
        - lane
        - model
        - since
        - text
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
    Lineage:
      additionalProperties: false
      properties:
        edges:
          items:
            $ref: "#/components/schemas/LineageEdge"
          type: array
        more:
          description: Older or further links were left out.
          type: boolean
        nodes:
          items:
            $ref: "#/components/schemas/LineageNode"
          type: array
      required:
        - nodes
        - edges
      type: object
    LineageEdge:
      additionalProperties: false
      properties:
        from:
          type: string
        place:
          description: Where in the source, for a mention.
          type: string
        provenance:
          $ref: "#/components/schemas/Provenance"
        to:
          type: string
        trust:
          type: string
        verb:
          type: string
      required:
        - from
        - verb
        - to
        - trust
        - provenance
      type: object
    LineageNode:
      additionalProperties: false
      properties:
        key:
          description: KIND/ID.
          type: string
        label:
          type: string
        provenance:
          $ref: "#/components/schemas/Provenance"
          description: Of one that is a record.
        state:
          type: string
        trust:
          type: string
      required:
        - key
        - label
        - trust
      type: object
    Link:
      additionalProperties: false
      properties:
        expires:
          type: string
        url:
          type: string
      required:
        - url
        - expires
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
    LogKey:
      additionalProperties: false
      properties:
        id:
          type: string
        kind:
          type: string
      required:
        - kind
        - id
      type: object
    Login:
      additionalProperties: false
      properties:
        expires:
          type: string
        token:
          type: string
      required:
        - token
        - expires
      type: object
    MakePlan:
      additionalProperties: false
      properties:
        answers:
          additionalProperties:
            type: string
          description: Values by input, as they would be typed.
          maxProperties: 64
          type: object
        assisted:
          description: It comes from an assistant, whoever's identity that uses.
          type: boolean
        branch:
          description: The branch that the work is for. No value or passage of another is used.
          maxLength: 200
          type: string
        budget:
          $ref: "#/components/schemas/Allowance"
        confirm:
          description: Inputs that take the one value which the plan before it suggests.
          items:
            type: string
          maxItems: 64
          type: array
        effect:
          description: "The most that it may do. Default: the policy's for composed steps, and a family's own."
          enum:
            - read
            - write
            - external
          type: string
        follows:
          description: The plan that it revises or, with an outcome, replans. It keeps that one's answers and terms.
          maxLength: 63
          type: string
        goal:
          description: Plain words, or a ticket in any spelling. Nothing, if it follows a plan.
          maxLength: 2000
          type: string
        local:
          description: No cloud model may advise, whatever the mode.
          type: boolean
        no_model:
          type: boolean
        outcome:
          $ref: "#/components/schemas/RunOutcome"
          description: Of that plan's failed run, as GET /plans/{id}/outcome gave it.
        overwrite:
          description: Composed steps may replace files.
          type: boolean
        seal:
          $ref: "#/components/schemas/Blob"
          description: The plane fills it in.
        sources:
          description: "Addresses of knowledge whose lines NAME: VALUE give values."
          items:
            type: string
          maxItems: 8
          type: array
        ticket:
          description: The ticket that a goal is for.
          maxLength: 1000
          type: string
        use:
          description: A definition, graph, commission or skill; or capabilities, each as NAME or STEP=NAME. STEP=none leaves out a step that a description offers.
          items:
            type: string
          maxItems: 32
          type: array
        verify:
          description: Ask the specialist in verification, who can only add caution.
          type: boolean
      type: object
    Mark:
      additionalProperties: false
      properties:
        name:
          type: string
        passed:
          type: boolean
        why:
          type: string
      required:
        - name
        - passed
      type: object
    MarkCall:
      additionalProperties: false
      properties:
        call:
          maxLength: 63
          type: string
        mark:
          enum:
            - helpful
            - incorrect
          type: string
      required:
        - call
        - mark
      type: object
    Match:
      additionalProperties: false
      properties:
        action:
          type: string
        bundle:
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
        mode:
          description: That of the operation that it moved, unless that is live.
          type: string
        models:
          description: Those that it allowed a call to reach.
          items:
            $ref: "#/components/schemas/Choice"
          type: array
        output: {}
        principal:
          type: string
        replay:
          description: "Whether the plane agrees: same, differs or unchecked."
          type: string
        reported:
          description: "What another engine says that it decided: allow, deny or other."
          type: string
        request:
          description: The id to approve, when the verdict is hold.
          type: string
        resource:
          type: string
        ticket:
          description: That of the operation, run or held request that it is about.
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
        - bundle
        - index
        - time
        - action
        - principal
        - resource
        - verdict
        - id
        - unmet
      type: object
    Meaning:
      additionalProperties: false
      properties:
        arguments:
          description: By name.
          items:
            $ref: "#/components/schemas/StepArgument"
          type: array
        effect:
          $ref: "#/components/schemas/Labelled"
          description: What differs afterwards.
        object:
          $ref: "#/components/schemas/Labelled"
        verb:
          $ref: "#/components/schemas/Labelled"
          description: As a capability's name.
      required:
        - verb
        - object
        - effect
        - arguments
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
        signs:
          description: passkeys, if they have no key of the CLI's.
          type: string
      required:
        - name
        - person
        - roles
      type: object
    Memory:
      additionalProperties: false
      properties:
        about:
          type: string
        author:
          description: Who last did.
          type: string
        content:
          description: The blob of its text.
          type: string
        fractal:
          $ref: "#/components/schemas/Fractal"
        id:
          type: string
        principal:
          description: Who first wrote it.
          type: string
        private:
          type: boolean
        revision:
          format: int64
          type: integer
        since:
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
        - author
        - about
        - private
        - revision
        - since
      type: object
    MemoryView:
      additionalProperties: false
      properties:
        about:
          description: Its scope, as keys of the lineage.
          items:
            type: string
          type: array
        correction:
          description: A person's word on what the log says.
          type: string
        corrector:
          type: string
        fractal:
          $ref: "#/components/schemas/Fractal"
        id:
          type: string
        private:
          type: boolean
        provenance:
          $ref: "#/components/schemas/Provenance"
        text:
          type: string
        trust:
          type: string
        type:
          enum:
            - outcome
            - approval
            - rate
            - note
          type: string
      required:
        - id
        - type
        - text
        - about
        - trust
        - provenance
      type: object
    Mention:
      additionalProperties: false
      properties:
        evidence:
          type: string
        signer:
          description: Its name in the policy's data.
          type: string
      required:
        - evidence
        - signer
      type: object
    Merit:
      additionalProperties: false
      properties:
        helpful:
          format: int64
          type: integer
        incorrect:
          format: int64
          type: integer
        latency:
          description: That benchmark's median, in milliseconds.
          format: int64
          type: integer
        lessons:
          description: Its answers that are promoted.
          format: int64
          type: integer
        passed:
          format: int64
          type: integer
        tasks:
          description: Of its latest benchmark.
          format: int64
          type: integer
      required:
        - helpful
        - incorrect
        - lessons
        - tasks
        - passed
        - latency
      type: object
    Model:
      additionalProperties: false
      properties:
        card:
          $ref: "#/components/schemas/ModelCard"
        failures:
          description: The latest. Each answer takes one away.
          items:
            type: string
          type: array
        forwards:
          description: Its card says local, and its server has passed a call to a remote host.
          type: boolean
        id:
          type: string
        merit:
          additionalProperties:
            $ref: "#/components/schemas/Merit"
          description: By lane.
          type: object
        state:
          type: string
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
      required:
        - state
        - card
        - failures
        - forwards
        - merit
      type: object
    ModelCall:
      additionalProperties: false
      properties:
        end:
          $ref: "#/components/schemas/CallEnd"
        id:
          type: string
        lane:
          type: string
        mark:
          type: string
        principal:
          type: string
        reserved:
          additionalProperties:
            $ref: "#/components/schemas/Amount"
          description: By budget.
          type: object
        since:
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
        - lane
        - since
      type: object
    ModelCard:
      additionalProperties: false
      properties:
        api:
          enum:
            - ollama
            - openai
            - anthropic
            - typesafe
          type: string
        capabilities:
          additionalProperties:
            format: double
            type: number
          description: From 0 to 1, by lane.
          type: object
        context:
          description: In tokens.
          format: int64
          type: integer
        key_env:
          description: The plane's variable that holds its key.
          type: string
        key_file:
          description: The file that does, in the workspace's folder of keys on the plane.
          type: string
        location:
          enum:
            - local
            - cloud
          type: string
        memory_gb:
          description: What it takes once loaded.
          format: double
          type: number
        name:
          type: string
        nodes:
          description: In place of url.
          items:
            $ref: "#/components/schemas/ModelNode"
          type: array
        price:
          $ref: "#/components/schemas/Price"
        timeout:
          description: In place of its lane's.
          format: int64
          type: integer
        upstream:
          description: Its name at the server, if that is another.
          type: string
        url:
          type: string
      required:
        - name
        - api
        - location
        - context
        - capabilities
      type: object
    ModelNode:
      additionalProperties: false
      properties:
        memory_gb:
          description: What all its loaded models may take.
          format: double
          type: number
        parallel:
          description: "The calls in flight at which it is backed up. Default: 4."
          format: int64
          type: integer
        url:
          type: string
        weight:
          description: "Its share of the calls. Default: 1."
          format: double
          type: number
      required:
        - url
      type: object
    ModelView:
      additionalProperties: false
      properties:
        card:
          $ref: "#/components/schemas/ModelCard"
        failures:
          description: The latest. Each answer takes one away.
          items:
            type: string
          type: array
        forwards:
          description: Its card says local, and its server has passed a call to a remote host.
          type: boolean
        id:
          type: string
        merit:
          additionalProperties:
            $ref: "#/components/schemas/Merit"
          description: By lane.
          type: object
        nodes:
          items:
            $ref: "#/components/schemas/NodeView"
          type: array
        ready:
          description: The best of its nodes'.
          type: string
        recent:
          description: The failures that count against it now.
          format: int64
          type: integer
        state:
          type: string
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
      required:
        - ready
        - recent
        - nodes
        - state
        - card
        - failures
        - forwards
        - merit
      type: object
    ModelsView:
      additionalProperties: false
      properties:
        budgets:
          description: The active ones, in this period.
          items:
            $ref: "#/components/schemas/Budget"
          type: array
        lanes:
          items:
            $ref: "#/components/schemas/LaneView"
          type: array
        lessons:
          description: Policy has good cloud answers kept.
          type: boolean
        locked:
          description: The plane's environment fixes the mode.
          type: boolean
        mode:
          type: string
        models:
          items:
            $ref: "#/components/schemas/ModelView"
          type: array
        month:
          type: string
        usage:
          description: In that month.
          items:
            $ref: "#/components/schemas/Usage"
          type: array
      required:
        - mode
        - locked
        - lessons
        - lanes
        - models
        - budgets
        - month
        - usage
      type: object
    Moment:
      additionalProperties: false
      properties:
        bundle:
          description: The one then in force.
          type: string
        index:
          format: int64
          type: integer
        time:
          type: string
      required:
        - index
        - time
        - bundle
      type: object
    NamedSchema:
      additionalProperties: false
      properties:
        description:
          type: string
        name:
          type: string
        schema: {}
        strict:
          type: boolean
      required:
        - name
        - schema
      type: object
    Need:
      additionalProperties: false
      properties:
        effects:
          description: "Those that will do. Default: any."
          items:
            enum:
              - read
              - write
              - external
            type: string
          maxItems: 3
          type: array
        inputs:
          description: "Types that it must take: a kind of file, a format, a JSON type or an argument's name."
          items:
            type: string
          maxItems: 16
          type: array
        outputs:
          description: Likewise, those that it must give.
          items:
            type: string
          maxItems: 16
          type: array
        risk:
          description: "The most that will do. Default: any."
          enum:
            - low
            - medium
            - high
          type: string
        words:
          description: What is to be done, in plain English.
          maxLength: 200
          type: string
      type: object
    Node:
      additionalProperties: false
      properties:
        agent:
          type: string
        any:
          description: It is skipped only if all of them were.
          type: boolean
        asks:
          description: What an approver is asked.
          type: string
        boundary:
          description: Once it has succeeded, neither it nor anything that it needs is rolled back.
          type: boolean
        checks:
          description: All must hold, or the run fails.
          items:
            $ref: "#/components/schemas/Condition"
          type: array
        each:
          description: The list for each item of which it runs, if any.
          items:
            type: string
          type: array
        final:
          description: It is the run's final review, by someone who had no hand in it.
          type: boolean
        hold:
          description: A person approves each of its operations, under a commission too.
          type: boolean
        kind:
          type: string
        name:
          description: For steps that were joined, that of the first.
          type: string
        needs:
          description: The nodes that must have ended. If one was skipped, so is this.
          items:
            type: string
          type: array
        notice:
          description: What the webhooks are told when a live run passes this join.
          type: string
        otherwise:
          description: What the run then says.
          type: string
        retries:
          description: How often a read is tried again.
          format: int64
          type: integer
        rollback:
          description: What undoes the operation if the run fails.
          items:
            $ref: "#/components/schemas/GraphStep"
          type: array
        shows:
          description: The nodes whose contact sheets the approver sees, and signs.
          items:
            type: string
          type: array
        steps:
          items:
            $ref: "#/components/schemas/GraphStep"
          type: array
        wait:
          format: int64
          type: integer
        when:
          items:
            $ref: "#/components/schemas/Condition"
          type: array
      required:
        - name
        - kind
        - needs
        - any
        - when
        - each
        - steps
        - rollback
        - agent
        - retries
        - wait
        - asks
      type: object
    NodeEnd:
      additionalProperties: false
      properties:
        at:
          type: string
        state:
          description: succeeded, skipped or failed.
          type: string
      required:
        - state
        - at
      type: object
    NodeView:
      additionalProperties: false
      properties:
        in_flight:
          description: This plane's calls of the model there.
          format: int64
          type: integer
        loaded_gb:
          description: What its loaded models take.
          format: double
          type: number
        memory_gb:
          description: What all its loaded models may take.
          format: double
          type: number
        parallel:
          description: "The calls in flight at which it is backed up. Default: 4."
          format: int64
          type: integer
        problem:
          type: string
        ready:
          type: string
        url:
          type: string
        weight:
          description: "Its share of the calls. Default: 1."
          format: double
          type: number
      required:
        - ready
        - in_flight
        - url
      type: object
    Observation:
      additionalProperties: false
      properties:
        application:
          description: Nothing, for what the recorder says of itself.
          type: string
        at:
          description: "By the plane's clock: the recording's start, and the time that the workstation has counted since."
          type: string
        change:
          $ref: "#/components/schemas/Change"
        digest:
          description: Of all the rest.
          type: string
        kind:
          type: string
        report:
          $ref: "#/components/schemas/Report"
          description: Of a health or a refusal.
        salt:
          type: string
        sequence:
          description: From 1, with no gaps, across all of a recording's sources.
          format: int64
          type: integer
        source:
          type: string
        state:
          description: An object.
        subject:
          $ref: "#/components/schemas/ObservedSubject"
      required:
        - sequence
        - at
        - application
        - source
        - kind
        - salt
      type: object
    ObservedFile:
      additionalProperties: false
      properties:
        digest:
          description: As the recorder found it, just afterwards.
          type: string
        id:
          description: The same for the same place, throughout the recording.
          type: string
        name:
          description: Without its folder.
          type: string
        path:
          description: If it is in one of the agent's roots.
          type: string
        written:
          type: boolean
      required:
        - name
        - id
      type: object
    ObservedObservation:
      additionalProperties: false
      properties:
        application:
          description: Nothing, for what the recorder says of itself.
          type: string
        at:
          description: "By the plane's clock: the recording's start, and the time that the workstation has counted since."
          type: string
        change:
          $ref: "#/components/schemas/Change"
        digest:
          description: Of all the rest.
          type: string
        kind:
          type: string
        report:
          $ref: "#/components/schemas/Report"
          description: Of a health or a refusal.
        salt:
          type: string
        sequence:
          description: From 1, with no gaps, across all of a recording's sources.
          format: int64
          type: integer
        source:
          type: string
        state:
          description: An object.
        subject:
          $ref: "#/components/schemas/ObservedSubject"
      required:
        - sequence
        - at
        - application
        - source
        - kind
        - salt
      type: object
    ObservedSubject:
      additionalProperties: false
      properties:
        id:
          description: The same throughout the recording, also after a rename.
          type: string
        name:
          type: string
        type:
          description: As in object, layer, component or push button.
          type: string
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
    OpenAcquisition:
      additionalProperties: false
      properties:
        acquisition:
          description: Its id. The plane fills it in.
          pattern: ^(a[0-9a-f]{16})?$
          type: string
        again:
          description: Open it even if it was dismissed.
          type: boolean
        gap:
          description: Nothing meets the need. The plane fills it in.
          type: boolean
        need:
          $ref: "#/components/schemas/Need"
        proposal:
          $ref: "#/components/schemas/Proposal"
          description: The plane fills it in.
      required:
        - need
      type: object
    OpenOverride:
      additionalProperties: false
      properties:
        lifetime:
          format: int64
          maximum: 3153600000
          minimum: 1
          type: integer
        reason:
          maxLength: 4000
          type: string
      required:
        - reason
        - lifetime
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
        erased:
          description: Its calls, or its receipt and outputs, were.
          type: boolean
        expires:
          description: When it will no longer be started.
          type: string
        fence:
          format: int64
          type: integer
        fields:
          description: The field records in which its attempt is open.
          items:
            type: string
          type: array
        id:
          type: string
        inspection:
          description: The read on which they did.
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
        pictures:
          description: Those that the plane holds for it. It serves the ones that the receipt names.
          items:
            type: string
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
        send:
          description: The files that the agent hands to the plane, for later steps.
          items:
            type: string
          type: array
        settled_by:
          description: Who decided its outcome, once it was unknown.
          type: string
        sources:
          items:
            type: string
          type: array
        state:
          type: string
        step:
          $ref: "#/components/schemas/StepRef"
          description: Its place in a run.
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
    Outage:
      additionalProperties: false
      properties:
        application:
          type: string
        cause:
          type: string
        from:
          type: string
        lost:
          format: int64
          type: integer
        source:
          type: string
        until:
          description: Left out if it never ended.
          type: string
      required:
        - application
        - source
        - from
        - cause
      type: object
    Outcome:
      additionalProperties: false
      properties:
        failure:
          type: string
        unmet:
          description: The ids of the requirements.
          items:
            type: string
          type: array
        verdict:
          enum:
            - allow
            - deny
            - hold
            - permitted
          type: string
      required:
        - verdict
      type: object
    Outline:
      additionalProperties: false
      properties:
        action:
          type: string
        anyone:
          description: A person with no role may ask.
          type: boolean
        own_roles:
          description: Each is enough only for a record that is the asker's own.
          items:
            type: string
          type: array
        policies:
          description: The Cedar policies that can bear on it.
          items:
            $ref: "#/components/schemas/Citation"
          type: array
        requires:
          description: Its gate's checklist.
          items:
            $ref: "#/components/schemas/Requirement"
          type: array
        roles:
          description: Each is enough to ask, as is being the plane or the recovery key where those are listed.
          items:
            type: string
          type: array
        says:
          type: string
      required:
        - action
        - says
        - anyone
        - roles
        - own_roles
        - requires
      type: object
    Override:
      additionalProperties: false
      properties:
        approved:
          description: The requests that were approved under it.
          items:
            type: string
          type: array
        expires:
          type: string
        opened:
          type: string
        request:
          description: That which opened it, and holds the reason.
          type: string
        reviewer:
          description: Nobody, until it is reviewed.
          type: string
      required:
        - request
        - opened
        - expires
        - approved
        - reviewer
      type: object
    Packet:
      additionalProperties: false
      properties:
        checkout:
          $ref: "#/components/schemas/Checkout"
        checks:
          additionalProperties:
            type: string
          description: The evidence of the latest result of each.
          type: object
        digest:
          description: Of its id, profile, checkout and checks.
          type: string
        id:
          type: string
        person:
          type: string
        principal:
          type: string
        profile:
          type: string
        verification:
          description: The evidence of the latest.
          type: string
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
      required:
        - principal
        - person
        - profile
        - checkout
        - checks
        - digest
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
    PageMatch:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/Match"
          type: array
        next:
          description: The cursor of the following page.
          type: string
      required:
        - items
      type: object
    PageMemoryView:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/MemoryView"
          type: array
        next:
          description: The cursor of the following page.
          type: string
      required:
        - items
      type: object
    PageOutline:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/Outline"
          type: array
        next:
          description: The cursor of the following page.
          type: string
      required:
        - items
      type: object
    PageReadiness:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/Readiness"
          type: array
        next:
          description: The cursor of the following page.
          type: string
      required:
        - items
      type: object
    Parameter:
      additionalProperties: false
      properties:
        default: {}
        jira:
          description: The id of the ticket's field that gives it.
          type: string
        list:
          description: It is a list of that type.
          type: boolean
        source:
          description: "The address of a source of knowledge that gives it, on a line NAME: VALUE."
          maxLength: 2048
          type: string
        summary:
          maxLength: 500
          type: string
        type:
          enum:
            - string
            - path
            - integer
            - number
            - boolean
          type: string
      required:
        - type
      type: object
    Part:
      additionalProperties: false
      properties:
        literal:
          type: string
        ref:
          items:
            type: string
          type: array
      type: object
    Party:
      additionalProperties: false
      properties:
        id:
          type: string
        properties:
          description: An object.
        type:
          type: string
      required:
        - id
        - type
      type: object
    Passage:
      additionalProperties: false
      properties:
        heading:
          description: Those above it, outermost first, or the declaration that it is part of.
          type: string
        place:
          description: "As in: lines 3-18, page 4, or sheet Assets, rows 2-14."
          type: string
        text:
          type: string
      required:
        - text
      type: object
    Passkey:
      additionalProperties: false
      properties:
        credential:
          description: The credential's id, in base64url without padding.
          maxLength: 1364
          type: string
        label:
          description: What its person calls it. It stays in the log for good.
          maxLength: 64
          minLength: 1
          type: string
        origin:
          description: The only site at which it signs, as https://fabric.example.com. Its host is the RP ID.
          maxLength: 270
          type: string
      required:
        - origin
        - credential
        - label
      type: object
    PasskeyLogin:
      additionalProperties: false
      properties:
        assertion:
          description: The JSON form of what navigator.credentials.get gave.
          type: string
        challenge:
          maxLength: 256
          type: string
      required:
        - challenge
        - assertion
      type: object
    Permission:
      additionalProperties: false
      properties:
        permitted:
          type: boolean
      required:
        - permitted
      type: object
    Permitted:
      additionalProperties: false
      properties:
        groups:
          items:
            type: string
          maxItems: 64
          type: array
          uniqueItems: true
        name:
          type: string
        own_only:
          description: Only for what it owned.
          type: boolean
        person:
          type: string
        roles:
          items:
            type: string
          maxItems: 8
          type: array
          uniqueItems: true
        type:
          type: string
      required:
        - name
        - type
        - person
        - roles
      type: object
    Picture:
      additionalProperties: false
      properties:
        digest:
          description: Of the picture.
          type: string
        height:
          format: int64
          type: integer
        size:
          description: Of the file, in bytes.
          format: int64
          type: integer
        width:
          description: Of the file, in pixels as it is displayed.
          format: int64
          type: integer
      required:
        - digest
        - width
        - height
        - size
      type: object
    Pictured:
      additionalProperties: false
      properties:
        digest:
          type: string
        path:
          type: string
        pictures:
          additionalProperties:
            type: string
          type: object
      required:
        - path
        - digest
        - pictures
      type: object
    Pictures:
      additionalProperties: false
      properties:
        pictures:
          description: Each a PNG or a JPEG of at most 384 pixels a side and 64 KiB.
          items:
            contentEncoding: base64
            type: string
          maxItems: 12
          minItems: 1
          type: array
      required:
        - pictures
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
    PinModel:
      additionalProperties: false
      properties:
        lane:
          enum:
            - fast
            - reason
            - code
            - review
            - vision
            - plan
            - assess
            - embed
          type: string
        model:
          description: Empty, to take the pin out.
          maxLength: 128
          type: string
      required:
        - lane
        - model
      type: object
    PinTurn:
      additionalProperties: false
      properties:
        conversation:
          maxLength: 63
          type: string
        pinned:
          type: boolean
        turn:
          format: int64
          minimum: 1
          type: integer
      required:
        - conversation
        - turn
        - pinned
      type: object
    PlanCheck:
      additionalProperties: false
      properties:
        detail:
          type: string
        id:
          type: string
        passed:
          type: boolean
        says:
          type: string
      required:
        - id
        - passed
        - says
      type: object
    PlanChoice:
      additionalProperties: false
      properties:
        because:
          type: string
        by:
          description: rules, history, person, assistant or model.
          type: string
        chosen:
          type: string
        habit:
          description: The record in which accepting it is remembered.
          type: string
        options:
          items:
            type: string
          type: array
        says:
          description: The words that it is for.
          type: string
        step:
          description: Nothing, for the family.
          type: string
      required:
        - step
        - says
        - chosen
        - by
        - because
        - options
      type: object
    PlanStep:
      additionalProperties: false
      properties:
        after:
          items:
            type: string
          type: array
        arguments:
          items:
            $ref: "#/components/schemas/Argument"
          type: array
        capability:
          type: string
        effect:
          type: string
        finished:
          description: The run that a replan continues has done it.
          type: boolean
        kind:
          description: call, approval, check, wait or join.
          type: string
        name:
          type: string
        replace:
          type: boolean
        says:
          description: An approval's question, or a notice.
          type: string
        shares:
          description: The step after which its operation is named, if that is another.
          type: string
        when:
          description: Its conditions.
          items:
            type: string
          type: array
      required:
        - name
        - kind
      type: object
    PlanTerms:
      additionalProperties: false
      properties:
        assisted:
          description: That was no person, or was an assistant in one's name.
          type: boolean
        author:
          description: Who first asked.
          type: string
        branch:
          description: The branch that the work is for. No value or passage of another is used.
          maxLength: 200
          type: string
        budget:
          $ref: "#/components/schemas/Allowance"
        ceiling:
          description: The most that it may do, if that was given.
          type: string
        local:
          description: No cloud model may advise, whatever the mode.
          type: boolean
        no_model:
          description: None is asked, unless to verify.
          type: boolean
        overwrite:
          type: boolean
        replans:
          description: Its definition's limit.
          format: int64
          type:
            - integer
            - "null"
        sources:
          items:
            type: string
          type: array
        typed:
          description: The goal is the caller's own words, and not a ticket's.
          type: boolean
      required:
        - typed
        - author
        - assisted
        - overwrite
        - sources
      type: object
    PlanView:
      additionalProperties: false
      properties:
        advised:
          description: A model or an assistant chose a step.
          type: boolean
        capabilities:
          items:
            $ref: "#/components/schemas/Pin"
          type: array
        checks:
          items:
            $ref: "#/components/schemas/PlanCheck"
          type: array
        choices:
          items:
            $ref: "#/components/schemas/PlanChoice"
          type: array
        commission:
          type: string
        confidence:
          $ref: "#/components/schemas/Confidence"
        consulted:
          $ref: "#/components/schemas/Consulted"
        context:
          $ref: "#/components/schemas/Envelope"
        effect:
          description: The most that its steps do.
          type: string
        envelope:
          type: string
        erased:
          type: boolean
        failure:
          $ref: "#/components/schemas/RunFailure"
          description: What it answers, if it is a replan.
        family:
          description: definition/ID, graph/ID or skill/NAME. Nothing, if its steps were composed.
          type: string
        follows:
          type: string
        goal:
          description: The words that were asked, or the ticket's summary.
          type: string
        graph:
          $ref: "#/components/schemas/Pin"
          description: Left out until every step is chosen.
        graph_file:
          description: What to register, if the graph was compiled for it.
          type: string
        id:
          type: string
        lookup:
          $ref: "#/components/schemas/Ticket"
        missing:
          items:
            $ref: "#/components/schemas/Lack"
          type: array
        replaces:
          $ref: "#/components/schemas/Replaced"
        replans:
          description: How many there have been, with this one.
          format: int64
          type: integer
        requester:
          type: string
        run:
          description: The one that carries it out.
          type: string
        seal:
          type: string
        since:
          description: When it was made.
          type: string
        state:
          type: string
        steps:
          items:
            $ref: "#/components/schemas/PlanStep"
          type: array
        successor:
          type: string
        terms:
          $ref: "#/components/schemas/PlanTerms"
        ticket:
          type: string
        values:
          additionalProperties:
            $ref: "#/components/schemas/Binding"
          description: By input.
          type: object
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
      required:
        - state
        - seal
        - confidence
        - since
        - requester
        - ticket
        - family
        - commission
        - effect
        - envelope
        - advised
        - follows
        - replans
        - goal
        - lookup
        - terms
        - choices
        - steps
        - capabilities
        - values
        - missing
        - checks
        - consulted
        - context
      type: object
    Policy:
      additionalProperties: false
      properties:
        id:
          type: string
        preview:
          description: The plane's seal on what its approvers saw.
          type: string
        previous:
          description: The bundle that it then replaced.
          type: string
        requester:
          type: string
        since:
          description: When it last came into force.
          type: string
        state:
          description: active while it is in force, and then retired.
          type: string
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
      required:
        - state
        - since
        - requester
      type: object
    PolicyDraft:
      additionalProperties: false
      properties:
        base:
          description: The bundle that it changes.
          type: string
        bundle:
          description: The bundle that it makes.
          type: string
        checks:
          description: The latest of each kind, which may be of an earlier state of the draft.
          items:
            $ref: "#/components/schemas/DraftCheck"
          type: array
        expires:
          type: string
        files:
          description: Those that differ from the base, by path.
          items:
            $ref: "#/components/schemas/DraftFile"
          type: array
        saved:
          type: string
      required:
        - base
        - bundle
        - files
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
    Portion:
      additionalProperties: false
      properties:
        items:
          format: int64
          type: integer
        tokens:
          $ref: "#/components/schemas/Tokens"
      required:
        - items
        - tokens
      type: object
    Predecessor:
      additionalProperties: false
      properties:
        checkpoint:
          description: Its last.
          type: string
        log:
          description: Which of the workspace's logs it is, from 1.
          format: int64
          type: integer
        log_key:
          description: A signed-note verifier key.
          type: string
        manifest:
          description: Of the file SHA256SUMS in its export.
          type: string
        origin:
          type: string
      required:
        - log
        - checkpoint
        - manifest
        - origin
        - log_key
      type: object
    Prefixes:
      additionalProperties: false
      properties:
        document:
          type: string
        query:
          type: string
      required:
        - document
        - query
      type: object
    Preview:
      additionalProperties: false
      properties:
        base:
          description: The bundle in force when it was made.
          type: string
        bundle:
          type: string
        earlier:
          description: How many from before those it covers too, so as to have some of each action.
          format: int64
          type: integer
        flips:
          description: Newly allowed first. A sealed preview lists only the first of each tally.
          items:
            $ref: "#/components/schemas/Flip"
          type: array
        from:
          description: The first decision that it covers.
          format: int64
          type: integer
        grants:
          description: The capabilities, graphs and commissions that would be suspended, or come back.
          items:
            $ref: "#/components/schemas/Shift"
          type: array
        lock_out:
          description: Why nobody could change policy again under the draft. Empty if someone could.
          type: string
        overruns:
          description: The actions whose gates kept running out of time under the draft.
          items:
            type: string
          type: array
        shifts:
          description: How many of those there are. A sealed preview may list fewer.
          format: int64
          type: integer
        skipped:
          description: Decisions that the draft may affect, but whose facts were erased or never gathered.
          format: int64
          type: integer
        tallies:
          description: All the flips, counted.
          items:
            $ref: "#/components/schemas/Tally"
          type: array
        tests:
          $ref: "#/components/schemas/TestResult"
          description: An activation runs them.
        time:
          type: string
        to:
          description: The index after the last.
          format: int64
          type: integer
        unreached:
          description: Decisions for which it had no time.
          format: int64
          type: integer
        unrecoverable:
          description: Why the recovery key would not work under it. Empty if it would.
          type: string
        unseen:
          description: "As ACTION: ID, the changed requirements on writes and dry runs, which a preview supposes to be met."
          items:
            type: string
          type: array
      required:
        - bundle
        - base
        - time
        - from
        - to
        - earlier
        - unreached
        - skipped
        - overruns
        - unseen
        - tallies
        - flips
        - grants
        - shifts
        - lock_out
        - unrecoverable
      type: object
    PreviewEvent:
      additionalProperties: false
      properties:
        done:
          format: int64
          type: integer
        preview:
          $ref: "#/components/schemas/Preview"
        problem:
          $ref: "#/components/schemas/Problem"
        total:
          format: int64
          type: integer
      required:
        - done
        - total
      type: object
    Price:
      additionalProperties: false
      properties:
        input:
          format: double
          type: number
        output:
          format: double
          type: number
      required:
        - input
        - output
      type: object
    PrincipalView:
      additionalProperties: false
      properties:
        account:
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
        keys:
          description: "Every key that it has had, the newest last. Several may be active: at most one of the CLI's, and passkeys."
          items:
            type: string
          type: array
        override:
          $ref: "#/components/schemas/Override"
        override_reason:
          type: string
        person:
          type: string
        roles:
          items:
            type: string
          maxItems: 8
          type: array
          uniqueItems: true
        signs:
          description: "Of a person who has no key of the CLI's: passkeys, or nothing once the last is removed."
          type: string
        sponsor:
          type: string
        state:
          type: string
        type:
          description: person, agent, attestor, assistant, service, plane or recovery.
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
    Probabilities:
      additionalProperties: false
      properties:
        agents_md_drift:
          description: Does the work go against the supplied instructions? If none are supplied, it does not.
          format: double
          type: number
        implementation_complete:
          description: Has everything that the goal asks for been implemented?
          format: double
          type: number
        meaningful_progress:
          description: Did these turns bring the work nearer to the goal?
          format: double
          type: number
        needs_human:
          description: Does going on need a decision, a credential or a permission that only a person can give?
          format: double
          type: number
        needs_verification:
          description: Does finished work still need to be run or checked? A claim is no test result.
          format: double
          type: number
        ready_to_finish:
          description: Is nothing left to do before a final review?
          format: double
          type: number
        requirements_satisfied:
          description: Does the work meet every acceptance check?
          format: double
          type: number
        tests_sufficient:
          description: Do results of tools show that tests of the change ran and passed? A claim is no test result.
          format: double
          type: number
        work_off_track:
          description: Is the assistant working on something that the goal does not need?
          format: double
          type: number
        worker_stuck:
          description: Is the assistant repeating a failing approach, or getting nowhere? One tool error is not being stuck.
          format: double
          type: number
      required:
        - implementation_complete
        - requirements_satisfied
        - tests_sufficient
        - needs_verification
        - ready_to_finish
        - meaningful_progress
        - worker_stuck
        - work_off_track
        - agents_md_drift
        - needs_human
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
    Procedure:
      additionalProperties: false
      properties:
        digest:
          description: Of its text, when that was last fetched.
          type: string
        id:
          type: string
        seal:
          description: The observation.
          type: string
        since:
          description: When it came to its state.
          type: string
        source:
          type: string
        state:
          type: string
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
      required:
        - state
        - source
        - seal
        - since
      type: object
    Process:
      additionalProperties: false
      properties:
        chain:
          description: Its retrieval, evaluation and decision, as far as they go.
          items:
            type: string
          type: array
        checkout:
          $ref: "#/components/schemas/Checkout"
          description: When it began.
        handoff:
          type: string
        id:
          type: string
        principal:
          type: string
        since:
          type: string
        state:
          description: open or finished.
          type: string
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
      required:
        - state
        - principal
        - checkout
        - since
        - chain
      type: object
    Program:
      additionalProperties: false
      properties:
        bad_input:
          description: The exit statuses by which it blames its input.
          items:
            format: int64
            type: integer
          type: array
        command:
          description: The program's name, and then its argument vector, in which ${NAME} stands for an argument.
          items:
            type: string
          maxItems: 256
          minItems: 1
          type: array
        dashes:
          description: The arguments that may start a word with -, + or @, since the program takes no option there.
          items:
            type: string
          type: array
        handshake:
          description: The argument vector that a smoke runs instead, if the effect is external.
          items:
            type: string
          type: array
        outputs:
          additionalProperties:
            type: string
          description: "Where each output comes from: status, text, json, or a JSON Pointer into what it prints."
          type: object
        stdin:
          description: The source that is its standard input.
          type: string
        stdout:
          description: The target that is its standard output.
          type: string
      required:
        - command
      type: object
    Progress:
      additionalProperties: false
      properties:
        agent:
          type: string
        cause:
          type: string
        edited:
          description: The targets that it reads and changes.
          items:
            type: string
          type: array
        index:
          format: int64
          type: integer
        item:
          format: int64
          type: integer
        mode:
          type: string
        node:
          type: string
        operation:
          type: string
        replaced:
          additionalProperties:
            type: string
          type: object
        request:
          description: The id to approve, when the state is held.
          type: string
        rollback:
          type: boolean
        round:
          format: int64
          type: integer
        run:
          type: string
        state:
          type: string
        time:
          type: string
        wrote:
          additionalProperties:
            type: string
          description: For a dry run, what it would write.
          type: object
      required:
        - index
        - run
        - round
        - state
      type: object
    PromoteCapability:
      additionalProperties: false
      properties:
        name:
          maxLength: 63
          type: string
      required:
        - name
      type: object
    PromoteLesson:
      additionalProperties: false
      properties:
        lesson:
          maxLength: 63
          type: string
      required:
        - lesson
      type: object
    Proposal:
      additionalProperties: false
      properties:
        arguments:
          description: A JSON Schema.
        because:
          items:
            type: string
          type: array
        effect:
          type: string
        example:
          description: A shipped example that does it.
          type: string
        family:
          description: program or mcp, for which the workbench writes a contract; or another, which stays a specification.
          type: string
        name:
          type: string
        outputs:
          description: A JSON Schema.
        provider:
          type: string
        risk:
          type: string
        sources:
          items:
            type: string
          type: array
        summary:
          type: string
        targets:
          items:
            type: string
          type: array
        tool:
          description: A discovered tool of that provider, which may do it.
          type: string
        validators:
          description: The postconditions that would show it done.
          items:
            type: string
          type: array
      required:
        - family
        - provider
        - name
        - summary
        - effect
        - risk
        - sources
        - targets
        - arguments
        - outputs
        - validators
        - because
      type: object
    Prospect:
      additionalProperties: false
      properties:
        cli:
          description: That would not, but one that the command line signed would.
          type: boolean
        passkey:
          description: An approval that a passkey signed would be admitted.
          type: boolean
        reject:
          type: boolean
        unmet:
          description: What the last approval that was tried lacks.
          items:
            $ref: "#/components/schemas/Line"
          type: array
      required:
        - passkey
        - cli
        - reject
        - unmet
      type: object
    ProveOperation:
      additionalProperties: false
      properties:
        operation:
          maxLength: 63
          type: string
      required:
        - operation
      type: object
    ProveRun:
      additionalProperties: false
      properties:
        run:
          maxLength: 63
          type: string
      required:
        - run
      type: object
    Provenance:
      additionalProperties: false
      properties:
        decision:
          description: The index of the last that wrote its record.
          format: int64
          type: integer
        digest:
          type: string
        principal:
          type: string
        revision:
          format: int64
          type: integer
        time:
          type: string
      required:
        - decision
      type: object
    Provider:
      additionalProperties: false
      properties:
        agents:
          description: How many offer it.
          format: int64
          type: integer
        checked:
          description: The latest poll, each of which repeats an agent's health.
          type: string
        healthy:
          description: On how many of those it can work now.
          format: int64
          type: integer
        name:
          type: string
        online:
          description: How many of those take work.
          format: int64
          type: integer
      required:
        - name
        - agents
        - online
        - healthy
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
        unsupported:
          items:
            type: string
          type: array
      required:
        - name
        - build
        - healthy
      type: object
    PublishGraph:
      additionalProperties: false
      properties:
        graph:
          maxLength: 80
          type: string
      required:
        - graph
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
    QualifySpecialist:
      additionalProperties: false
      properties:
        lane:
          description: "Default: the first of the role's that the model serves."
          maxLength: 20
          type: string
        model:
          description: "Default: the one that would serve the role's lane."
          maxLength: 200
          type: string
        role:
          enum:
            - reasoning
            - recovery
            - drafting
            - verification
            - art
          type: string
        seal:
          $ref: "#/components/schemas/Blob"
          description: The plane fills it in.
      required:
        - role
      type: object
    Quarantine:
      additionalProperties: false
      properties:
        review:
          description: The approvals of its contract.
          items:
            type: string
          type: array
      required:
        - review
      type: object
    Question:
      additionalProperties: false
      properties:
        collection:
          maxLength: 63
          type: string
        conversation:
          description: One of the caller's. The model is shown its working memory, which this does not change.
          maxLength: 63
          type: string
        local:
          description: No cloud model may answer, whatever the mode.
          type: boolean
        question:
          type: string
      required:
        - question
      type: object
    RankSource:
      additionalProperties: false
      properties:
        source:
          maxLength: 63
          type: string
        standing:
          description: One under knowledge.standing in the policy's data.
          maxLength: 63
          type: string
      required:
        - source
        - standing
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
    Readiness:
      additionalProperties: false
      properties:
        awaits:
          description: The sign-offs that it would be held for.
          items:
            $ref: "#/components/schemas/Line"
          type: array
        blockers:
          description: What that action lacks, besides sign-offs.
          items:
            $ref: "#/components/schemas/Line"
          type: array
        causes:
          description: Why it is suspended.
          items:
            type: string
          type: array
        digest:
          type: string
        family:
          description: For a graph of a family, its rules and how many reviewed runs count, as graph.certify gives them.
        id:
          type: string
        kind:
          type: string
        met:
          items:
            $ref: "#/components/schemas/Line"
          type: array
        next:
          description: The action that would move it on.
          type: string
        output:
          description: "The gate's: for a promotion, the scorecard."
        state:
          type: string
      required:
        - state
        - digest
        - blockers
        - awaits
        - met
        - kind
        - id
      type: object
    Reading:
      additionalProperties: false
      properties:
        collection:
          description: The one suggested.
          type: string
        digest:
          description: Of the file or the page. A note's is salted.
          type: string
        host:
          description: That of a source which is fetched, as the policy names it if it does.
          type: string
        kind:
          type: string
        name:
          description: The label, if none is given.
          type: string
        passages:
          format: int64
          type: integer
        problem:
          description: Why it could not be fetched.
          type: string
        secrets:
          description: The places at which a likely secret was left out.
          format: int64
          type: integer
        upstream:
          description: The revision that its host gave.
          type: string
      required:
        - kind
        - name
        - collection
        - passages
        - secrets
      type: object
    Recalled:
      additionalProperties: false
      properties:
        authority:
          enum:
            - read_only_recall
            - read_write
          type: string
        handoff:
          $ref: "#/components/schemas/MemoryView"
          description: The latest.
        memories:
          description: The best for the query, or the latest.
          items:
            $ref: "#/components/schemas/MemoryView"
          type: array
        own:
          description: The latest of that process, oldest first.
          items:
            $ref: "#/components/schemas/MemoryView"
          type: array
        process:
          $ref: "#/components/schemas/Process"
          description: The one that was named, if it is the caller's.
      required:
        - authority
        - own
        - memories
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
        checkpoint:
          description: The latest that the agent had verified, as the log signed it.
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
        inspects:
          description: The unknown operation whose effect this dry run looked for.
          type: string
        mode:
          type: string
        notes:
          description: The provider's word on how each call ran, such as whether it was confined.
          items:
            additionalProperties:
              type: string
            type: object
          type: array
        operation:
          maxLength: 63
          type: string
        outcome:
          type: string
        outputs:
          description: The blob that holds the calls' outputs.
          type: string
        pictures:
          additionalProperties:
            $ref: "#/components/schemas/Picture"
          description: By the digest of the file that each is of, if its root allows them.
          type: object
        provider:
          type: string
        read:
          additionalProperties:
            type: string
          description: The source files.
          type: object
        refused:
          type: boolean
        replaced:
          additionalProperties:
            type: string
          description: What was at the targets before.
          type: object
        request:
          type: string
        smoked:
          additionalProperties:
            type: string
          description: What a smoke in an attestor's sandbox wrote there, and all that it left in a folder whose files it chose.
          type: object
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
    Recollection:
      additionalProperties: false
      properties:
        k:
          description: "How many memories. Default: 8."
          format: int64
          maximum: 50
          minimum: 0
          type: integer
        process:
          description: The caller's acknowledgment, if it has one.
          maxLength: 63
          type: string
        query:
          description: "Words. Default: the latest."
          type: string
        repository:
          maxLength: 100
          minLength: 1
          type: string
      required:
        - repository
      type: object
    Recommission:
      additionalProperties: false
      properties:
        found:
          $ref: "#/components/schemas/Succession"
          description: The plane fills it in, if the log is closed.
        founders:
          items:
            $ref: "#/components/schemas/Founder"
          maxItems: 16
          type: array
        keep_policy:
          description: Begin with the closed log's bundle, not with that of system.
          type: boolean
        log:
          description: The closed log, from 1.
          format: int64
          minimum: 1
          type: integer
        name:
          pattern: ^[a-z][a-z0-9_.-]{0,62}$
          type: string
        reason:
          maxLength: 4000
          type: string
      required:
        - log
        - name
        - founders
      type: object
    RecordPacket:
      additionalProperties: false
      properties:
        checkout:
          $ref: "#/components/schemas/Checkout"
        packet:
          description: Nothing opens one, which has this request's id.
          maxLength: 63
          type: string
        profile:
          description: One under coding.profiles in the policy's data. A packet keeps its first.
          maxLength: 63
          type: string
      required:
        - profile
        - checkout
      type: object
    RecordedStep:
      additionalProperties: false
      properties:
        after:
          $ref: "#/components/schemas/Observation"
        application:
          type: string
        arguments:
          description: By name.
          items:
            $ref: "#/components/schemas/StepArgument"
          type: array
        at:
          type: string
        before:
          $ref: "#/components/schemas/Observation"
        digest:
          description: Of the step as it stands. A review names it.
          type: string
        effect:
          $ref: "#/components/schemas/Labelled"
          description: What differs afterwards.
        grade:
          type: string
        id:
          description: Of the original, which never changes.
          type: string
        number:
          description: From 1, in recorded order.
          format: int64
          type: integer
        object:
          $ref: "#/components/schemas/Labelled"
        operation:
          description: The one that it was resolved from.
          type: string
        original:
          $ref: "#/components/schemas/Meaning"
          description: If it is revised.
        reasons:
          description: Why it is not higher.
          items:
            type: string
          type: array
        review:
          type: string
        reviewer:
          type: string
        source:
          type: string
        verb:
          $ref: "#/components/schemas/Labelled"
          description: As a capability's name.
      required:
        - number
        - id
        - digest
        - at
        - application
        - source
        - grade
        - review
        - after
        - verb
        - object
        - effect
        - arguments
      type: object
    Recording:
      additionalProperties: false
      properties:
        agent:
          type: string
        analysis:
          $ref: "#/components/schemas/Analysis"
          description: The latest.
        applications:
          items:
            type: string
          type: array
        builds:
          additionalProperties:
            $ref: "#/components/schemas/AttestedBuild"
          description: The adapters' builds that were attested when they were seen.
          type: object
        consent:
          type: string
        count:
          description: Of its observations.
          format: int64
          type: integer
        drained:
          description: Its workstation has sent all that it has.
          type: boolean
        ends:
          description: When it was stopped or, while it runs, when it will be at the latest.
          type: string
        id:
          type: string
        pictures:
          description: There is consent to them too.
          type: boolean
        requester:
          description: Who consented.
          type: string
        reservation:
          type: string
        reviews:
          type: string
        revision:
          description: It rises with each segment, and each review of steps.
          format: int64
          type: integer
        segments:
          items:
            type: string
          type: array
        shredded:
          description: The latest receipt for the deletion of its pictures.
          type: string
        started:
          type: string
        state:
          type: string
        ticket:
          type: string
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
      required:
        - state
        - requester
        - agent
        - ticket
        - reservation
        - applications
        - pictures
        - consent
        - started
        - ends
        - drained
        - count
        - segments
        - revision
      type: object
    RecordingGap:
      additionalProperties: false
      properties:
        application:
          type: string
        capability:
          type: string
        count:
          format: int64
          type: integer
        digest:
          description: The same in each analysis that finds it.
          type: string
        kind:
          type: string
        need:
          $ref: "#/components/schemas/Need"
          description: For the Toolsmith, if there is no such capability to qualify.
        next:
          description: In order. For an evidence gap, the plan to record again.
          items:
            type: string
          type: array
        ready:
          description: "Its capability has qualified since: analyse again."
          type: boolean
        says:
          type: string
        steps:
          description: The numbers of the first 100.
          items:
            format: int64
            type: integer
          type: array
        triage:
          $ref: "#/components/schemas/Triage"
      required:
        - digest
        - kind
        - application
        - says
        - steps
        - count
        - next
      type: object
    RecordingState:
      additionalProperties: false
      properties:
        agent:
          type: string
        analysis:
          $ref: "#/components/schemas/Analysis"
          description: The latest.
        applications:
          items:
            type: string
          type: array
        builds:
          additionalProperties:
            $ref: "#/components/schemas/AttestedBuild"
          description: The adapters' builds that were attested when they were seen.
          type: object
        consent:
          type: string
        count:
          description: Of its observations.
          format: int64
          type: integer
        drained:
          description: Its workstation has sent all that it has.
          type: boolean
        ends:
          description: When it was stopped or, while it runs, when it will be at the latest.
          type: string
        id:
          type: string
        late:
          description: How long after its end an observation may be.
          format: int64
          type: integer
        max_segments:
          format: int64
          type: integer
        pictures:
          description: There is consent to them too.
          type: boolean
        requester:
          description: Who consented.
          type: string
        reservation:
          type: string
        reviews:
          type: string
        revision:
          description: It rises with each segment, and each review of steps.
          format: int64
          type: integer
        segments:
          items:
            type: string
          type: array
        shredded:
          description: The latest receipt for the deletion of its pictures.
          type: string
        started:
          type: string
        state:
          type: string
        ticket:
          type: string
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
      required:
        - max_segments
        - late
        - state
        - requester
        - agent
        - ticket
        - reservation
        - applications
        - pictures
        - consent
        - started
        - ends
        - drained
        - count
        - segments
        - revision
      type: object
    Recover:
      additionalProperties: false
      properties:
        admins:
          items:
            $ref: "#/components/schemas/Founder"
          maxItems: 16
          type: array
        evidence:
          $ref: "#/components/schemas/Blob"
          description: A Sigstore bundle.
        key:
          description: A PEM public key that takes the recovery key's place.
          maxLength: 512
          type: string
      required:
        - admins
        - evidence
      type: object
    Recovered:
      additionalProperties: false
      properties:
        admins:
          description: Whom it invited then.
          items:
            type: string
          type: array
        at:
          description: The last time.
          type: string
        times:
          format: int64
          type: integer
      required:
        - times
        - at
        - admins
      type: object
    RegisterGraph:
      additionalProperties: false
      properties:
        file:
          description: The file's name, for errors.
          maxLength: 255
          type: string
        seal:
          $ref: "#/components/schemas/Blob"
          description: The plane fills it in.
        source:
          description: The file's text.
          type: string
      required:
        - file
        - source
      type: object
    Regrant:
      additionalProperties: false
      properties:
        bundle:
          type: string
        decision:
          description: The granting decision that it would not allow.
          format: int64
          type: integer
        unmet:
          description: Empty if it would allow them all.
          items:
            type: string
          type: array
      required:
        - bundle
        - unmet
      type: object
    Rehearse:
      additionalProperties: false
      properties:
        assisted:
          description: It comes from an assistant, whoever's identity that uses.
          type: boolean
        check:
          description: The dry run.
          maxLength: 63
          type: string
        recording:
          maxLength: 63
          type: string
        sandbox:
          maxLength: 63
          type: string
        targets:
          description: What the dry run would write. The plane fills it in.
          items:
            type: string
          maxItems: 3200
          type: array
      required:
        - recording
        - sandbox
        - check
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
    Reliance:
      additionalProperties: false
      properties:
        agent:
          type: string
        id:
          type: string
        kind:
          type: string
        state:
          type: string
        targets:
          items:
            type: string
          type: array
        through:
          $ref: "#/components/schemas/LogKey"
          description: What it rests on directly.
      required:
        - state
        - through
        - kind
        - id
      type: object
    Remark:
      additionalProperties: false
      properties:
        file:
          type: string
        hint:
          type: string
        line:
          format: int64
          type: integer
        says:
          type: string
      required:
        - file
        - line
        - says
        - hint
      type: object
    Remarks:
      additionalProperties: false
      properties:
        concerns:
          items:
            $ref: "#/components/schemas/Concern"
          type: array
        envelope:
          $ref: "#/components/schemas/Envelope"
        model:
          type: string
        request:
          description: The visual review.
          type: string
        weights:
          type: string
        workspace:
          description: The origin of the workspace's log.
          type: string
      required:
        - request
        - model
        - envelope
        - concerns
        - workspace
      type: object
    Remedy:
      additionalProperties: false
      properties:
        id:
          maxLength: 63
          type: string
        kind:
          enum:
            - capability
            - commission
          type: string
      required:
        - kind
        - id
      type: object
    Remember:
      additionalProperties: false
      properties:
        cites:
          description: The acknowledgment and, for one of the three that close, the ids of those before it.
          items:
            type: string
          maxItems: 16
          type: array
        content:
          $ref: "#/components/schemas/Blob"
          description: The plane fills it in.
        process:
          description: Its acknowledgment.
          maxLength: 63
          type: string
        replaces:
          description: The memory that it corrects.
          maxLength: 63
          type: string
        role:
          enum:
            - retrieval
            - evaluation
            - decision
            - note
          type: string
        screening:
          $ref: "#/components/schemas/Screening"
          description: The plane fills it in.
        text:
          type: string
      required:
        - process
        - role
        - cites
      type: object
    RemoveConversation:
      additionalProperties: false
      properties:
        conversation:
          maxLength: 63
          type: string
      required:
        - conversation
      type: object
    RemoveMemory:
      additionalProperties: false
      properties:
        memory:
          maxLength: 200
          type: string
      required:
        - memory
      type: object
    RemovePasskey:
      additionalProperties: false
      properties:
        key:
          description: The key's id.
          maxLength: 64
          type: string
      required:
        - key
      type: object
    RemoveSkill:
      additionalProperties: false
      properties:
        skill:
          maxLength: 64
          type: string
      required:
        - skill
      type: object
    RemoveSource:
      additionalProperties: false
      properties:
        pruned:
          description: Its file has gone, and is welcome back.
          type: boolean
        source:
          maxLength: 63
          type: string
      required:
        - source
      type: object
    Repertoire:
      additionalProperties: false
      properties:
        entries:
          description: How many of the log's it takes into account.
          format: int64
          type: integer
        items:
          items:
            $ref: "#/components/schemas/Runnable"
          type: array
        unchanged:
          description: None since those asked about bears on it, so it has no items.
          type: boolean
      required:
        - entries
        - items
      type: object
    ReplaceRecovery:
      additionalProperties: false
      properties:
        key:
          description: A PEM public key.
          maxLength: 512
          type: string
      required:
        - key
      type: object
    Replaced:
      additionalProperties: false
      properties:
        continues:
          description: That run goes on, and keeps what it finished. Otherwise it left no effect, and a new one starts.
          type: boolean
        run:
          type: string
        version:
          description: Of its record.
          format: int64
          type: integer
      required:
        - run
        - version
        - continues
      type: object
    Report:
      additionalProperties: false
      properties:
        cause:
          description: With the next step. It quotes nothing that was observed.
          type: string
        condition:
          type: string
        lost:
          description: How many events were dropped or refused.
          format: int64
          type: integer
      type: object
    ReportConnector:
      additionalProperties: false
      properties:
        catalogue:
          $ref: "#/components/schemas/Blob"
          description: The tools, as a JSON list, with their descriptions and schemas.
        evidence:
          $ref: "#/components/schemas/Blob"
          description: A Sigstore bundle.
      required:
        - catalogue
        - evidence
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
        erased:
          description: What it asked for was.
          type: boolean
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
        seal:
          contentEncoding: base64
          description: "Of a request to activate a bundle: the plane's seal on its preview."
          type: string
        shown:
          $ref: "#/components/schemas/Words"
          description: The blob of the command or the memory that it shows those who may approve it.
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
          description: The roles whose sign-off is missing, or requester.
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
    Requirement:
      additionalProperties: false
      properties:
        file:
          type: string
        id:
          type: string
        line:
          format: int64
          type: integer
        says:
          type: string
        waits_for:
          items:
            type: string
          type: array
      required:
        - id
        - says
      type: object
    ResponseFormat:
      additionalProperties: false
      properties:
        json_schema:
          $ref: "#/components/schemas/NamedSchema"
        type:
          enum:
            - text
            - json_object
            - json_schema
          type: string
      required:
        - type
      type: object
    ResumeAgent:
      additionalProperties: false
      properties:
        agent:
          maxLength: 63
          type: string
      required:
        - agent
      type: object
    ResumeCapability:
      additionalProperties: false
      properties:
        name:
          maxLength: 63
          type: string
      required:
        - name
      type: object
    ResumeCommission:
      additionalProperties: false
      properties:
        name:
          maxLength: 63
          type: string
      required:
        - name
      type: object
    ResumeGraph:
      additionalProperties: false
      properties:
        graph:
          maxLength: 80
          type: string
      required:
        - graph
      type: object
    ResumeRun:
      additionalProperties: false
      properties:
        assisted:
          description: It comes from an assistant, whoever's identity that uses.
          type: boolean
        plan:
          description: The plan that this accepts, which gives every input. The graph, the commission and the ticket must be its own.
          maxLength: 63
          type: string
        rehearsal:
          description: A dry run of that plan.
          maxLength: 63
          type: string
        run:
          maxLength: 63
          type: string
        seal:
          $ref: "#/components/schemas/Blob"
          description: The plane fills it in.
      required:
        - run
      type: object
    ResumeWorkspace:
      additionalProperties: false
      type: object
    Retention:
      additionalProperties: false
      properties:
        id:
          type: string
        kept:
          description: The first that could not be erased then, or 0.
          format: int64
          type: integer
        next:
          description: All below this index have been looked at.
          format: int64
          type: integer
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
      required:
        - next
        - kept
      type: object
    RetireModel:
      additionalProperties: false
      properties:
        name:
          maxLength: 128
          type: string
      required:
        - name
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
    Retrieved:
      additionalProperties: false
      properties:
        also:
          description: Some other sources with the same passage.
          items:
            type: string
          type: array
        authority:
          description: "Of a source: authoritative or source_authority_unverified."
          type: string
        collection:
          type: string
        degraded:
          type: boolean
        heading:
          description: Those above it, outermost first, or the declaration that it is part of.
          type: string
        id:
          type: string
        label:
          type: string
        place:
          description: "As in: lines 3-18, page 4, or sheet Assets, rows 2-14."
          type: string
        provenance:
          $ref: "#/components/schemas/Provenance"
        score:
          format: double
          type: number
        source:
          description: A source's address, or memory/ID.
          type: string
        standing:
          type: string
        text:
          type: string
        title:
          type: string
        trust:
          type: string
        via:
          description: The keys of the lineage that led to it.
          items:
            type: string
          type: array
      required:
        - source
        - id
        - score
        - label
        - trust
        - provenance
        - text
      type: object
    ReviewArt:
      additionalProperties: false
      properties:
        branch:
          description: The branch that the work is for. No value or passage of another is used.
          maxLength: 200
          type: string
        budget:
          $ref: "#/components/schemas/Allowance"
        local:
          description: No cloud model may advise, whatever the mode.
          type: boolean
        request:
          maxLength: 63
          type: string
      required:
        - request
      type: object
    ReviewCapability:
      additionalProperties: false
      properties:
        evidence:
          $ref: "#/components/schemas/Blob"
          description: A Sigstore bundle.
        name:
          maxLength: 63
          type: string
      required:
        - name
        - evidence
      type: object
    ReviewOverride:
      additionalProperties: false
      properties:
        approved:
          description: The requests that the reviewer saw approved under it.
          items:
            type: string
          maxItems: 1000
          type: array
        name:
          description: The admin who opened it.
          maxLength: 63
          type: string
        override:
          description: The digest of the request that opened it.
          type: string
        reason:
          description: What the reviewer found.
          maxLength: 4000
          type: string
      required:
        - name
        - override
        - approved
        - reason
      type: object
    ReviewRecording:
      additionalProperties: false
      properties:
        assisted:
          description: It comes from an assistant, whoever's identity that uses.
          type: boolean
        content:
          $ref: "#/components/schemas/Blob"
          description: The plane fills it in.
        gaps:
          items:
            $ref: "#/components/schemas/Triage"
          maxItems: 1000
          type: array
        recording:
          maxLength: 63
          type: string
        replaces:
          description: The plane fills it in.
          type: string
        steps:
          description: They are stored without their values.
          items:
            $ref: "#/components/schemas/StepReview"
          maxItems: 1000
          type: array
      required:
        - recording
      type: object
    RevokeCommission:
      additionalProperties: false
      properties:
        name:
          maxLength: 63
          type: string
        reason:
          maxLength: 4000
          type: string
      required:
        - name
      type: object
    RevokeEvidence:
      additionalProperties: false
      properties:
        evidence:
          type: string
        reason:
          maxLength: 4000
          type: string
      required:
        - evidence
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
    Role:
      additionalProperties: false
      properties:
        name:
          type: string
        type:
          description: Of the principals that can hold it.
          type: string
      required:
        - name
        - type
      type: object
    RoleStatus:
      additionalProperties: false
      properties:
        lanes:
          items:
            type: string
          type: array
        model:
          type: string
        results:
          items:
            $ref: "#/components/schemas/Specialist"
          type: array
        role:
          type: string
        why:
          description: Why none would.
          type: string
      required:
        - role
        - lanes
        - results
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
    Route:
      additionalProperties: false
      properties:
        dropped:
          additionalProperties:
            type: string
          description: Why each other model of the lane may not serve.
          type: object
        keep:
          description: A good cloud answer may become a candidate lesson.
          type: boolean
        lessons:
          description: Those that a local model is shown.
          items:
            type: string
          type: array
        mode:
          type: string
        models:
          description: In the order in which they are tried.
          items:
            $ref: "#/components/schemas/Choice"
          type: array
        overflow:
          type: boolean
      required:
        - mode
        - models
      type: object
    Routing:
      additionalProperties: false
      properties:
        id:
          type: string
        lanes:
          additionalProperties:
            items:
              type: string
            type: array
          description: The active models that score in each.
          type: object
        mode:
          type: string
        muted:
          $ref: "#/components/schemas/Stop"
          description: "The kill switch: no model advises the plane."
        pins:
          additionalProperties:
            type: string
          type: object
        start:
          description: The mode that a plane was last started with, if any.
          type: string
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
      required:
        - mode
        - start
        - lanes
        - pins
      type: object
    RunFailure:
      additionalProperties: false
      properties:
        cause:
          description: It may quote a tool, and is untrusted.
          type: string
        changed:
          description: The nodes that have done something, and that this plan would have do otherwise.
          items:
            type: string
          type: array
        nodes:
          additionalProperties:
            type: string
          description: "Every node of the graph: succeeded, skipped, failed or unfinished."
          maxProperties: 100
          type: object
        run:
          maxLength: 63
          type: string
        stands:
          description: The nodes whose effects were not rolled back.
          items:
            type: string
          type: array
        state:
          description: Of the World State.
          type: string
        unknown:
          description: The operations whose outcome is unknown, or that a person settled as other than done.
          items:
            type: string
          type: array
      required:
        - cause
        - unknown
        - stands
        - changed
        - run
        - state
        - nodes
      type: object
    RunOutcome:
      additionalProperties: false
      properties:
        nodes:
          additionalProperties:
            type: string
          description: "Every node of the graph: succeeded, skipped, failed or unfinished."
          maxProperties: 100
          type: object
        run:
          maxLength: 63
          type: string
        state:
          description: Of the World State.
          type: string
      required:
        - run
        - state
        - nodes
      type: object
    RunSummary:
      additionalProperties: false
      properties:
        agent:
          type: string
        assisted:
          description: An assistant started it, whoever's identity that used.
          type: boolean
        cause:
          description: Why it failed, or was stopped.
          type: string
        commission:
          $ref: "#/components/schemas/Pin"
          description: Its name and its seal.
        confined:
          $ref: "#/components/schemas/Confinement"
          description: Set if it is a rehearsal.
        erased:
          description: Some of its content was, so it cannot be started again.
          type: boolean
        failure:
          description: The request that says why it failed.
          type: string
        final:
          $ref: "#/components/schemas/Final"
          description: Set if it is live, and its graph has a final review.
        given:
          $ref: "#/components/schemas/Inputs"
        graph:
          $ref: "#/components/schemas/Pin"
        holds:
          description: The steps and nodes that wait for approval.
          items:
            $ref: "#/components/schemas/Progress"
          type: array
        id:
          type: string
        inputs:
          description: Their seal.
          type: string
        kept:
          additionalProperties:
            items:
              type: string
            type: array
          description: "If it failed: by boundary, the nodes that were not rolled back because that had succeeded."
          type: object
        mode:
          type: string
        next:
          description: The cursor of the next page of steps.
          type: string
        nodes:
          additionalProperties:
            $ref: "#/components/schemas/NodeEnd"
          description: Those that have ended.
          type: object
        open:
          description: The oldest steps that have no outcome yet, with the unknown ones first.
          items:
            $ref: "#/components/schemas/Progress"
          type: array
        person:
          type: string
        plan:
          $ref: "#/components/schemas/Pin"
          description: Its id, and the digest of its Context Envelope.
        requester:
          type: string
        rests:
          description: The evidence that must stand for a step to start.
          items:
            type: string
          type: array
        resumer:
          description: The person who last started it again.
          type: string
        rolled_back:
          description: A rollback step was queued.
          type: boolean
        round:
          description: How often it was started again.
          format: int64
          type: integer
        started:
          type: string
        state:
          type: string
        steps:
          description: The latest word on each step that has an operation.
          items:
            $ref: "#/components/schemas/Progress"
          type: array
        stop:
          $ref: "#/components/schemas/Stop"
        successor:
          description: The run that a replan started in its place.
          type: string
        tallies:
          additionalProperties:
            $ref: "#/components/schemas/StepCounts"
          description: By node, for those that have begun.
          type: object
        ticket:
          type: string
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
      required:
        - tallies
        - open
        - holds
        - steps
        - state
        - mode
        - graph
        - requester
        - person
        - ticket
        - agent
        - inputs
        - rests
        - started
        - round
        - nodes
        - rolled_back
      type: object
    RunTrial:
      additionalProperties: false
      properties:
        inputs:
          $ref: "#/components/schemas/Inputs"
          description: As they would be sealed.
        unmet:
          items:
            $ref: "#/components/schemas/Line"
          type: array
        verdict:
          type: string
      required:
        - verdict
        - unmet
        - inputs
      type: object
    RunView:
      additionalProperties: false
      properties:
        agent:
          type: string
        assisted:
          description: An assistant started it, whoever's identity that used.
          type: boolean
        cause:
          description: Why it failed, or was stopped.
          type: string
        commission:
          $ref: "#/components/schemas/Pin"
          description: Its name and its seal.
        confined:
          $ref: "#/components/schemas/Confinement"
          description: Set if it is a rehearsal.
        erased:
          description: Some of its content was, so it cannot be started again.
          type: boolean
        failure:
          description: The request that says why it failed.
          type: string
        final:
          $ref: "#/components/schemas/Final"
          description: Set if it is live, and its graph has a final review.
        given:
          $ref: "#/components/schemas/Inputs"
        graph:
          $ref: "#/components/schemas/Pin"
        id:
          type: string
        inputs:
          description: Their seal.
          type: string
        kept:
          additionalProperties:
            items:
              type: string
            type: array
          description: "If it failed: by boundary, the nodes that were not rolled back because that had succeeded."
          type: object
        mode:
          type: string
        nodes:
          additionalProperties:
            $ref: "#/components/schemas/NodeEnd"
          description: Those that have ended.
          type: object
        person:
          type: string
        plan:
          $ref: "#/components/schemas/Pin"
          description: Its id, and the digest of its Context Envelope.
        requester:
          type: string
        rests:
          description: The evidence that must stand for a step to start.
          items:
            type: string
          type: array
        resumer:
          description: The person who last started it again.
          type: string
        rolled_back:
          description: A rollback step was queued.
          type: boolean
        round:
          description: How often it was started again.
          format: int64
          type: integer
        started:
          type: string
        state:
          type: string
        steps:
          description: The latest word on each step that has an operation.
          items:
            $ref: "#/components/schemas/Progress"
          type: array
        stop:
          $ref: "#/components/schemas/Stop"
        successor:
          description: The run that a replan started in its place.
          type: string
        ticket:
          type: string
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
      required:
        - steps
        - state
        - mode
        - graph
        - requester
        - person
        - ticket
        - agent
        - inputs
        - rests
        - started
        - round
        - nodes
        - rolled_back
      type: object
    Runnable:
      additionalProperties: false
      properties:
        agents:
          format: int64
          type: integer
        arguments:
          description: A JSON Schema.
        bounds:
          additionalProperties:
            $ref: "#/components/schemas/Bound"
          description: A commission's, by input.
          type: object
        effect:
          type: string
        id:
          type: string
        inputs:
          additionalProperties:
            $ref: "#/components/schemas/Input"
          description: Less those that a commission fixes.
          type: object
        kind:
          type: string
        provider:
          type: string
        roots:
          additionalProperties:
            type: boolean
          description: Whether each is writable.
          type: object
        sources:
          items:
            type: string
          type: array
        summary:
          type: string
        targets:
          items:
            type: string
          type: array
      required:
        - summary
        - effect
        - agents
        - kind
        - id
      type: object
    SayTurn:
      additionalProperties: false
      properties:
        content:
          $ref: "#/components/schemas/Blob"
          description: The plane fills it in.
        conversation:
          description: Nothing begins one, which has this request's id.
          maxLength: 63
          type: string
        pinned:
          type: boolean
        role:
          enum:
            - user
            - assistant
          type: string
        text:
          type: string
      required:
        - role
      type: object
    Screening:
      additionalProperties: false
      properties:
        secrets:
          description: The first lines that hold a likely secret.
          items:
            format: int64
            type: integer
          type: array
        sections:
          description: Those of Delta, Anchors and Next that begin a line and say something, in order.
          items:
            type: string
          type: array
        speakers:
          description: How often it names a speaker, as a transcript does.
          format: int64
          type: integer
        words:
          format: int64
          type: integer
      required:
        - words
        - secrets
        - speakers
        - sections
      type: object
    Search:
      additionalProperties: false
      properties:
        about:
          description: Only memories about this key of the lineage, and notes that have no scope.
          maxLength: 1100
          type: string
        collection:
          description: Only sources in this one.
          maxLength: 63
          type: string
        follow:
          description: Add what the lineage links to the tickets, assets and capabilities that the query names.
          type: boolean
        k:
          description: "How many hits. Default: 10."
          format: int64
          maximum: 1000
          minimum: 0
          type: integer
        lexical:
          description: Ask no model.
          type: boolean
        query:
          description: Words. Nothing in it is an operator.
          type: string
      required:
        - query
      type: object
    SectionUse:
      additionalProperties: false
      properties:
        candidate:
          $ref: "#/components/schemas/Portion"
        deferred:
          $ref: "#/components/schemas/Portion"
        injected:
          $ref: "#/components/schemas/Portion"
        name:
          description: policy, task, skills, evidence, memory or recent.
          type: string
        selected:
          $ref: "#/components/schemas/Portion"
      required:
        - name
        - candidate
        - selected
        - injected
        - deferred
      type: object
    SeenDraft:
      additionalProperties: false
      properties:
        bundle:
          description: If the draft now makes another, the status is 409.
          type: string
      required:
        - bundle
      type: object
    Served:
      additionalProperties: false
      properties:
        call:
          type: string
        decision:
          description: The index of its route.
          format: int64
          type: integer
        failed:
          description: The attempts that did.
          items:
            $ref: "#/components/schemas/Attempt"
          type: array
        lane:
          type: string
        lessons:
          description: Those that the model was shown.
          items:
            type: string
          type: array
        location:
          type: string
      required:
        - decision
        - call
        - lane
      type: object
    SetBudget:
      additionalProperties: false
      properties:
        limit:
          $ref: "#/components/schemas/Amount"
          description: -1 is no limit.
        local:
          description: Local models count too.
          type: boolean
        period:
          description: In UTC.
          enum:
            - day
            - month
          type: string
        principal:
          description: Empty for the workspace.
          maxLength: 63
          type: string
      required:
        - limit
        - period
      type: object
    SetMode:
      additionalProperties: false
      properties:
        mode:
          enum:
            - local
            - hybrid
            - cloud
          type: string
      required:
        - mode
      type: object
    Settle:
      additionalProperties: false
      properties:
        asked:
          description: The operation's request. The plane fills it in.
          type: string
        inspection:
          description: A finished read of the write's targets, or a dry run that inspects it.
          maxLength: 63
          type: string
        operation:
          maxLength: 63
          type: string
        outcome:
          enum:
            - succeeded
            - failed
            - abandoned
          type: string
        reason:
          maxLength: 4000
          type: string
      required:
        - operation
        - outcome
      type: object
    ShareMemory:
      additionalProperties: false
      properties:
        memory:
          maxLength: 63
          type: string
      required:
        - memory
      type: object
    Shelf:
      additionalProperties: false
      properties:
        candidate:
          format: int64
          type: integer
        id:
          type: string
        promoted:
          format: int64
          type: integer
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
      required:
        - candidate
        - promoted
      type: object
    Shift:
      additionalProperties: false
      properties:
        causes:
          items:
            type: string
          type: array
        id:
          type: string
        kind:
          type: string
        regrant:
          $ref: "#/components/schemas/Regrant"
        was:
          type: string
        would:
          type: string
      required:
        - was
        - would
        - causes
        - kind
        - id
      type: object
    ShredPictures:
      additionalProperties: false
      properties:
        evidence:
          $ref: "#/components/schemas/Blob"
          description: A Sigstore bundle.
        recording:
          maxLength: 63
          type: string
      required:
        - recording
        - evidence
      type: object
    SkillStep:
      additionalProperties: false
      properties:
        capability:
          maxLength: 63
          type: string
        digest:
          type: string
        says:
          description: The playbook's words, for whoever reviews it.
          maxLength: 500
          type: string
      required:
        - capability
      type: object
    SkillView:
      additionalProperties: false
      properties:
        content:
          description: The blob of its document.
          type: string
        description:
          type: string
        digest:
          description: Of the folder.
          type: string
        document:
          $ref: "#/components/schemas/Document"
          description: Not in lists.
        executable:
          description: It has a contract, whose capabilities are all in pilot or production.
          type: boolean
        id:
          type: string
        principal:
          description: Its owner, who first added it.
          type: string
        since:
          type: string
        state:
          type: string
        steps:
          description: Those of its activation contract.
          items:
            $ref: "#/components/schemas/Pin"
          type: array
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
        waits_for:
          description: Why it is not.
          items:
            type: string
          type: array
      required:
        - description
        - executable
        - state
        - principal
        - steps
        - since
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
        handshake:
          type: boolean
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
        sandbox:
          description: A folder that an attestor made in the agent's sandbox.
          pattern: ^[A-Za-z0-9]{16,64}$
          type: string
      required:
        - name
      type: object
    SmokeResult:
      additionalProperties: false
      properties:
        at:
          type: string
        attestation:
          type: string
        outcome:
          type: string
        receipt:
          type: string
      required:
        - receipt
        - outcome
        - at
      type: object
    SourceHealth:
      additionalProperties: false
      properties:
        cause:
          type: string
        condition:
          type: string
        observations:
          format: int64
          type: integer
        refused:
          format: int64
          type: integer
        source:
          type: string
      required:
        - source
        - condition
        - observations
        - refused
      type: object
    SourceView:
      additionalProperties: false
      properties:
        address:
          type: string
        author:
          description: Who brought this revision.
          type: string
        authority:
          description: "For the caller: authoritative or source_authority_unverified."
          type: string
        collection:
          type: string
        content:
          description: The blob of its document.
          type: string
        digest:
          description: Of the file or the page. A note's is salted.
          type: string
        document:
          $ref: "#/components/schemas/Document"
        duplicate:
          description: The address of an earlier source with the same digest.
          type: string
        erased:
          description: The revision that was last removed.
          format: int64
          type: integer
        id:
          type: string
        indexed:
          description: Search has this revision.
          type: boolean
        label:
          type: string
        passages:
          format: int64
          type: integer
        principal:
          description: Who first added it.
          type: string
        problem:
          description: Why it could not be fetched.
          type: string
        pruned:
          description: It was removed only because its file had gone.
          type: boolean
        revision:
          description: It rises with each new digest.
          format: int64
          type: integer
        secrets:
          description: The places at which a likely secret was left out.
          format: int64
          type: integer
        since:
          description: When it came to this revision, or was removed.
          type: string
        standing:
          type: string
        state:
          type: string
        suggested:
          description: Nobody has chosen its collection.
          type: boolean
        title:
          type: string
        type:
          description: note, file, image, url, git, confluence or sheet.
          type: string
        upstream:
          description: The revision that its host gave.
          type: string
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
      required:
        - indexed
        - state
        - type
        - address
        - label
        - collection
        - suggested
        - standing
        - principal
        - revision
        - erased
        - since
        - passages
        - secrets
      type: object
    Span:
      additionalProperties: false
      properties:
        applications:
          description: Without the repositories of readiness checks.
          items:
            type: string
          type: array
        builds:
          description: Those that were ever attested.
          items:
            type: string
          type: array
        first:
          format: int64
          type: integer
        last:
          format: int64
          type: integer
        latest:
          type: string
        sources:
          items:
            type: string
          type: array
      required:
        - first
        - last
        - latest
        - applications
        - sources
        - builds
      type: object
    Specialist:
      additionalProperties: false
      properties:
        card:
          $ref: "#/components/schemas/ModelCard"
          description: As it was then. The result holds only while that names the same model.
        cases:
          format: int64
          type: integer
        exam:
          type: string
        id:
          type: string
        model:
          type: string
        passed:
          format: int64
          type: integer
        role:
          type: string
        seal:
          description: The result of each case.
          type: string
        since:
          type: string
        state:
          description: qualified or failed.
          type: string
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
        weights:
          type: string
      required:
        - state
        - role
        - model
        - card
        - weights
        - exam
        - cases
        - passed
        - seal
        - since
      type: object
    SpecialistView:
      additionalProperties: false
      properties:
        card:
          $ref: "#/components/schemas/ModelCard"
          description: As it was then. The result holds only while that names the same model.
        cases:
          format: int64
          type: integer
        exam:
          type: string
        id:
          type: string
        marks:
          items:
            $ref: "#/components/schemas/Mark"
          type: array
        model:
          type: string
        passed:
          format: int64
          type: integer
        role:
          type: string
        seal:
          description: The result of each case.
          type: string
        since:
          type: string
        state:
          description: qualified or failed.
          type: string
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
        weights:
          type: string
      required:
        - marks
        - state
        - role
        - model
        - card
        - weights
        - exam
        - cases
        - passed
        - seal
        - since
      type: object
    Speech:
      additionalProperties: false
      properties:
        content:
          type:
            - string
            - "null"
        reasoning_content:
          type: string
        refusal:
          type: string
        role:
          type: string
        tool_calls:
          items:
            $ref: "#/components/schemas/ToolCall"
          type: array
      required:
        - content
      type: object
    Stage:
      additionalProperties: false
      properties:
        after:
          description: In a DAG, the stages that it needs besides those that it refers to.
          items:
            type: string
          type: array
        approval:
          description: What a person is asked.
          maxLength: 500
          type: string
        digest:
          description: Twelve or more digits of that graph's.
          type: string
        for_each:
          description: As in a graph, and so are replace, hold and retries.
          type: string
        graph:
          description: NAME@VERSION. Its inputs are the definition's, by name.
          type: string
        hold:
          type: boolean
        name:
          pattern: ^[a-z][a-z0-9_]{0,39}$
          type: string
        notify:
          description: What the webhooks are told.
          maxLength: 500
          type: string
        one_of:
          description: "If planning is agentic: handlers to choose from, the preferred one first."
          items:
            $ref: "#/components/schemas/Handler"
          maxItems: 8
          type: array
        replace:
          type: boolean
        retries:
          format: int64
          maximum: 5
          minimum: 0
          type: integer
        rollback:
          description: As in a graph.
        shows:
          description: The stages whose contact sheets they see.
          items:
            type: string
          type: array
        summary:
          maxLength: 500
          type: string
        uses:
          description: NAME@DIGEST.
          type: string
        when:
          description: Conditions that must all hold. In a linear flow, later stages run even if they do not.
          items:
            type: string
          type: array
        with:
          additionalProperties: {}
          description: Its arguments, with references as in a graph.
          type: object
      required:
        - name
      type: object
    StartAnalysis:
      additionalProperties: false
      properties:
        name:
          description: "The graph's. Default: the last one, or else one made of the ticket."
          pattern: ^([a-z][a-z0-9_.-]{0,62})?$
          type: string
        recording:
          maxLength: 63
          type: string
      required:
        - recording
      type: object
    StartRecording:
      additionalProperties: false
      properties:
        evidence:
          $ref: "#/components/schemas/Blob"
          description: A Sigstore bundle.
        seal:
          $ref: "#/components/schemas/Blob"
          description: The plane fills it in.
      required:
        - evidence
      type: object
    StartRun:
      additionalProperties: false
      properties:
        agent:
          description: For steps whose roots could mean several.
          maxLength: 63
          type: string
        assisted:
          description: It comes from an assistant, whoever's identity that uses.
          type: boolean
        commission:
          maxLength: 63
          type: string
        dry_run:
          type: boolean
        graph:
          description: NAME@VERSION. Give this or a commission.
          maxLength: 80
          type: string
        inputs:
          additionalProperties: {}
          maxProperties: 64
          type: object
        plan:
          description: The plan that this accepts, which gives every input. The graph, the commission and the ticket must be its own.
          maxLength: 63
          type: string
        rehearsal:
          description: A dry run of that plan.
          maxLength: 63
          type: string
        sandbox:
          description: "For a rehearsal: the one that recording.rehearse granted."
          maxLength: 63
          type: string
        seal:
          $ref: "#/components/schemas/Blob"
          description: The plane fills it in.
        slot:
          description: The time in a commission's schedule that this run is for. Only the plane gives it.
          type: string
        ticket:
          maxLength: 1000
          type: string
      type: object
    StartWatch:
      additionalProperties: false
      properties:
        brief:
          $ref: "#/components/schemas/WatchBrief"
        consent:
          $ref: "#/components/schemas/Assessor"
          description: What the user was shown, and accepted.
        deliver:
          description: Otherwise its messages are only recorded.
          type: boolean
        each_turn:
          description: It assesses at each turn's end too.
          type: boolean
        repository:
          maxLength: 100
          minLength: 1
          pattern: ^[^\x00-\x1f\x7f]+$
          type: string
        sizes:
          $ref: "#/components/schemas/BriefSizes"
          description: The plane fills it in.
      required:
        - repository
        - consent
        - deliver
        - each_turn
      type: object
    Statement:
      additionalProperties: false
      properties:
        evidence:
          description: The one bundle in which it is admitted.
          type: string
        id:
          type: string
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
      required:
        - evidence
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
        closed:
          description: The log has had its last entry.
          type: boolean
        controls:
          additionalProperties:
            items:
              type: string
            type: array
          description: "For browser and for computer, if it is present: the live connectors that declare it and have an approved tool."
          type: object
        entries:
          format: int64
          type: integer
        epoch:
          format: int64
          type: integer
        forked_receipt:
          description: The first decision, since this plane started, on a receipt that carries a checkpoint of another history.
          format: int64
          type: integer
        held:
          format: int64
          type: integer
        newer_defaults:
          description: The plane's release has newer defaults than the bundle in force descends from.
          type: boolean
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
        stop_reason:
          type: string
        stopped:
          description: Its emergency stop is on.
          type: boolean
        store:
          type: string
        unknown:
          format: int64
          type: integer
        webhooks:
          items:
            $ref: "#/components/schemas/WebhookStatus"
          type: array
        witnesses:
          items:
            $ref: "#/components/schemas/WitnessStatus"
          type: array
        workspace:
          type: string
      required:
        - workspace
        - principal
        - profile
        - bundle
        - store
        - epoch
        - stopped
        - closed
        - entries
        - checkpoint
        - held
        - queued
        - running
        - unknown
        - agents
        - agents_online
        - newer_defaults
        - controls
        - webhooks
        - witnesses
      type: object
    Step:
      additionalProperties: false
      properties:
        failures:
          description: Of earlier operations in this round.
          format: int64
          type: integer
        id:
          type: string
        operation:
          type: string
        round:
          format: int64
          type: integer
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
      required:
        - operation
        - round
        - failures
      type: object
    StepArgument:
      additionalProperties: false
      properties:
        file:
          $ref: "#/components/schemas/File"
          description: In place of a value. It is always an input or a hand-off.
        input:
          description: The one that a person marked it as.
          type: string
        label:
          type: string
        name:
          type: string
        value: {}
      required:
        - name
        - label
      type: object
    StepCounts:
      additionalProperties: false
      properties:
        agent:
          description: That of its first step.
          type: string
        items:
          description: How many steps it will have in all. That is known only while the run is running.
          format: int64
          type: integer
        rollbacks:
          additionalProperties:
            format: int64
            type: integer
          type: object
        steps:
          additionalProperties:
            format: int64
            type: integer
          type: object
      required:
        - steps
        - rollbacks
      type: object
    StepRef:
      additionalProperties: false
      properties:
        item:
          description: Its place in the node's list, or 0.
          format: int64
          minimum: 0
          type: integer
        node:
          maxLength: 63
          type: string
        rollback:
          type: boolean
        round:
          description: The only one in which it may start.
          format: int64
          type: integer
        run:
          maxLength: 63
          type: string
      required:
        - run
        - round
        - node
        - item
        - rollback
      type: object
    StepReview:
      additionalProperties: false
      properties:
        arguments:
          additionalProperties: {}
          description: "To revise: those to set. Null removes one."
          maxProperties: 64
          type: object
        inputs:
          additionalProperties:
            type: string
          description: "To confirm or revise: by argument, the input that it becomes. An empty name unmarks it."
          maxProperties: 64
          type: object
        step:
          description: Its digest, as it was shown. One that has changed since is refused.
          type: string
        verb:
          description: "To revise: another verb. That lowers the grade for good."
          maxLength: 63
          type: string
        verdict:
          enum:
            - confirm
            - revise
            - exclude
            - restore
          type: string
      required:
        - step
        - verdict
      type: object
    StepTally:
      additionalProperties: false
      properties:
        grades:
          additionalProperties:
            format: int64
            type: integer
          type: object
        reviews:
          additionalProperties:
            format: int64
            type: integer
          description: By how they stand.
          type: object
        steps:
          format: int64
          type: integer
      required:
        - steps
        - grades
        - reviews
      type: object
    Stop:
      additionalProperties: false
      properties:
        at:
          type: string
        by:
          type: string
        request:
          description: Which has the reason.
          type: string
      required:
        - by
        - at
        - request
      type: object
    StopAgent:
      additionalProperties: false
      properties:
        agent:
          maxLength: 63
          type: string
        reason:
          maxLength: 4000
          type: string
      required:
        - agent
      type: object
    StopRecording:
      additionalProperties: false
      properties:
        recording:
          maxLength: 63
          type: string
      required:
        - recording
      type: object
    StopRun:
      additionalProperties: false
      properties:
        reason:
          maxLength: 4000
          type: string
        run:
          maxLength: 63
          type: string
      required:
        - run
      type: object
    StopWatch:
      additionalProperties: false
      properties:
        principal:
          description: "Default: the caller."
          maxLength: 63
          type: string
        retired:
          description: New input from the user ended it.
          type: boolean
        watch:
          maxLength: 63
          type: string
      required:
        - watch
      type: object
    StopWorkspace:
      additionalProperties: false
      properties:
        reason:
          maxLength: 4000
          type: string
      type: object
    Streak:
      additionalProperties: false
      properties:
        graph:
          type: string
        id:
          type: string
        runs:
          items:
            $ref: "#/components/schemas/StreakLine"
          type: array
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
      required:
        - graph
        - runs
      type: object
    StreakLine:
      additionalProperties: false
      properties:
        approval:
          type: string
        run:
          type: string
        ticket:
          type: string
      required:
        - run
        - ticket
        - approval
      type: object
    StreamOptions:
      additionalProperties: false
      properties:
        include_usage:
          type: boolean
      required:
        - include_usage
      type: object
    Subject:
      additionalProperties: false
      properties:
        id:
          type: string
        statements:
          description: The oldest first.
          items:
            $ref: "#/components/schemas/Mention"
          type: array
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
      required:
        - statements
      type: object
    Submit:
      additionalProperties: false
      properties:
        agent:
          description: "Default: the one that has the roots."
          maxLength: 63
          type: string
        assisted:
          description: It comes from an assistant, whoever's identity that uses.
          type: boolean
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
        inspects:
          description: "For a dry run: the unknown operation whose effect it looks for."
          maxLength: 63
          type: string
        overwrite:
          description: Replace whatever a dry run finds at the targets.
          type: boolean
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
        send:
          description: Targets of a step's dry run that later steps read.
          items:
            type: string
          maxItems: 512
          type: array
        step:
          $ref: "#/components/schemas/StepRef"
          description: The part of a run that this is. Only the plane gives it.
        ticket:
          maxLength: 1000
          type: string
      required:
        - calls
      type: object
    Succession:
      additionalProperties: false
      properties:
        bundle:
          type: string
        previous:
          $ref: "#/components/schemas/Predecessor"
        refusal:
          description: Why that bundle would not allow the first entry, or nothing.
          type: string
      required:
        - previous
        - bundle
        - refusal
      type: object
    Sweep:
      additionalProperties: false
      properties:
        action:
          maxLength: 63
          type: string
        kept:
          format: int64
          type: integer
        next:
          format: int64
          type: integer
        version:
          description: Of its record.
          format: int64
          type: integer
      required:
        - action
        - version
        - next
        - kept
      type: object
    Tally:
      additionalProperties: false
      properties:
        action:
          type: string
        count:
          format: int64
          type: integer
        was:
          type: string
        would:
          type: string
      required:
        - action
        - was
        - would
        - count
      type: object
    Target:
      additionalProperties: false
      properties:
        edited:
          type: boolean
        folder:
          type: boolean
        in_place:
          type: boolean
        key:
          type: string
        path:
          type: string
      required:
        - path
        - key
      type: object
    TaskWorkspace:
      additionalProperties: false
      properties:
        activity:
          description: The latest, newest first.
          items:
            $ref: "#/components/schemas/Activity"
          type: array
        applications:
          items:
            $ref: "#/components/schemas/ApplicationState"
          type: array
        candidate:
          $ref: "#/components/schemas/CandidateGraph"
        handoffs:
          description: The first 100.
          items:
            $ref: "#/components/schemas/Handoff"
          type: array
        outages:
          description: The first 100.
          items:
            $ref: "#/components/schemas/Outage"
          type: array
        progress:
          $ref: "#/components/schemas/AnalysisProgress"
          description: Of an analysis that this plane is running.
        recording:
          $ref: "#/components/schemas/Recording"
        steps:
          items:
            $ref: "#/components/schemas/RecordedStep"
          type: array
        tally:
          $ref: "#/components/schemas/StepTally"
        total:
          description: Of the steps that were selected, on all pages.
          format: int64
          type: integer
      required:
        - recording
        - applications
        - activity
        - outages
        - handoffs
        - tally
        - steps
        - total
      type: object
    TeachMemory:
      additionalProperties: false
      properties:
        about:
          description: "Its scope: ticket/T, capability/NAME, graph/NAME or asset/ROOT:PATH. Default: the workspace."
          maxLength: 1100
          type: string
        content:
          $ref: "#/components/schemas/Blob"
          description: The plane fills it in.
        private:
          description: Only the caller recalls it.
          type: boolean
        text:
          type: string
      type: object
    TendIndex:
      additionalProperties: false
      properties:
        job:
          enum:
            - refresh
            - rebuild
            - audit
          type: string
      required:
        - job
      type: object
    TestResult:
      additionalProperties: false
      properties:
        failed:
          description: With those that are marked todo.
          format: int64
          type: integer
        failures:
          description: "The first of them, as FILE:LINE: NAME."
          items:
            type: string
          type: array
        passed:
          format: int64
          type: integer
        unchanged:
          description: Not run, since they and all that they test are as shipped.
          format: int64
          type: integer
      required:
        - passed
        - unchanged
        - failed
        - failures
      type: object
    TestWebhook:
      additionalProperties: false
      properties:
        name:
          maxLength: 63
          type: string
      required:
        - name
      type: object
    Ticket:
      additionalProperties: false
      properties:
        asked:
          type: string
        identity:
          description: jira:ID if Jira has it, else its one spelling. Nothing if there is no ticket.
          type: string
        jira:
          description: The site that has it.
          type: string
        revision:
          description: When Jira last changed it.
          type: string
      required:
        - asked
        - identity
        - jira
        - revision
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
    TokenUsage:
      additionalProperties: false
      properties:
        completion_tokens:
          format: int64
          type: integer
        estimated:
          description: The back end reported none.
          type: boolean
        prompt_tokens:
          format: int64
          type: integer
        total_tokens:
          format: int64
          type: integer
      required:
        - prompt_tokens
        - completion_tokens
        - total_tokens
      type: object
    Tokens:
      additionalProperties: false
      properties:
        count:
          format: int64
          type: integer
        exact:
          type: boolean
      required:
        - count
        - exact
      type: object
    ToolAction:
      additionalProperties: false
      properties:
        argument:
          maxLength: 128
          type: string
        value:
          maxLength: 128
          type: string
      required:
        - argument
        - value
      type: object
    ToolCall:
      additionalProperties: false
      properties:
        function:
          $ref: "#/components/schemas/FunctionCall"
        id:
          type: string
        index:
          format: int64
          type:
            - integer
            - "null"
        type:
          type: string
      required:
        - function
      type: object
    ToolPin:
      additionalProperties: false
      properties:
        action:
          $ref: "#/components/schemas/ToolAction"
          description: The one thing that it may be asked for, if it does several.
        digest:
          description: Of the tool's name, description and schemas.
          type: string
        name:
          maxLength: 128
          type: string
      required:
        - name
        - digest
      type: object
    ToolUse:
      additionalProperties: false
      properties:
        allowed:
          description: The workstation allows its contract.
          type: boolean
        changed:
          description: It pins another digest.
          type: boolean
        name:
          type: string
        state:
          type: string
      required:
        - name
        - state
        - changed
        - allowed
      type: object
    ToolView:
      additionalProperties: false
      properties:
        actions:
          description: If it does several things, those that its schema lists.
          items:
            type: string
          type: array
        capabilities:
          items:
            $ref: "#/components/schemas/ToolUse"
          type: array
        claims_read_only:
          description: The server's own hint, which is not believed.
          type: boolean
        description:
          type: string
        digest:
          type: string
        input:
          description: A JSON Schema, which may be invalid.
        name:
          type: string
        output:
          description: Likewise.
      required:
        - digest
        - actions
        - capabilities
        - name
        - description
        - input
        - claims_read_only
      type: object
    Triage:
      additionalProperties: false
      properties:
        acquisition:
          description: "To send: the one that the caller has opened for its need."
          maxLength: 63
          type: string
        gap:
          type: string
        verdict:
          enum:
            - dismiss
            - send
            - again
            - reopen
          type: string
      required:
        - gap
        - verdict
      type: object
    Trial:
      additionalProperties: false
      properties:
        action:
          type: string
        afresh:
          description: This past decision records a failure, and so none of its facts. Its request was tried on those of now.
          type: boolean
        entry:
          $ref: "#/components/schemas/Entry"
        erased:
          description: Its request was, so it no longer replays.
          type: boolean
        failure:
          description: Set when the request could not be decided.
          type: string
        id:
          description: The request's id, which is also that of an operation that it makes.
          type: string
        index:
          format: int64
          type: integer
        input:
          description: What the gate saw, as opa eval takes it.
        met:
          items:
            $ref: "#/components/schemas/Line"
          type: array
        output: {}
        principal:
          type: string
        reason:
          description: The one that its request gave, if any.
          type: string
        request:
          description: The id to approve, when the verdict is hold.
          type: string
        resource:
          type: string
        says:
          description: What its action is for, in the catalogue's words.
          type: string
        time:
          type: string
        trace:
          description: For each requirement, the rule that met it, or where its rules failed.
          items:
            type: string
          type: array
        ungated:
          description: No gate saw this past request, so its entry lacks the writes and seals that one needs.
          type: boolean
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
    Turn:
      additionalProperties: false
      properties:
        archived:
          type: boolean
        content:
          type: string
        pinned:
          type: boolean
        role:
          type: string
        text:
          type: string
        turn:
          format: int64
          type: integer
      required:
        - text
        - turn
        - role
        - content
        - pinned
      type: object
    TurnLine:
      additionalProperties: false
      properties:
        content:
          type: string
        pinned:
          type: boolean
        role:
          type: string
        turn:
          format: int64
          type: integer
      required:
        - turn
        - role
        - content
        - pinned
      type: object
    UnlinkAccount:
      additionalProperties: false
      properties:
        account:
          description: The account's id.
          maxLength: 64
          type: string
      required:
        - account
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
    Unsettled:
      additionalProperties: false
      properties:
        count:
          format: int64
          type: integer
        operations:
          description: The first 100.
          items:
            type: string
          type: array
        stop:
          description: The request that made it.
          type: string
      required:
        - stop
        - count
        - operations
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
    Uploaded:
      additionalProperties: false
      properties:
        duplicates:
          format: int64
          type: integer
        stored:
          format: int64
          type: integer
      required:
        - stored
        - duplicates
      type: object
    Usage:
      additionalProperties: false
      properties:
        attempts:
          format: int64
          type: integer
        cost:
          format: int64
          type: integer
        estimates:
          format: int64
          type: integer
        failures:
          format: int64
          type: integer
        id:
          type: string
        input:
          format: int64
          type: integer
        latency:
          description: Of them all, in milliseconds.
          format: int64
          type: integer
        model:
          type: string
        output:
          format: int64
          type: integer
        principal:
          type: string
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
      required:
        - principal
        - model
        - attempts
        - failures
        - estimates
        - latency
        - input
        - output
        - cost
      type: object
    Verb:
      additionalProperties: false
      properties:
        name:
          type: string
        properties:
          description: An object.
      required:
        - name
      type: object
    VerifyPacket:
      additionalProperties: false
      properties:
        evidence:
          $ref: "#/components/schemas/Blob"
          description: A Sigstore bundle.
        packet:
          maxLength: 63
          type: string
      required:
        - packet
        - evidence
      type: object
    VerifySource:
      additionalProperties: false
      properties:
        source:
          maxLength: 63
          type: string
      required:
        - source
      type: object
    Versioned:
      additionalProperties: false
      properties:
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
        - version
        - kind
        - id
      type: object
    Vocabulary:
      additionalProperties: false
      properties:
        actions:
          items:
            type: string
          type: array
        kinds:
          description: Of resource.
          items:
            type: string
          type: array
        unmet:
          description: The ids of requirements and failures.
          items:
            type: string
          type: array
      required:
        - actions
        - kinds
        - unmet
      type: object
    VouchSource:
      additionalProperties: false
      properties:
        caller:
          maxLength: 63
          type: string
        evidence:
          $ref: "#/components/schemas/Blob"
          description: A Sigstore bundle.
        source:
          maxLength: 63
          type: string
      required:
        - source
        - caller
        - evidence
      type: object
    Voucher:
      additionalProperties: false
      properties:
        evidence:
          type: string
        expires:
          type: string
        id:
          type: string
        revision:
          format: int64
          type: integer
        signer:
          type: string
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
      required:
        - signer
        - evidence
        - revision
        - expires
      type: object
    Watch:
      additionalProperties: false
      properties:
        assessments:
          format: int64
          type: integer
        brief:
          type: string
        consent:
          $ref: "#/components/schemas/Assessor"
        deliver:
          type: boolean
        each_turn:
          type: boolean
        id:
          type: string
        input:
          description: The user's input under which it was first assessed.
          type: string
        limits:
          $ref: "#/components/schemas/WatchLimits"
        principal:
          type: string
        repository:
          type: string
        served:
          description: The latest inputs under which any of the principal's watches did.
          items:
            type: string
          type: array
        since:
          type: string
        spoken:
          description: It has given its one message to be delivered.
          type: boolean
        state:
          description: active or stopped.
          type: string
        steered:
          type: string
        step:
          description: The latest, or stop.
          type: string
        tokens:
          format: int64
          type: integer
        verifying:
          description: It has asked for verification.
          type: boolean
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
        watch:
          description: The id of the request that started it.
          type: string
      required:
        - state
        - watch
        - principal
        - repository
        - brief
        - consent
        - deliver
        - each_turn
        - since
        - limits
        - input
        - assessments
        - tokens
        - step
        - verifying
        - spoken
        - served
      type: object
    WatchBrief:
      additionalProperties: false
      properties:
        checks:
          description: Of acceptance.
          items:
            type: string
          maxItems: 1000
          type: array
        goal:
          type: string
        instructions:
          type: string
        salt:
          maxLength: 100
          minLength: 16
          type: string
      required:
        - goal
        - checks
        - salt
      type: object
    WatchLimits:
      additionalProperties: false
      properties:
        assessments:
          format: int64
          type: integer
        characters:
          description: Of one turn.
          format: int64
          type: integer
        events:
          format: int64
          type: integer
        lifetime:
          format: int64
          type: integer
        tokens:
          format: int64
          type: integer
        turns:
          format: int64
          type: integer
      required:
        - lifetime
        - assessments
        - events
        - tokens
        - turns
        - characters
      type: object
    Ways:
      additionalProperties: false
      properties:
        challenge:
          description: A passkey signs in, once, by answering this text's SHA-256.
          type: string
        issuer:
          description: What people call the OpenID Connect issuer. It is empty if policy names none.
          type: string
        issuer_url:
          type: string
      required:
        - challenge
        - issuer
        - issuer_url
      type: object
    WebhookReceipt:
      additionalProperties: false
      properties:
        host:
          type: string
        id:
          description: The message's webhook-id.
          type: string
      required:
        - id
        - host
      type: object
    WebhookStatus:
      additionalProperties: false
      properties:
        delivered:
          description: When it last took a message.
          type: string
        error:
          description: Why the latest attempt to fail did, and the next step. It never has the URL.
          type: string
        failed:
          description: When that was.
          type: string
        failures:
          description: Attempts that have failed since.
          format: int64
          type: integer
        host:
          type: string
        name:
          type: string
        retry:
          description: When it is tried again, while it fails.
          type: string
        unread:
          description: Later decisions, from which no messages have been made yet.
          format: int64
          type: integer
        waiting:
          description: Messages that are made and not delivered.
          format: int64
          type: integer
      required:
        - name
        - host
        - failures
        - waiting
        - unread
      type: object
    Welcome:
      additionalProperties: false
      properties:
        name:
          type: string
        roles:
          items:
            type: string
          type: array
        token:
          type: string
      required:
        - token
        - name
        - roles
      type: object
    Who:
      additionalProperties: false
      properties:
        absent:
          description: There was no such record then.
          type: boolean
        action:
          type: string
        at:
          $ref: "#/components/schemas/Moment"
        hidden:
          description: How many more there were, whom the caller may not read.
          format: int64
          type: integer
        principals:
          items:
            $ref: "#/components/schemas/Permitted"
          type: array
        requires:
          description: The gate's checklist.
          items:
            $ref: "#/components/schemas/Line"
          type: array
        resource:
          description: KIND/ID, or a kind alone.
          type: string
      required:
        - at
        - action
        - resource
        - principals
        - requires
      type: object
    WindowUse:
      additionalProperties: false
      properties:
        prompt:
          $ref: "#/components/schemas/Tokens"
          description: All that was injected.
        reserved:
          description: For the output.
          format: int64
          type: integer
        sections:
          items:
            $ref: "#/components/schemas/SectionUse"
          type: array
        window:
          description: In tokens.
          format: int64
          type: integer
      required:
        - window
        - reserved
        - prompt
        - sections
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
    WitnessStatus:
      additionalProperties: false
      properties:
        cause:
          description: Why it did not cosign, and the next step.
          type: string
        checkpoint:
          type: string
        entries:
          description: The size of the latest checkpoint that it cosigned.
          format: int64
          type: integer
        key:
          description: A cosignature verifier key, which starts with the witness's name.
          type: string
        name:
          type: string
        state:
          enum:
            - unasked
            - cosigned
            - silent
            - refused
            - forked
          type: string
        time:
          description: When it did, by its own clock.
          type: string
        url:
          type: string
      required:
        - name
        - state
        - entries
        - url
        - key
      type: object
    Witnessed:
      additionalProperties: false
      properties:
        checkpoint:
          description: A signed note, with the cosignatures on this very tree.
          type: string
        later:
          description: For the witnesses that had already gone past it.
          items:
            $ref: "#/components/schemas/Extension"
          type: array
      required:
        - checkpoint
      type: object
    Words:
      additionalProperties: false
      properties:
        model:
          type: string
        salt:
          type: string
        text:
          type: string
      required:
        - text
        - salt
      type: object
    Workbench:
      additionalProperties: false
      properties:
        files:
          description: The contract is the first.
          items:
            $ref: "#/components/schemas/BenchFile"
          type: array
        name:
          description: The capability's.
          type: string
        next:
          description: Commands, in order. The contract's file stands for itself, by its name.
          items:
            type: string
          type: array
        notes:
          description: What to check before going on.
          items:
            type: string
          type: array
      required:
        - name
        - files
        - notes
        - next
      type: object
    Workspace:
      additionalProperties: false
      properties:
        activated:
          format: int64
          type: integer
        bundle:
          type: string
        condemned:
          $ref: "#/components/schemas/Stop"
        epoch:
          format: int64
          type: integer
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
        previous:
          $ref: "#/components/schemas/Predecessor"
        recovered:
          $ref: "#/components/schemas/Recovered"
        recovery_key:
          type: string
        seal_key:
          type: string
        stop:
          $ref: "#/components/schemas/Stop"
        version:
          description: One more than the index of the entry that wrote it; 0 if it is absent.
          format: int64
          type: integer
      required:
        - seal_key
        - recovery_key
        - bundle
        - epoch
        - origin
        - log_key
      type: object
    World:
      additionalProperties: false
      properties:
        records:
          description: In order of kind and id. One that was absent has version 0.
          items:
            $ref: "#/components/schemas/Versioned"
          type: array
        size:
          format: int64
          type: integer
      required:
        - size
        - records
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
  /.well-known/authzen-configuration/v1/workspaces/{workspace}/apps/{app}:
    get:
      operationId: discovery
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - in: path
          name: app
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Discovery"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      summary: "AuthZEN: an app's endpoints."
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
  /v1/workspaces/{workspace}/acquisitions/{id}/draft:
    post:
      operationId: workbench
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - in: path
          name: id
          required: true
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/AskDraft"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Workbench"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: The files of a contract for an acquisition. Nothing is logged or kept.
  /v1/workspaces/{workspace}/actions/account.unlink:
    post:
      operationId: account.unlink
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
              $ref: "#/components/schemas/UnlinkAccount"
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
      summary: Stop an account from signing in, and end its logins.
  /v1/workspaces/{workspace}/actions/acquisition.dismiss:
    post:
      operationId: acquisition.dismiss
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
              $ref: "#/components/schemas/DismissAcquisition"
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
      summary: End an acquisition that nobody means to do.
  /v1/workspaces/{workspace}/actions/acquisition.open:
    post:
      operationId: acquisition.open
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
              $ref: "#/components/schemas/OpenAcquisition"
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
      summary: Put a need that nothing meets on record, once. It grants and runs nothing.
  /v1/workspaces/{workspace}/actions/adapter.attest:
    post:
      operationId: adapter.attest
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
              $ref: "#/components/schemas/AttestAdapter"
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
      summary: Note an attestor's word on one build of an adapter.
  /v1/workspaces/{workspace}/actions/advice.disable:
    post:
      operationId: advice.disable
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
              $ref: "#/components/schemas/DisableAdvice"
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
      summary: Switch off all advice from models, at once. Deterministic work goes on.
  /v1/workspaces/{workspace}/actions/advice.enable:
    post:
      operationId: advice.enable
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
              $ref: "#/components/schemas/EnableAdvice"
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
      summary: Switch advice on again.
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
  /v1/workspaces/{workspace}/actions/agent.resume:
    post:
      operationId: agent.resume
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
              $ref: "#/components/schemas/ResumeAgent"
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
      summary: Lift an agent's stop.
  /v1/workspaces/{workspace}/actions/agent.stop:
    post:
      operationId: agent.stop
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
              $ref: "#/components/schemas/StopAgent"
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
      summary: Stop a workstation's work, at once.
  /v1/workspaces/{workspace}/actions/analysis.cancel:
    post:
      operationId: analysis.cancel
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
              $ref: "#/components/schemas/CancelAnalysis"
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
      summary: End an analysis, and keep nothing of it.
  /v1/workspaces/{workspace}/actions/analysis.start:
    post:
      operationId: analysis.start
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
              $ref: "#/components/schemas/StartAnalysis"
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
      summary: Begin to make a candidate graph of a recording, and erase the last.
  /v1/workspaces/{workspace}/actions/app.decide:
    post:
      operationId: app.decide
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
              $ref: "#/components/schemas/DecideApp"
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
      summary: Ask an app for a decision. The verdict is its answer.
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
  /v1/workspaces/{workspace}/actions/audit.prove:
    post:
      operationId: audit.prove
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
              $ref: "#/components/schemas/ProveOperation"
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
      summary: Take a copy of the chain behind one operation.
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
  /v1/workspaces/{workspace}/actions/capability.attest:
    post:
      operationId: capability.attest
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
              $ref: "#/components/schemas/AttestSmoke"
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
      summary: Record an attestor's word on the latest smoke.
  /v1/workspaces/{workspace}/actions/capability.inherit:
    post:
      operationId: capability.inherit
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
              $ref: "#/components/schemas/InheritCapability"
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
      summary: Give a reworded or narrowed contract the standing of the one before it.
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
  /v1/workspaces/{workspace}/actions/capability.promote:
    post:
      operationId: capability.promote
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
              $ref: "#/components/schemas/PromoteCapability"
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
      summary: Move a pilot to production, on its field results.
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
  /v1/workspaces/{workspace}/actions/capability.resume:
    post:
      operationId: capability.resume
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
              $ref: "#/components/schemas/ResumeCapability"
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
      summary: Put a suspended capability back to work.
  /v1/workspaces/{workspace}/actions/capability.review:
    post:
      operationId: capability.review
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
              $ref: "#/components/schemas/ReviewCapability"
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
      summary: Sign a review of an exact set of cases.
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
  /v1/workspaces/{workspace}/actions/case.judge:
    post:
      operationId: case.judge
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
              $ref: "#/components/schemas/JudgeCase"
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
      summary: Accept or reject a finished write, as a case for one capability.
  /v1/workspaces/{workspace}/actions/command.ask:
    post:
      operationId: command.ask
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
              $ref: "#/components/schemas/AskCommand"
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
      summary: Let a coding assistant's material action run, once.
  /v1/workspaces/{workspace}/actions/commission.create:
    post:
      operationId: commission.create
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
              $ref: "#/components/schemas/CreateCommission"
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
      summary: Let a graph run unattended, within a scope.
  /v1/workspaces/{workspace}/actions/commission.resume:
    post:
      operationId: commission.resume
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
              $ref: "#/components/schemas/ResumeCommission"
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
      summary: Put a suspended commission back to work.
  /v1/workspaces/{workspace}/actions/commission.revoke:
    post:
      operationId: commission.revoke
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
              $ref: "#/components/schemas/RevokeCommission"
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
      summary: End a commission.
  /v1/workspaces/{workspace}/actions/connector.report:
    post:
      operationId: connector.report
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
              $ref: "#/components/schemas/ReportConnector"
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
      summary: Record the tools that an agent has discovered on an MCP server.
  /v1/workspaces/{workspace}/actions/content.erase:
    post:
      operationId: content.erase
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
              $ref: "#/components/schemas/EraseContent"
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
      summary: Erase the users' content of some decisions.
  /v1/workspaces/{workspace}/actions/definition.add:
    post:
      operationId: definition.add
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
              $ref: "#/components/schemas/AddDefinition"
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
      summary: Record a definition, as a draft.
  /v1/workspaces/{workspace}/actions/definition.disable:
    post:
      operationId: definition.disable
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
              $ref: "#/components/schemas/DisableDefinition"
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
      summary: Take a definition from the planner.
  /v1/workspaces/{workspace}/actions/definition.enable:
    post:
      operationId: definition.enable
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
              $ref: "#/components/schemas/EnableDefinition"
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
      summary: Let the planner pick a definition that is ready.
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
      summary: Admit a signed statement, and list it under its subjects.
  /v1/workspaces/{workspace}/actions/evidence.revoke:
    post:
      operationId: evidence.revoke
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
              $ref: "#/components/schemas/RevokeEvidence"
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
      summary: Void a statement, and recall all that rests on it.
  /v1/workspaces/{workspace}/actions/fractal.begin:
    post:
      operationId: fractal.begin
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
              $ref: "#/components/schemas/BeginProcess"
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
      summary: Open a process, in which an assistant may remember.
  /v1/workspaces/{workspace}/actions/fractal.finish:
    post:
      operationId: fractal.finish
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
              $ref: "#/components/schemas/FinishProcess"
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
      summary: Close a process that has its three memories, with a hand-off.
  /v1/workspaces/{workspace}/actions/fractal.remember:
    post:
      operationId: fractal.remember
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
              $ref: "#/components/schemas/Remember"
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
      summary: Add a private memory to a process, perhaps in place of another.
  /v1/workspaces/{workspace}/actions/fractal.share:
    post:
      operationId: fractal.share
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
              $ref: "#/components/schemas/ShareMemory"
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
      summary: Let the workspace recall one of a process's memories.
  /v1/workspaces/{workspace}/actions/graph.certify:
    post:
      operationId: graph.certify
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
              $ref: "#/components/schemas/CertifyGraph"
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
      summary: Sign an independent review of a graph.
  /v1/workspaces/{workspace}/actions/graph.check:
    post:
      operationId: graph.check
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
              $ref: "#/components/schemas/CheckGraph"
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
      summary: Qualify a graph on a dry run.
  /v1/workspaces/{workspace}/actions/graph.publish:
    post:
      operationId: graph.publish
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
              $ref: "#/components/schemas/PublishGraph"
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
      summary: Let a certified graph be commissioned.
  /v1/workspaces/{workspace}/actions/graph.register:
    post:
      operationId: graph.register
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
              $ref: "#/components/schemas/RegisterGraph"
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
      summary: Compile a graph, as a candidate.
  /v1/workspaces/{workspace}/actions/graph.resume:
    post:
      operationId: graph.resume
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
              $ref: "#/components/schemas/ResumeGraph"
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
      summary: Publish a suspended graph again.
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
  /v1/workspaces/{workspace}/actions/knowledge.add:
    post:
      operationId: knowledge.add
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
              $ref: "#/components/schemas/AddSource"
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
      summary: Add a source, or a new revision of one, which erases the last.
  /v1/workspaces/{workspace}/actions/knowledge.amend:
    post:
      operationId: knowledge.amend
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
              $ref: "#/components/schemas/AmendSource"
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
      summary: Correct a source's label or collection.
  /v1/workspaces/{workspace}/actions/knowledge.rank:
    post:
      operationId: knowledge.rank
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
              $ref: "#/components/schemas/RankSource"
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
      summary: Set the standing by which search weighs a source.
  /v1/workspaces/{workspace}/actions/knowledge.remove:
    post:
      operationId: knowledge.remove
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
              $ref: "#/components/schemas/RemoveSource"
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
      summary: Leave a source's tombstone, and erase its content.
  /v1/workspaces/{workspace}/actions/knowledge.tend:
    post:
      operationId: knowledge.tend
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
              $ref: "#/components/schemas/TendIndex"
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
      summary: Ask for a refresh, a rebuild or an audit of the index.
  /v1/workspaces/{workspace}/actions/knowledge.verify:
    post:
      operationId: knowledge.verify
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
              $ref: "#/components/schemas/VerifySource"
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
      summary: Ask whether a source is authoritative for the caller. The verdict is the answer.
  /v1/workspaces/{workspace}/actions/knowledge.vouch:
    post:
      operationId: knowledge.vouch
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
              $ref: "#/components/schemas/VouchSource"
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
      summary: Admit a producer's word on one revision of a source, for one caller.
  /v1/workspaces/{workspace}/actions/lesson.dismiss:
    post:
      operationId: lesson.dismiss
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
              $ref: "#/components/schemas/DismissLesson"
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
      summary: End a lesson, after which its content can be erased.
  /v1/workspaces/{workspace}/actions/lesson.promote:
    post:
      operationId: lesson.promote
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
              $ref: "#/components/schemas/PromoteLesson"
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
      summary: Let a lesson count for its model, and advise local ones.
  /v1/workspaces/{workspace}/actions/memory.correct:
    post:
      operationId: memory.correct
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
              $ref: "#/components/schemas/CorrectMemory"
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
      summary: Replace a note, or put a correction beside what the log says.
  /v1/workspaces/{workspace}/actions/memory.remove:
    post:
      operationId: memory.remove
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
              $ref: "#/components/schemas/RemoveMemory"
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
      summary: Keep a memory from being recalled, and erase what was written in it.
  /v1/workspaces/{workspace}/actions/memory.teach:
    post:
      operationId: memory.teach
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
              $ref: "#/components/schemas/TeachMemory"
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
      summary: Add a note to what has been learnt.
  /v1/workspaces/{workspace}/actions/model.add:
    post:
      operationId: model.add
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
              $ref: "#/components/schemas/AddModel"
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
      summary: Add a model's card, or replace it. That allows its hosts.
  /v1/workspaces/{workspace}/actions/model.bench:
    post:
      operationId: model.bench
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
              $ref: "#/components/schemas/BenchModel"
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
      summary: Record how a model did at one lane's checkable tasks.
  /v1/workspaces/{workspace}/actions/model.budget:
    post:
      operationId: model.budget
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
              $ref: "#/components/schemas/SetBudget"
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
      summary: Bound what the workspace, or one principal, spends on models.
  /v1/workspaces/{workspace}/actions/model.mark:
    post:
      operationId: model.mark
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
              $ref: "#/components/schemas/MarkCall"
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
      summary: Mark an answer helpful or incorrect.
  /v1/workspaces/{workspace}/actions/model.mode:
    post:
      operationId: model.mode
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
              $ref: "#/components/schemas/SetMode"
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
      summary: Choose whether calls may go to the cloud.
  /v1/workspaces/{workspace}/actions/model.pin:
    post:
      operationId: model.pin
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
              $ref: "#/components/schemas/PinModel"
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
      summary: Put a model first in a lane, whenever it may serve.
  /v1/workspaces/{workspace}/actions/model.retire:
    post:
      operationId: model.retire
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
              $ref: "#/components/schemas/RetireModel"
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
      summary: Take a model out of every lane.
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
      summary: Decide an unknown write, on a later read of its targets, or abandon it.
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
  /v1/workspaces/{workspace}/actions/override.open:
    post:
      operationId: override.open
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
              $ref: "#/components/schemas/OpenOverride"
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
      summary: Break the glass. For a time, one admin's approval suffices for the actions that the data lists.
  /v1/workspaces/{workspace}/actions/override.review:
    post:
      operationId: override.review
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
              $ref: "#/components/schemas/ReviewOverride"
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
      summary: Review another person's override, which ends it.
  /v1/workspaces/{workspace}/actions/packet.check:
    post:
      operationId: packet.check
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
              $ref: "#/components/schemas/CheckPacket"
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
      summary: Add the signed result of one check to a packet.
  /v1/workspaces/{workspace}/actions/packet.judge:
    post:
      operationId: packet.judge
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
              $ref: "#/components/schemas/JudgePacket"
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
      summary: Work out a packet's statuses and blockers.
  /v1/workspaces/{workspace}/actions/packet.record:
    post:
      operationId: packet.record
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
              $ref: "#/components/schemas/RecordPacket"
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
      summary: Open a packet under a profile of checks, or move it to another revision.
  /v1/workspaces/{workspace}/actions/packet.verify:
    post:
      operationId: packet.verify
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
              $ref: "#/components/schemas/VerifyPacket"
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
      summary: Add an independent verifier's signature on a packet as it is.
  /v1/workspaces/{workspace}/actions/passkey.add:
    post:
      operationId: passkey.add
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
              $ref: "#/components/schemas/AddPasskey"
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
      summary: Give oneself a passkey, once a key that one already has confirms it.
  /v1/workspaces/{workspace}/actions/passkey.remove:
    post:
      operationId: passkey.remove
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
              $ref: "#/components/schemas/RemovePasskey"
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
      summary: End a passkey, with its logins and pending approvals. Its earlier evidence stands.
  /v1/workspaces/{workspace}/actions/plan.make:
    post:
      operationId: plan.make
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
              $ref: "#/components/schemas/MakePlan"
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
      summary: Record a plan, a revision or a replan, with its confidence.
  /v1/workspaces/{workspace}/actions/policy.activate:
    post:
      operationId: policy.activate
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
              $ref: "#/components/schemas/ActivatePolicy"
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
      summary: Put a bundle in force, and recall all that is granted.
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
  /v1/workspaces/{workspace}/actions/recording.append:
    post:
      operationId: recording.append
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
              $ref: "#/components/schemas/AppendRecording"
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
      summary: Add a segment of observations to a recording.
  /v1/workspaces/{workspace}/actions/recording.cancel:
    post:
      operationId: recording.cancel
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
              $ref: "#/components/schemas/CancelRecording"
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
      summary: End a recording's capture, erase what it has, and free its ticket.
  /v1/workspaces/{workspace}/actions/recording.delete:
    post:
      operationId: recording.delete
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
              $ref: "#/components/schemas/DeleteRecording"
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
      summary: Erase a recording, leave its tombstone, and free its ticket.
  /v1/workspaces/{workspace}/actions/recording.rehearse:
    post:
      operationId: recording.rehearse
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
              $ref: "#/components/schemas/Rehearse"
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
      summary: Grant one run of a recording's candidate, in one sandbox.
  /v1/workspaces/{workspace}/actions/recording.review:
    post:
      operationId: recording.review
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
              $ref: "#/components/schemas/ReviewRecording"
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
      summary: Record a person's verdicts on a recording's steps and gaps.
  /v1/workspaces/{workspace}/actions/recording.shred:
    post:
      operationId: recording.shred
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
              $ref: "#/components/schemas/ShredPictures"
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
      summary: Note a workstation's receipt for the pictures that it deleted.
  /v1/workspaces/{workspace}/actions/recording.start:
    post:
      operationId: recording.start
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
              $ref: "#/components/schemas/StartRecording"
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
      summary: Begin a recording, on a person's consent at that workstation.
  /v1/workspaces/{workspace}/actions/recording.stop:
    post:
      operationId: recording.stop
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
              $ref: "#/components/schemas/StopRecording"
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
      summary: End a recording's capture.
  /v1/workspaces/{workspace}/actions/recovery.replace:
    post:
      operationId: recovery.replace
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
              $ref: "#/components/schemas/ReplaceRecovery"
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
      summary: Replace a recovery key that has leaked, or is lost.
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
  /v1/workspaces/{workspace}/actions/run.prove:
    post:
      operationId: run.prove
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
              $ref: "#/components/schemas/ProveRun"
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
      summary: Take a copy of the chains behind all the operations of a run.
  /v1/workspaces/{workspace}/actions/run.resume:
    post:
      operationId: run.resume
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
              $ref: "#/components/schemas/ResumeRun"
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
      summary: Start a run again, without repeating what finished.
  /v1/workspaces/{workspace}/actions/run.start:
    post:
      operationId: run.start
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
              $ref: "#/components/schemas/StartRun"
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
      summary: Begin a run of a graph, on sealed inputs.
  /v1/workspaces/{workspace}/actions/run.stop:
    post:
      operationId: run.stop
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
              $ref: "#/components/schemas/StopRun"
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
      summary: Stop a run, at once.
  /v1/workspaces/{workspace}/actions/sandbox.attest:
    post:
      operationId: sandbox.attest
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
              $ref: "#/components/schemas/AttestSandbox"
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
      summary: Note an attestor's word that a folder is disposable.
  /v1/workspaces/{workspace}/actions/sandbox.control:
    post:
      operationId: sandbox.control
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
              $ref: "#/components/schemas/ControlSandbox"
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
      summary: Give a workstation a fence for live control in a sandbox, on a person's consent there.
  /v1/workspaces/{workspace}/actions/skill.activate:
    post:
      operationId: skill.activate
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
              $ref: "#/components/schemas/ActivateSkill"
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
      summary: Bind one revision of a skill to exact capabilities, by a reviewed contract.
  /v1/workspaces/{workspace}/actions/skill.add:
    post:
      operationId: skill.add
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
              $ref: "#/components/schemas/AddSkill"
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
      summary: Add a skill as knowledge, or a new revision of one, which erases the last and ends its contract.
  /v1/workspaces/{workspace}/actions/skill.deactivate:
    post:
      operationId: skill.deactivate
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
              $ref: "#/components/schemas/DeactivateSkill"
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
      summary: End a skill's contract.
  /v1/workspaces/{workspace}/actions/skill.remove:
    post:
      operationId: skill.remove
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
              $ref: "#/components/schemas/RemoveSkill"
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
      summary: Leave a skill's tombstone, and erase its text.
  /v1/workspaces/{workspace}/actions/specialist.qualify:
    post:
      operationId: specialist.qualify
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
              $ref: "#/components/schemas/QualifySpecialist"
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
      summary: Record a model's result on a specialist's test set.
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
  /v1/workspaces/{workspace}/actions/watch.assess:
    post:
      operationId: watch.assess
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
              $ref: "#/components/schemas/AssessWatch"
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
      summary: Pick the Foreman's next step, from an assessor's probabilities.
  /v1/workspaces/{workspace}/actions/watch.start:
    post:
      operationId: watch.start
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
              $ref: "#/components/schemas/StartWatch"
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
      summary: Set the Foreman to watch one goal.
  /v1/workspaces/{workspace}/actions/watch.stop:
    post:
      operationId: watch.stop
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
              $ref: "#/components/schemas/StopWatch"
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
      summary: End a watch.
  /v1/workspaces/{workspace}/actions/weave.pin:
    post:
      operationId: weave.pin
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
              $ref: "#/components/schemas/PinTurn"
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
      summary: Keep a turn whole however old it gets, or let it go.
  /v1/workspaces/{workspace}/actions/weave.remove:
    post:
      operationId: weave.remove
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
              $ref: "#/components/schemas/RemoveConversation"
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
      summary: Erase a conversation.
  /v1/workspaces/{workspace}/actions/weave.say:
    post:
      operationId: weave.say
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
              $ref: "#/components/schemas/SayTurn"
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
      summary: Add a turn to a conversation's working memory.
  /v1/workspaces/{workspace}/actions/workspace.close:
    post:
      operationId: workspace.close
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
              $ref: "#/components/schemas/CloseWorkspace"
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
      summary: End the log for good. It can still be read and exported.
  /v1/workspaces/{workspace}/actions/workspace.condemn:
    post:
      operationId: workspace.condemn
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
              $ref: "#/components/schemas/CondemnWorkspace"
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
      summary: Have the plane close another workspace's log, whatever its policy says. Asked in the workspace system.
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
  /v1/workspaces/{workspace}/actions/workspace.recommission:
    post:
      operationId: workspace.recommission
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
              $ref: "#/components/schemas/Recommission"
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
      summary: Give a workspace whose log is closed a new one, which cites it. Asked in the workspace system.
  /v1/workspaces/{workspace}/actions/workspace.recover:
    post:
      operationId: workspace.recover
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
              $ref: "#/components/schemas/Recover"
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
      summary: Invite admins with the recovery key, or have it name its successor.
  /v1/workspaces/{workspace}/actions/workspace.resume:
    post:
      operationId: workspace.resume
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
              $ref: "#/components/schemas/ResumeWorkspace"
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
      summary: Lift the workspace's stop.
  /v1/workspaces/{workspace}/actions/workspace.stop:
    post:
      operationId: workspace.stop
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
              $ref: "#/components/schemas/StopWorkspace"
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
      summary: Stop all work, at once.
  /v1/workspaces/{workspace}/advice:
    get:
      operationId: advice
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
                $ref: "#/components/schemas/AdviceStatus"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: Whether advice is on, and who would advise the caller in each role.
  /v1/workspaces/{workspace}/advice/art:
    post:
      operationId: art-review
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
              $ref: "#/components/schemas/ReviewArt"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Consulted"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: A specialist's remarks on the sheets of a visual review. They decide nothing.
  /v1/workspaces/{workspace}/apps:
    get:
      operationId: apps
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
                $ref: "#/components/schemas/Apps"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: The apps of the bundle in force.
  /v1/workspaces/{workspace}/apps/{app}/access/v1/evaluation:
    post:
      operationId: evaluation
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - in: path
          name: app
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
              $ref: "#/components/schemas/Evaluation"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Answer"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: "AuthZEN: one decision of an app."
  /v1/workspaces/{workspace}/apps/{app}/access/v1/evaluations:
    post:
      operationId: evaluations
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - in: path
          name: app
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
              $ref: "#/components/schemas/Evaluations"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                anyOf:
                  - $ref: "#/components/schemas/Answers"
                  - $ref: "#/components/schemas/Answer"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: "AuthZEN: a batch, each item in an entry of its own."
  /v1/workspaces/{workspace}/apps/{app}/bundle:
    get:
      operationId: bundle
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - in: path
          name: app
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/vnd.openpolicyagent.bundles:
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
      summary: An app's signed bundle for OPA, with ETag and long polling.
  /v1/workspaces/{workspace}/apps/{app}/logs:
    post:
      operationId: logs
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - in: path
          name: app
          required: true
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              items:
                additionalProperties: {}
                type: object
              type: array
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Uploaded"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: Takes OPA's decision logs, which may be gzipped. Each is stored once.
  /v1/workspaces/{workspace}/assessor:
    get:
      operationId: assessor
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
                $ref: "#/components/schemas/Assessor"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: Where the text of the caller's watch would go.
  /v1/workspaces/{workspace}/capabilities/find:
    post:
      operationId: find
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
              $ref: "#/components/schemas/Need"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Finding"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: What meets a need, and what would fill the gap if nothing does. Nothing is logged.
  /v1/workspaces/{workspace}/checkpoint:
    get:
      operationId: checkpoint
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
                $ref: "#/components/schemas/Witnessed"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: The latest checkpoint, once each witness has cosigned it or failed to.
  /v1/workspaces/{workspace}/closed/{log}:
    get:
      operationId: closed
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - in: path
          name: log
          required: true
          schema:
            type: string
        - description: "Unless this log is closed: its audit.export decision that allowed that log to the caller."
          in: query
          name: decision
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
      summary: "A closed log of this workspace, by its number: this one, or an earlier one."
  /v1/workspaces/{workspace}/counts/{field}:
    get:
      operationId: counts
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - in: path
          name: field
          required: true
          schema:
            type: string
        - description: A name, or the start of one followed by *.
          in: query
          name: action
          schema:
            type: string
        - description: Its digest; at least 8 digits.
          in: query
          name: bundle
          schema:
            type: string
        - description: Of a file in a receipt, the request or cited evidence; at least 8 digits.
          in: query
          name: digest
          schema:
            type: string
        - description: An index, included.
          in: query
          name: from
          schema:
            type: string
        - description: "Of an allowed route: cloud if it let the call reach any cloud model, and otherwise local."
          in: query
          name: location
          schema:
            type: string
        - description: ROOT:PATH or a name, of a file of an operation that the decision ended.
          in: query
          name: path
          schema:
            type: string
        - description: Who asked.
          in: query
          name: principal
          schema:
            type: string
        - description: "Of a reported decision: same, differs or unchecked."
          in: query
          name: replay
          schema:
            type: string
        - description: "What another engine decided: allow, deny or other."
          in: query
          name: reported
          schema:
            type: string
        - description: KIND, ID or KIND/ID.
          in: query
          name: resource
          schema:
            type: string
        - description: An RFC 3339 time, included.
          in: query
          name: since
          schema:
            type: string
        - description: In any spelling.
          in: query
          name: ticket
          schema:
            type: string
        - description: An index, not included.
          in: query
          name: to
          schema:
            type: string
        - description: A requirement's id.
          in: query
          name: unmet
          schema:
            type: string
        - description: An RFC 3339 time, not included.
          in: query
          name: until
          schema:
            type: string
        - description: allow, deny or hold.
          in: query
          name: verdict
          schema:
            type: string
        - description: KIND or KIND/ID, of a record that it wrote.
          in: query
          name: wrote
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Counts"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: "Decisions, counted by one of: action, principal, kind, resource, ticket, verdict, unmet, bundle, day, reported, replay, location."
  /v1/workspaces/{workspace}/decisions:
    get:
      operationId: decisions
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - description: A name, or the start of one followed by *.
          in: query
          name: action
          schema:
            type: string
        - description: Its digest; at least 8 digits.
          in: query
          name: bundle
          schema:
            type: string
        - description: The next of the page before.
          in: query
          name: cursor
          schema:
            type: string
        - description: Of a file in a receipt, the request or cited evidence; at least 8 digits.
          in: query
          name: digest
          schema:
            type: string
        - description: An index, included.
          in: query
          name: from
          schema:
            type: string
        - description: At most 1000, which is the default.
          in: query
          name: limit
          schema:
            type: string
        - description: "Of an allowed route: cloud if it let the call reach any cloud model, and otherwise local."
          in: query
          name: location
          schema:
            type: string
        - description: oldest, which is the default, or newest.
          in: query
          name: order
          schema:
            type: string
        - description: ROOT:PATH or a name, of a file of an operation that the decision ended.
          in: query
          name: path
          schema:
            type: string
        - description: Who asked.
          in: query
          name: principal
          schema:
            type: string
        - description: "Of a reported decision: same, differs or unchecked."
          in: query
          name: replay
          schema:
            type: string
        - description: "What another engine decided: allow, deny or other."
          in: query
          name: reported
          schema:
            type: string
        - description: KIND, ID or KIND/ID.
          in: query
          name: resource
          schema:
            type: string
        - description: An RFC 3339 time, included.
          in: query
          name: since
          schema:
            type: string
        - description: In any spelling.
          in: query
          name: ticket
          schema:
            type: string
        - description: An index, not included.
          in: query
          name: to
          schema:
            type: string
        - description: A requirement's id.
          in: query
          name: unmet
          schema:
            type: string
        - description: An RFC 3339 time, not included.
          in: query
          name: until
          schema:
            type: string
        - description: allow, deny or hold.
          in: query
          name: verdict
          schema:
            type: string
        - description: KIND or KIND/ID, of a record that it wrote.
          in: query
          name: wrote
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageMatch"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: The decisions that pass every filter given, in order. The cursor is an index.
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
  /v1/workspaces/{workspace}/definitions/draft:
    post:
      operationId: definition-draft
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
              $ref: "#/components/schemas/DraftDefinition"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Drafted"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: The file of a definition for a goal. Only advice is logged.
  /v1/workspaces/{workspace}/erasures/plan:
    post:
      operationId: erasure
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
              $ref: "#/components/schemas/AskErasure"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ErasurePlan"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: The requests that would erase some content, with every copy. Nothing is logged.
  /v1/workspaces/{workspace}/events:
    get:
      operationId: events
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - description: A name, or the start of one followed by *.
          in: query
          name: action
          schema:
            type: string
        - description: Its digest; at least 8 digits.
          in: query
          name: bundle
          schema:
            type: string
        - description: Of a file in a receipt, the request or cited evidence; at least 8 digits.
          in: query
          name: digest
          schema:
            type: string
        - description: "The first index. Default: the next one."
          in: query
          name: from
          schema:
            type: string
        - description: "Of an allowed route: cloud if it let the call reach any cloud model, and otherwise local."
          in: query
          name: location
          schema:
            type: string
        - description: ROOT:PATH or a name, of a file of an operation that the decision ended.
          in: query
          name: path
          schema:
            type: string
        - description: Who asked.
          in: query
          name: principal
          schema:
            type: string
        - description: "Of a reported decision: same, differs or unchecked."
          in: query
          name: replay
          schema:
            type: string
        - description: "What another engine decided: allow, deny or other."
          in: query
          name: reported
          schema:
            type: string
        - description: KIND, ID or KIND/ID.
          in: query
          name: resource
          schema:
            type: string
        - description: An RFC 3339 time, included.
          in: query
          name: since
          schema:
            type: string
        - description: In any spelling.
          in: query
          name: ticket
          schema:
            type: string
        - description: An index, not included.
          in: query
          name: to
          schema:
            type: string
        - description: A requirement's id.
          in: query
          name: unmet
          schema:
            type: string
        - description: An RFC 3339 time, not included.
          in: query
          name: until
          schema:
            type: string
        - description: allow, deny or hold.
          in: query
          name: verdict
          schema:
            type: string
        - description: KIND or KIND/ID, of a record that it wrote.
          in: query
          name: wrote
          schema:
            type: string
      responses:
        "200":
          content:
            application/x-ndjson:
              schema:
                $ref: "#/components/schemas/Match"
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
  /v1/workspaces/{workspace}/fractal/recall:
    post:
      operationId: fractal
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
              $ref: "#/components/schemas/Recollection"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Recalled"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: A repository's latest hand-off and memories, and whether the caller may add to them.
  /v1/workspaces/{workspace}/handoffs/{operation}/{digest}:
    get:
      operationId: receive
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - in: path
          name: operation
          required: true
          schema:
            type: string
        - in: path
          name: digest
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/octet-stream:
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
      summary: A file that the caller's running step reads.
    put:
      operationId: send
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - in: path
          name: operation
          required: true
          schema:
            type: string
        - in: path
          name: digest
          required: true
          schema:
            type: string
      requestBody:
        content:
          application/octet-stream:
            schema: {}
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Blob"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: A file that the caller's running step sends to a later one.
  /v1/workspaces/{workspace}/impact/{of}:
    get:
      operationId: impact
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - in: path
          name: of
          required: true
          schema:
            type: string
        - description: "Count a principal's evidence from this index. Default: that of its revocation, or 0."
          in: query
          name: from
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Impact"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: What rests, and which operations relied, on a principal, a key or a digest.
  /v1/workspaces/{workspace}/knowledge:
    get:
      operationId: knowledge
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
                $ref: "#/components/schemas/KnowledgeView"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: The collections, the collectors' health, and how ready the indexes are.
  /v1/workspaces/{workspace}/knowledge/ask:
    post:
      operationId: question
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
              $ref: "#/components/schemas/Question"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Advice"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: An answer whose citations exist, or the passages, or a gap.
  /v1/workspaces/{workspace}/knowledge/search:
    post:
      operationId: search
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
              $ref: "#/components/schemas/Search"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Found"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: The best passages. Only a call of a model is logged, and not the query.
  /v1/workspaces/{workspace}/lineage:
    get:
      operationId: lineage
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - description: "Edges from it, from 1 to 4. Default: 2."
          in: query
          name: depth
          schema:
            type: string
        - description: KIND/ID, or a name whose kind is plain.
          in: query
          name: of
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Lineage"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: What the log and the sources link to one thing.
  /v1/workspaces/{workspace}/links:
    post:
      operationId: link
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
              $ref: "#/components/schemas/"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Link"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: A link that signs the caller in to the console, once.
  /v1/workspaces/{workspace}/logins:
    post:
      operationId: login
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
              $ref: "#/components/schemas/AskLogin"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Login"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      summary: A browser's bearer token, for a link.
  /v1/workspaces/{workspace}/logins/end:
    post:
      operationId: logout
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
              $ref: "#/components/schemas/"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: Ends the login that is the bearer token.
  /v1/workspaces/{workspace}/logins/oidc/arrive:
    post:
      operationId: oidc.arrive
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
              $ref: "#/components/schemas/Callback"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Arrival"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      summary: A browser's bearer token, for the code that it came back with; or an offer, or what it lacks.
  /v1/workspaces/{workspace}/logins/oidc/depart:
    post:
      operationId: oidc.depart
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
              $ref: "#/components/schemas/Depart"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Departure"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      summary: Where to send a browser, to sign in at the issuer.
  /v1/workspaces/{workspace}/logins/oidc/join:
    post:
      operationId: oidc.join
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
              $ref: "#/components/schemas/AcceptOffer"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Arrival"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      summary: Takes up an offer to join by a group, with a new passkey.
  /v1/workspaces/{workspace}/logins/oidc/link:
    post:
      operationId: oidc.link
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
              $ref: "#/components/schemas/Callback"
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
      summary: Links the account that a browser came back with to the caller.
  /v1/workspaces/{workspace}/logins/passkey:
    post:
      operationId: login.passkey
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
              $ref: "#/components/schemas/PasskeyLogin"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Login"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      summary: A browser's bearer token, for a passkey's answer to a challenge.
  /v1/workspaces/{workspace}/logins/ways:
    get:
      operationId: ways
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
                $ref: "#/components/schemas/Ways"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      summary: A challenge for a passkey, and whether there is an issuer.
  /v1/workspaces/{workspace}/may/{action}:
    get:
      operationId: may
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - in: path
          name: action
          required: true
          schema:
            type: string
        - description: That of the record which the action is about.
          in: query
          name: id
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Permission"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: Whether Cedar lets the caller ask for an action. Its gate would still decide.
  /v1/workspaces/{workspace}/memories:
    get:
      operationId: memories
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - description: Only those with this scope.
          in: query
          name: about
          schema:
            type: string
        - description: At most 1000, which is the default.
          in: query
          name: limit
          schema:
            type: string
        - description: outcome, approval, rate or note.
          in: query
          name: type
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageMemoryView"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: The latest of what was learnt. next only says that there is more.
  /v1/workspaces/{workspace}/memories/search:
    post:
      operationId: recall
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
              $ref: "#/components/schemas/Search"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Found"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: The best of what was learnt.
  /v1/workspaces/{workspace}/memories/{id}:
    get:
      operationId: memory
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - in: path
          name: id
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/MemoryView"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: One memory, by its id or a unique prefix of it.
  /v1/workspaces/{workspace}/models:
    get:
      operationId: models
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
                $ref: "#/components/schemas/ModelsView"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: Who would serve each lane now and why, the pool, budgets, and this month's usage.
  /v1/workspaces/{workspace}/openai/v1/chat/completions:
    post:
      operationId: chat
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
              $ref: "#/components/schemas/ChatRequest"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Completion"
          description: OK
        default:
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/GatewayFailure"
          description: An error, as OpenAI gives one.
      security:
        - bearer: []
      summary: "OpenAI: a chat completion, whole or as a stream of events. The model is a lane."
  /v1/workspaces/{workspace}/openai/v1/embeddings:
    post:
      operationId: embeddings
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
              $ref: "#/components/schemas/EmbeddingRequest"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Embeddings"
          description: OK
        default:
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/GatewayFailure"
          description: An error, as OpenAI gives one.
      security:
        - bearer: []
      summary: "OpenAI: vectors, from the lane embed."
  /v1/workspaces/{workspace}/openai/v1/models:
    get:
      operationId: lanes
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
                $ref: "#/components/schemas/LaneList"
          description: OK
        default:
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/GatewayFailure"
          description: An error, as OpenAI gives one.
      security:
        - bearer: []
      summary: "OpenAI: the lanes, as models."
  /v1/workspaces/{workspace}/openai/v1/models/{lane}:
    get:
      operationId: lane
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - in: path
          name: lane
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/LaneObject"
          description: OK
        default:
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/GatewayFailure"
          description: An error, as OpenAI gives one.
      security:
        - bearer: []
      summary: "OpenAI: one lane."
  /v1/workspaces/{workspace}/operations/{id}/authority:
    get:
      operationId: authority
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - in: path
          name: id
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Chain"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: The decisions behind an operation, on the plane's word. Nothing is logged.
  /v1/workspaces/{workspace}/past/{at}:
    get:
      operationId: moment
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - in: path
          name: at
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Moment"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: The decision at an index, or the last up to an RFC 3339 time, with the bundle that it left in force.
  /v1/workspaces/{workspace}/past/{at}/records/{kind}:
    get:
      operationId: pastRecords
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - in: path
          name: at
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
      summary: Records of one kind, as that decision left them.
  /v1/workspaces/{workspace}/past/{at}/records/{kind}/{id}:
    get:
      operationId: pastRecord
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - in: path
          name: at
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
      responses:
        "200":
          content:
            application/json:
              schema:
                additionalProperties: {}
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
      summary: One record, as that decision left it.
  /v1/workspaces/{workspace}/past/{at}/who/{action}:
    get:
      operationId: who
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - in: path
          name: at
          required: true
          schema:
            type: string
        - in: path
          name: action
          required: true
          schema:
            type: string
        - description: "KIND/ID, an id or a kind. Default: any record."
          in: query
          name: resource
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Who"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: The principals that Cedar then permitted to ask for an action.
  /v1/workspaces/{workspace}/pictures/{operation}:
    post:
      operationId: pictures
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - in: path
          name: operation
          required: true
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Pictures"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: Small pictures of the files of an operation that the caller is running.
  /v1/workspaces/{workspace}/pictures/{operation}/{digest}:
    get:
      operationId: picture
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - in: path
          name: operation
          required: true
          schema:
            type: string
        - in: path
          name: digest
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            image/*:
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
      summary: A PNG or JPEG that the operation's receipt names.
    put:
      operationId: sheet
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - in: path
          name: operation
          required: true
          schema:
            type: string
        - in: path
          name: digest
          required: true
          schema:
            type: string
      requestBody:
        content:
          application/octet-stream:
            schema: {}
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: "The contact sheet of an operation that the caller is running: a PNG of at most 20 MiB."
  /v1/workspaces/{workspace}/plans/calibration:
    get:
      operationId: calibration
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
                $ref: "#/components/schemas/Calibration"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: The latest plans' confidence, against how their runs ended.
  /v1/workspaces/{workspace}/plans/trial:
    post:
      operationId: plan-trial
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
              $ref: "#/components/schemas/MakePlan"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PlanView"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: What rules alone would plan. Nothing is logged, and no model is asked.
  /v1/workspaces/{workspace}/plans/{id}/outcome:
    get:
      operationId: plan-outcome
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - in: path
          name: id
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/RunOutcome"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: How a plan's run ended, and the World State, for a replan to answer.
  /v1/workspaces/{workspace}/policy:
    get:
      operationId: policy
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - description: "The digest of one that was in force or was asked for. Default: the one in force."
          in: query
          name: bundle
          schema:
            type: string
        - description: none, for a caller that has them and asks only whether it may still read them.
          in: query
          name: files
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
      summary: The files of a bundle.
  /v1/workspaces/{workspace}/policy/actions:
    get:
      operationId: outlines
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - description: Only this one, with its Cedar policies.
          in: query
          name: action
          schema:
            type: string
        - description: "The digest of one that was in force. Default: the one in force."
          in: query
          name: bundle
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageOutline"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: For each action of a bundle, who may ask and what its gate requires.
  /v1/workspaces/{workspace}/policy/draft:
    get:
      operationId: draft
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
                $ref: "#/components/schemas/PolicyDraft"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: The caller's draft, with its latest checks.
  /v1/workspaces/{workspace}/policy/draft/check:
    post:
      operationId: checkDraft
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
              $ref: "#/components/schemas/AskCheck"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DraftCheck"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: Starts to load, test or preview the caller's draft. Nothing is logged.
  /v1/workspaces/{workspace}/policy/draft/discard:
    post:
      operationId: discardDraft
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
              $ref: "#/components/schemas/SeenDraft"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PolicyDraft"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: Removes the caller's draft.
  /v1/workspaces/{workspace}/policy/draft/edit:
    post:
      operationId: editDraft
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
              $ref: "#/components/schemas/EditDraft"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PolicyDraft"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: Saves a file of the caller's draft, which is then kept for 30 days.
  /v1/workspaces/{workspace}/policy/draft/merge:
    post:
      operationId: mergeDraft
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
              $ref: "#/components/schemas/SeenDraft"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PolicyDraft"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: Moves the caller's draft onto the bundle in force, and marks any conflicts.
  /v1/workspaces/{workspace}/policy/eval:
    post:
      operationId: eval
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
              $ref: "#/components/schemas/AskTrial"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Trial"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: What the verdict on a request would be. Nothing is logged.
  /v1/workspaces/{workspace}/policy/preview:
    post:
      operationId: preview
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
              $ref: "#/components/schemas/AskPreview"
        required: true
      responses:
        "200":
          content:
            application/x-ndjson:
              schema:
                $ref: "#/components/schemas/PreviewEvent"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: What a draft would change, after lines of progress. Nothing is logged.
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
  /v1/workspaces/{workspace}/proofs/{index}:
    get:
      operationId: proof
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
            application/gzip:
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
      summary: The chain behind an operation or a run, as the audit.prove or run.prove decision allowed it to the caller.
  /v1/workspaces/{workspace}/prospects:
    get:
      operationId: prospects
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - description: A whole id. It may be given up to 100 times.
          in: query
          name: request
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                additionalProperties:
                  $ref: "#/components/schemas/Prospect"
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
      summary: Whether policy would now take the caller's approval or rejection of open requests, by id.
  /v1/workspaces/{workspace}/providers:
    get:
      operationId: providers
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
                items:
                  $ref: "#/components/schemas/Provider"
                type: array
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: How each provider stands across the active agents.
  /v1/workspaces/{workspace}/readiness/{kind}:
    get:
      operationId: inventory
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
        - description: newest reverses it.
          in: query
          name: order
          schema:
            type: string
        - description: Only ids that start so.
          in: query
          name: prefix
          schema:
            type: string
        - description: true lists only the capabilities in quarantine, which are otherwise left out.
          in: query
          name: quarantined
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
                $ref: "#/components/schemas/PageReadiness"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: How far each capability, graph or commission is from its next state.
  /v1/workspaces/{workspace}/readiness/{kind}/{id}:
    get:
      operationId: readiness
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
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Readiness"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: The same for one, by its id or a unique prefix of it.
  /v1/workspaces/{workspace}/recordings/{id}/state:
    get:
      operationId: recording-state
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - in: path
          name: id
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/RecordingState"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: A recording's record, for the workstation that makes it.
  /v1/workspaces/{workspace}/recordings/{id}/workspace:
    get:
      operationId: task-workspace
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - in: path
          name: id
          required: true
          schema:
            type: string
        - description: true leaves out the steps that can never run.
          in: query
          name: exact
          schema:
            type: string
        - description: At most 1000, which is the default.
          in: query
          name: limit
          schema:
            type: string
        - description: So many steps.
          in: query
          name: skip
          schema:
            type: string
        - description: "One step alone: its number, or the start of its digest."
          in: query
          name: step
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TaskWorkspace"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: What a recording saw, with a page of its steps and its candidate.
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
        - description: Only sources in this one.
          in: query
          name: collection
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
        - description: newest reverses it.
          in: query
          name: order
          schema:
            type: string
        - description: Only ids that start so.
          in: query
          name: prefix
          schema:
            type: string
        - description: Only agents that are online, offline, paused or stopped.
          in: query
          name: presence
          schema:
            type: string
        - description: Only agents that offer this.
          in: query
          name: provider
          schema:
            type: string
        - description: true lists only the capabilities in quarantine, which are otherwise left out.
          in: query
          name: quarantined
          schema:
            type: string
        - description: Only records in this state.
          in: query
          name: state
          schema:
            type: string
        - description: Only principals of these types, with commas between.
          in: query
          name: type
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
      summary: Records of one kind, in order of id. Sources are in order of address, and without those that are removed unless that state is asked for.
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
                  - $ref: "#/components/schemas/PrincipalView"
                  - $ref: "#/components/schemas/RequestView"
                  - $ref: "#/components/schemas/Root"
                  - $ref: "#/components/schemas/Roster"
                  - $ref: "#/components/schemas/Token"
                  - $ref: "#/components/schemas/Workspace"
                  - $ref: "#/components/schemas/Case"
                  - $ref: "#/components/schemas/Casebook"
                  - $ref: "#/components/schemas/Claim"
                  - $ref: "#/components/schemas/CommissionView"
                  - $ref: "#/components/schemas/Field"
                  - $ref: "#/components/schemas/GraphView"
                  - $ref: "#/components/schemas/Procedure"
                  - $ref: "#/components/schemas/RunView"
                  - $ref: "#/components/schemas/Step"
                  - $ref: "#/components/schemas/Retention"
                  - $ref: "#/components/schemas/Statement"
                  - $ref: "#/components/schemas/Subject"
                  - $ref: "#/components/schemas/Policy"
                  - $ref: "#/components/schemas/AppReport"
                  - $ref: "#/components/schemas/Account"
                  - $ref: "#/components/schemas/AcquisitionView"
                  - $ref: "#/components/schemas/Backlog"
                  - $ref: "#/components/schemas/Streak"
                  - $ref: "#/components/schemas/ConnectorView"
                  - $ref: "#/components/schemas/Model"
                  - $ref: "#/components/schemas/Routing"
                  - $ref: "#/components/schemas/ModelCall"
                  - $ref: "#/components/schemas/Budget"
                  - $ref: "#/components/schemas/Usage"
                  - $ref: "#/components/schemas/LessonView"
                  - $ref: "#/components/schemas/Shelf"
                  - $ref: "#/components/schemas/SourceView"
                  - $ref: "#/components/schemas/Voucher"
                  - $ref: "#/components/schemas/Chore"
                  - $ref: "#/components/schemas/Memory"
                  - $ref: "#/components/schemas/ConversationView"
                  - $ref: "#/components/schemas/DefinitionView"
                  - $ref: "#/components/schemas/SkillView"
                  - $ref: "#/components/schemas/PlanView"
                  - $ref: "#/components/schemas/Habit"
                  - $ref: "#/components/schemas/ConsultationView"
                  - $ref: "#/components/schemas/SpecialistView"
                  - $ref: "#/components/schemas/Process"
                  - $ref: "#/components/schemas/Packet"
                  - $ref: "#/components/schemas/Command"
                  - $ref: "#/components/schemas/Watch"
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
  /v1/workspaces/{workspace}/repertoire:
    get:
      operationId: repertoire
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - description: The entries of an earlier reply. Wait up to 30 s for a later one that bears on it.
          in: query
          name: after
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Repertoire"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: The capabilities, graphs and commissions that the caller's assistant is offered.
  /v1/workspaces/{workspace}/roles:
    get:
      operationId: roles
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
                items:
                  $ref: "#/components/schemas/Role"
                type: array
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: The roles of the policy in force.
  /v1/workspaces/{workspace}/runs/trial:
    post:
      operationId: trial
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
              $ref: "#/components/schemas/StartRun"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/RunTrial"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: The inputs and the verdict that starting a run would get. Nothing is logged.
  /v1/workspaces/{workspace}/runs/{id}/progress:
    get:
      operationId: progress
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - in: path
          name: id
          required: true
          schema:
            type: string
        - description: "The first index. Default: the run's own."
          in: query
          name: from
          schema:
            type: string
      responses:
        "200":
          content:
            application/x-ndjson:
              schema:
                $ref: "#/components/schemas/Progress"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: A run's events, one a line, until it stops or ends.
  /v1/workspaces/{workspace}/runs/{id}/summary:
    get:
      operationId: summary
      parameters:
        - in: path
          name: workspace
          required: true
          schema:
            type: string
        - in: path
          name: id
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
        - description: Only this node's steps.
          in: query
          name: node
          schema:
            type: string
        - description: Only steps in this state.
          in: query
          name: state
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/RunSummary"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: A run with one page of its steps, each node's counts, and what is held.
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
  /v1/workspaces/{workspace}/vocabulary:
    get:
      operationId: vocabulary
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
                $ref: "#/components/schemas/Vocabulary"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: The actions, kinds and requirements that the bundle in force knows.
  /v1/workspaces/{workspace}/webhooks/test:
    post:
      operationId: webhook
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
              $ref: "#/components/schemas/TestWebhook"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/WebhookReceipt"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem, which is not a verdict.
      security:
        - bearer: []
      summary: Send a webhook one test message. Nothing is logged.
