// Who may ask for what. Whether the request is then allowed is up to its gate.
//
// A Principal has name, type, state and person, and is in its Roles and Groups.
// A Record has kind, id and owner: the principal that asked for it, holds it or signed it.

@says("a principal that is retired or revoked can do nothing")
forbid (principal, action, resource)
when { ["retired", "revoked"].contains(principal.state) };

permit (
    principal == Principal::"plane",
    action in [
        Action::"workspace.init", Action::"workspace.create", Action::"capability.add", Action::"capability.smoke",
        Action::"request.close", Action::"operation.expire", Action::"capability.recheck", Action::"graph.recheck",
        Action::"commission.recheck", Action::"commission.expire", Action::"procedure.observe", Action::"run.start",
        Action::"run.advance", Action::"run.read", Action::"run.end", Action::"operation.submit",
        Action::"operation.cancel"
    ],
    resource
);

permit (
    principal in Role::"admin",
    action in [
        Action::"workspace.create", Action::"invitation.create", Action::"invitation.withdraw",
        Action::"principal.update", Action::"principal.retire", Action::"key.revoke",
        Action::"token.create", Action::"token.revoke", Action::"evidence.revoke", Action::"passkey.remove"
    ],
    resource
);

permit (
    principal,
    action in [
        Action::"capability.add", Action::"capability.smoke", Action::"capability.qualify",
        Action::"capability.pilot", Action::"capability.promote", Action::"capability.inherit",
        Action::"capability.resume", Action::"graph.register", Action::"graph.check", Action::"graph.publish",
        Action::"graph.resume", Action::"commission.create", Action::"commission.resume",
        Action::"commission.revoke", Action::"run.start", Action::"run.resume", Action::"operation.submit",
        Action::"operation.cancel", Action::"operation.settle", Action::"workspace.resume", Action::"agent.resume",
        Action::"case.judge"
    ],
    resource
)
when { principal in [Role::"admin", Role::"operator"] };

permit (principal, action in [Action::"operation.submit", Action::"run.start"], resource)
when { principal in [Role::"assistant", Role::"service"] };

permit (
    principal,
    action in [
        Action::"request.approve", Action::"request.reject", Action::"case.judge", Action::"capability.review",
        Action::"graph.certify"
    ],
    resource
)
when { principal in [Role::"admin", Role::"reviewer"] };

// An acquisition grants nothing. Its gate bounds how many each may have open.
permit (principal, action == Action::"acquisition.open", resource)
when { principal in [Role::"admin", Role::"operator", Role::"reviewer", Role::"assistant", Role::"service"] };

permit (principal, action == Action::"acquisition.dismiss", resource)
when { principal in [Role::"admin", Role::"operator"] || (principal.type == "person" && resource.owner == principal.name) };

permit (principal == Principal::"plane", action == Action::"acquisition.close", resource);

permit (principal in Role::"admin", action == Action::"override.open", resource);

permit (principal, action == Action::"override.review", resource)
when { principal in [Role::"admin", Role::"reviewer"] };

// The console is for people.
permit (principal, action == Action::"login", resource)
when { principal.type == "person" };

// Fabric hears of someone's groups only when they come through the issuer.
@says("roles that come from groups need a sign-in through your organisation, and the passkey is for signing")
forbid (principal, action == Action::"login", resource)
when { context.mapped && context.by != "account" };

// Any person can stop anything.
permit (principal, action in [Action::"workspace.stop", Action::"agent.stop", Action::"run.stop"], resource)
when { principal.type == "person" };

permit (principal in Role::"attestor", action in [Action::"capability.smoke", Action::"capability.attest"], resource);

permit (principal, action == Action::"evidence.add", resource)
when { principal in [Role::"admin", Role::"operator", Role::"reviewer", Role::"attestor", Role::"service"] };

permit (principal, action in [Action::"audit.export", Action::"audit.prove", Action::"run.prove"], resource)
when { principal in [Role::"admin", Role::"auditor"] };

permit (principal in Role::"admin", action == Action::"policy.activate", resource);

// The plane asks only for what has passed its retention.
permit (principal, action == Action::"content.erase", resource)
when { principal in Role::"admin" || principal == Principal::"plane" };

// This sends a webhook a test message.
permit (principal in Role::"admin", action == Action::"notify", resource);

// This previews and evaluates a draft, on anyone's requests.
permit (principal, action == Action::"try", resource)
when { principal in [Role::"admin", Role::"auditor"] };

permit (
    principal in Role::"agent",
    action in [
        Action::"poll", Action::"agent.report", Action::"connector.report", Action::"operation.start",
        Action::"operation.finish"
    ],
    resource
);

permit (principal, action == Action::"principal.join", resource)
when { principal.name like "invitation:*" };

// The plane asks on the issuer's word.
permit (
    principal == Principal::"plane",
    action in [Action::"account.link", Action::"account.join", Action::"account.refresh"],
    resource
);

permit (principal, action in [Action::"account.link", Action::"account.unlink"], resource)
when { principal.type == "person" && resource.owner == principal.name };

