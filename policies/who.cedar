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
        Action::"workspace.init", Action::"workspace.create", Action::"capability.add",
        Action::"request.close", Action::"operation.expire"
    ],
    resource
);

permit (
    principal in Role::"admin",
    action in [
        Action::"workspace.create", Action::"invitation.create", Action::"invitation.withdraw",
        Action::"principal.update", Action::"principal.retire", Action::"key.revoke",
        Action::"token.create", Action::"token.revoke"
    ],
    resource
);

permit (
    principal,
    action in [
        Action::"capability.add", Action::"capability.smoke", Action::"capability.qualify", Action::"capability.pilot",
        Action::"operation.submit", Action::"operation.cancel", Action::"operation.settle"
    ],
    resource
)
when { principal in [Role::"admin", Role::"operator"] };

permit (principal, action == Action::"operation.submit", resource)
when { principal in [Role::"assistant", Role::"service"] };

permit (principal, action in [Action::"request.approve", Action::"request.reject"], resource)
when { principal in [Role::"admin", Role::"reviewer"] };

permit (principal, action == Action::"evidence.add", resource)
when { principal in [Role::"admin", Role::"operator", Role::"reviewer", Role::"attestor", Role::"service"] };

permit (principal, action == Action::"audit.export", resource)
when { principal in [Role::"admin", Role::"auditor"] };

permit (
    principal in Role::"agent",
    action in [Action::"poll", Action::"agent.report", Action::"operation.start", Action::"operation.finish"],
    resource
);

permit (principal, action == Action::"principal.join", resource)
when { principal.name like "invitation:*" };

// What is one's own.
permit (
    principal,
    action in [Action::"key.rotate", Action::"key.revoke", Action::"request.reject", Action::"operation.cancel"],
    resource
)
when { principal.state == "active" && resource.owner == principal.name };

// Reads. Besides the kinds of record there are "decision" and "policy".
permit (principal, action == Action::"read", resource)
when { resource.owner == principal.name };

permit (principal, action == Action::"read", resource)
when { principal in [Role::"admin", Role::"auditor", Role::"operator", Role::"reviewer"] };

permit (principal, action == Action::"read", resource)
when { principal.state == "active" && ["workspace", "capability"].contains(resource.kind) };
