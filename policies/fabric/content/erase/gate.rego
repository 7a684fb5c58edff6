# METADATA
# description: |
#   Erasing users' content, which cannot be undone, and after which the decisions that cite it no longer
#   replay. People need a reason and a second admin; the plane needs a term in the data's retention.
package fabric.content.erase

import data.lib.approval
import data.lib.clock
import data.lib.record

# The decisions that would no longer replay, by action and verdict. A verifier holds the erasure to them.
covers := input.observed.covers

# regal ignore:rule-name-repeats-package
erases := {"blobs": input.request.blobs, "covers": covers}

requires["content"] := {
	"says": "the blobs are all that those decisions still hold, and they hold something",
	"next": "ask again: fabric content erase INDEX",
}

met contains "content" if {
	input.observed.current == true
	is_string(input.request.blobs[0])
	is_object(covers[0])
}

requires["erasable"] := {
	"says": "the policy lets such content be erased",
	"next": "see erasable in the policy's actions.yaml and data.yaml",
}

met contains "erasable" if {
	input.observed.kept == []
	is_array(input.records.admissions)
	every admission in input.records.admissions {
		admission.id in input.request.blobs
		disposable(admission)
	}
}

disposable(admission) if admission.type in data.erasable

disposable(admission) if admission.state == "erased"

disposable(admission) if record.absent(admission, admission.id)

detail["erasable"] := sprintf("%s must stay replayable", [concat(", ", input.observed.kept)]) if input.observed.kept[0]

requires["reason"] := {"says": "a person gives a reason", "next": "add --reason, without repeating the content"}

met contains "reason" if input.principal.type == "plane"

met contains "reason" if {
	regex.match(`\S`, object.get(input.request, "reason", ""))
	record.lacks(input.request, {"sweep"})
}

requires["approval"] := {"says": "a second admin approves", "next": "fabric approve {id}", "waits_for": "admin"}

subjects[name] := sprintf("%d, from decision %d to %d", [cover.count, cover.first, cover.last]) if {
	some cover in covers
	name := concat(" ", [cover.action, cover.verdict])
}

met contains "approval" if input.principal.type == "plane"

met contains "approval" if approval.given(1, ["admin"], subjects)

detail["approval"] := approval.progress(1, ["admin"], subjects)

requires["term"] := {
	"says": "the plane erases only decisions that have passed their term",
	"next": "see retention in the policy's data.yaml",
}

met contains "term" if record.differ(input.principal.type, "plane")

met contains "term" if {
	is_object(covers[0])
	every cover in covers {
		clock.after(input.now, cover.latest, term(cover.action))
	}
}

term(action) := age if {
	age := data.retention[action]
} else := data.retention[split(action, ".")[0]]

# Evidence counts for nothing from now on, even if it is sent again, and a run cannot be started again.
changes["admissions"] := [tombstone(admission) | some admission in input.records.admissions]

changes["runs"] := [{"erased": true} | some _ in input.records.runs]

changes["retention"] := object.filter(input.request.sweep, {"next", "kept"}) if {
	input.records.retention.id == input.request.sweep.action
}

tombstone(admission) := {"state": "erased"} if {
	record.exists(admission)
} else := {"state": "erased", "type": "", "signer": "", "key": "", "admitted": input.now}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