permit (principal in Role::"admin", action == Action::"account.unlink", resource);

// The way back in when admins' keys are lost.
permit (principal == Principal::"recovery", action == Action::"workspace.recover", resource);

@says("the recovery key is for workspace.recover alone")
forbid (principal == Principal::"recovery", action, resource)
unless { action == Action::"workspace.recover" || (action == Action::"read" && resource.kind == "workspace") };

permit (
    principal in Role::"admin",
    action in [
        Action::"recovery.replace", Action::"workspace.close", Action::"workspace.condemn",
        Action::"workspace.recommission"
    ],
    resource
);

// On the order of system.
permit (principal == Principal::"plane", action == Action::"workspace.close", resource);

// To read an app is to pull its bundle.
permit (principal, action in [Action::"app.decide", Action::"app.report", Action::"read"], resource)
when { resource.kind == "app" && principal in [Role::"admin", Role::"service"] };

permit (
    principal in Role::"admin",
    action in [
        Action::"model.add", Action::"model.retire", Action::"model.mode", Action::"model.pin",
        Action::"model.budget", Action::"model.bench"
    ],
    resource
);

permit (principal, action == Action::"model.route", resource)
when { principal in [Role::"admin", Role::"operator", Role::"reviewer", Role::"assistant", Role::"service"] };

// The plane sets the mode that it is started with.
permit (principal == Principal::"plane", action in [Action::"model.mode", Action::"model.settle", Action::"lesson.keep"], resource);

permit (principal, action in [Action::"model.mark", Action::"lesson.promote", Action::"lesson.dismiss"], resource)
when { principal in [Role::"admin", Role::"reviewer"] };

permit (principal, action in [Action::"model.mark", Action::"lesson.dismiss"], resource)
when { principal.type == "person" && resource.owner == principal.name };

@says("a lesson holds someone's prompt, and is read by them and by those who judge it")
forbid (principal, action == Action::"read", resource)
when { resource.kind == "lesson" }
unless { resource.owner == principal.name || principal in [Role::"admin", Role::"reviewer"] };

// The knowledge base is the team's. A service changes only what it added, and an assistant only reads.
permit (principal, action in [Action::"knowledge.add", Action::"knowledge.amend", Action::"knowledge.remove"], resource)
when {
    principal in [Role::"admin", Role::"operator", Role::"reviewer"] ||
    (principal in Role::"service" && (resource.owner == "" || resource.owner == principal.name))
};

permit (principal, action == Action::"knowledge.rank", resource)
when { principal in [Role::"admin", Role::"reviewer"] };

permit (principal, action == Action::"knowledge.tend", resource)
when { principal in [Role::"admin", Role::"operator", Role::"reviewer", Role::"service"] };

// Its gate holds the caller to knowledge.producers in the data.
permit (principal, action == Action::"knowledge.vouch", resource)
when { principal.type == "person" || principal in Role::"attestor" };

permit (principal, action in [Action::"knowledge.verify", Action::"memory.teach"], resource)
when { principal in [Role::"admin", Role::"operator", Role::"reviewer", Role::"assistant", Role::"service"] };

permit (principal, action in [Action::"memory.correct", Action::"memory.remove"], resource)
when {
    principal in [Role::"admin", Role::"operator", Role::"reviewer"] ||
    (principal.state == "active" && resource.owner == principal.name)
};

permit (principal, action in [Action::"weave.say", Action::"weave.pin", Action::"weave.remove"], resource)
when {
    principal in [Role::"admin", Role::"operator", Role::"reviewer", Role::"assistant", Role::"service"] &&
    (resource.owner == "" || resource.owner == principal.name)
};

permit (principal in Role::"admin", action == Action::"weave.remove", resource);

// The plane embeds passages, and summarises conversations.
permit (principal == Principal::"plane", action in [Action::"knowledge.collect", Action::"weave.fold", Action::"model.route"], resource);

permit (principal, action == Action::"read", resource)
when { principal in [Role::"assistant", Role::"service", Role::"attestor"] && resource.kind == "source" };

permit (principal, action == Action::"read", resource)
when { principal in [Role::"assistant", Role::"service"] && resource.kind == "memory" };

// The kind "private" is the text of a private memory.
@says("a conversation and a private memory are read by their owner alone")
forbid (principal, action == Action::"read", resource)
when { ["conversation", "private"].contains(resource.kind) }
unless { resource.owner == principal.name };

permit (principal, action in [Action::"definition.add", Action::"definition.enable", Action::"definition.disable"], resource)
when { principal in [Role::"admin", Role::"operator"] };

// A skill is its owner's, who is whoever first added it.
permit (
    principal,
    action in [Action::"skill.add", Action::"skill.activate", Action::"skill.deactivate", Action::"skill.remove"],
    resource
)
when {
    principal in Role::"admin" ||
    (principal in [Role::"operator", Role::"reviewer"] && (resource.owner == "" || resource.owner == principal.name))
};

