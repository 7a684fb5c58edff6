# METADATA
# description: An export holds every request, so each one is in the log.
package fabric.audit.export

requires["person"] := {"says": "a person takes the copy", "next": "ask as an auditor"}

met contains "person" if input.principal.type == "person"
