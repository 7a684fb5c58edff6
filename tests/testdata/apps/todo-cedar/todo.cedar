// The rules of AuthZEN's todo scenario.

permit (principal, action in [Action::"can_read_user", Action::"can_read_todos"], resource);

permit (principal, action == Action::"can_create_todo", resource)
when { principal in [role::"admin", role::"editor"] };

permit (principal in role::"evil_genius", action == Action::"can_update_todo", resource);

permit (principal in role::"admin", action == Action::"can_delete_todo", resource);

permit (principal in role::"editor", action in [Action::"can_update_todo", Action::"can_delete_todo"], resource)
when { resource has ownerID && resource.ownerID == principal.email };
