# Generated: do not edit it.
package lib.check

as_shipped(action, name) := value if {
	value := rule(action, name) with data.advice as setting("advice")
		with data.approvers as setting("approvers")
		with data.coding as setting("coding")
		with data.console as setting("console")
		with data.erasable as setting("erasable")
		with data.families as setting("families")
		with data.founder as setting("founder")
		with data.freezes as setting("freezes")
		with data.inspectors as setting("inspectors")
		with data.knowledge as setting("knowledge")
		with data.limits as setting("limits")
		with data.models as setting("models")
		with data.notify as setting("notify")
		with data.offers as setting("offers")
		with data.override as setting("override")
		with data.planning as setting("planning")
		with data.profiles as setting("profiles")
		with data.provenance as setting("provenance")
		with data.recording as setting("recording")
		with data.retention as setting("retention")
		with data.roles as setting("roles")
		with data.service as setting("service")
		with data.sources as setting("sources")
		with data.witnesses as setting("witnesses")
}