permit (principal, action in [Action::"plan.make", Action::"advice.ask"], resource)
when { principal in [Role::"admin", Role::"operator", Role::"reviewer", Role::"assistant", Role::"service"] };

permit (principal == Principal::"plane", action == Action::"advice.end", resource);

// Any person can switch advice off.
permit (principal, action == Action::"advice.disable", resource)
when { principal.type == "person" };

permit (principal in Role::"admin", action in [Action::"advice.enable", Action::"specialist.qualify"], resource);

permit (principal, action == Action::"read", resource)
when { principal in [Role::"assistant", Role::"service"] && ["definition", "skill", "specialist"].contains(resource.kind) };

// Only the workstation that is to be recorded can ask for it, and its gate wants a person's consent there.
permit (
    principal in Role::"agent",
    action in [
        Action::"recording.start", Action::"recording.append", Action::"recording.stop", Action::"recording.cancel",
        Action::"recording.shred", Action::"sandbox.control"
    ],
    resource
);

permit (principal, action == Action::"recording.stop", resource)
when { principal.type == "person" };

permit (principal == Principal::"plane", action in [Action::"recording.stop", Action::"analysis.end"], resource);

permit (principal, action in [Action::"recording.cancel", Action::"recording.delete"], resource)
when { principal in Role::"admin" || (principal.type == "person" && resource.owner == principal.name) };

permit (principal, action in [Action::"recording.review", Action::"analysis.start", Action::"analysis.cancel"], resource)
when { principal in [Role::"admin", Role::"reviewer"] || (principal.type == "person" && resource.owner == principal.name) };

permit (principal, action == Action::"recording.rehearse", resource)
when { principal in [Role::"admin", Role::"operator"] };

permit (principal in Role::"attestor", action in [Action::"adapter.attest", Action::"sandbox.attest"], resource);

// The kind "observation" is a recording's content.
@says("what a recording saw is read by whoever consented to it, and by those who review it")
forbid (principal, action == Action::"read", resource)
when { resource.kind == "observation" }
unless { resource.owner == principal.name || principal in [Role::"admin", Role::"reviewer"] };

// A coding assistant asks for itself. It reports no check, and verifies nothing.
permit (
    principal in Role::"assistant",
    action in [
        Action::"fractal.begin", Action::"fractal.remember", Action::"fractal.finish", Action::"fractal.share",
        Action::"packet.record", Action::"command.ask", Action::"watch.start", Action::"watch.assess"
    ],
    resource
);

permit (principal, action == Action::"watch.stop", resource)
when { principal.type == "person" || (principal in Role::"assistant" && resource.owner == principal.name) };

// Its gate holds the caller to the profile's signers.
permit (principal, action == Action::"packet.check", resource)
when { principal in [Role::"attestor", Role::"service"] };

permit (principal, action == Action::"packet.verify", resource)
when { principal in [Role::"admin", Role::"reviewer"] };

permit (principal, action == Action::"packet.judge", resource)
when {
    principal.type == "person" || principal in [Role::"attestor", Role::"service"] ||
    (principal in Role::"assistant" && resource.owner == principal.name)
};

permit (principal, action == Action::"read", resource)
when { principal in [Role::"attestor", Role::"service"] && resource.kind == "packet" };

// The kind "shown" is the command or the memory that a request shows.
@says("what a request shows is read by its requester, and by those who approve")
forbid (principal, action == Action::"read", resource)
when { resource.kind == "shown" }
unless { resource.owner == principal.name || principal in [Role::"admin", Role::"reviewer"] };

// What is one's own.
permit (
    principal,
    action in [
        Action::"key.rotate", Action::"key.revoke", Action::"request.reject", Action::"operation.cancel",
        Action::"agent.stop", Action::"run.stop"
    ],
    resource
)
when { principal.state == "active" && resource.owner == principal.name };

// A new passkey or account is held for its own person's approval, whatever their roles.
permit (principal, action in [Action::"passkey.add", Action::"passkey.remove", Action::"request.approve"], resource)
when { principal.type == "person" && resource.owner == principal.name };

permit (principal, action == Action::"run.resume", resource)
when { principal in [Role::"assistant", Role::"service"] && resource.owner == principal.name };

permit (principal, action == Action::"evidence.revoke", resource)
when { principal.type == "person" && resource.owner == principal.name };

// Reads. Besides the kinds of record there is "decision".
permit (principal, action == Action::"read", resource)
when { resource.owner == principal.name };

permit (principal, action == Action::"read", resource)
when { principal in [Role::"admin", Role::"auditor", Role::"operator", Role::"reviewer"] };

permit (principal, action == Action::"read", resource)
when { principal.state == "active" && ["workspace", "capability", "graph"].contains(resource.kind) };

permit (principal in Role::"attestor", action == Action::"read", resource)
when { ["agent", "evidence", "key", "principal"].contains(resource.kind) };

// To write a path, an assistant must know the roots.
permit (principal in Role::"assistant", action == Action::"read", resource)
when { resource.kind == "agent" };
