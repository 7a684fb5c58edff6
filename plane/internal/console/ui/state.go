package ui

import (
	"context"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

// A Tone is how something stands. Each has a shape as well as a colour.
type Tone string

// The tones.
const (
	Plain   Tone = "plain"
	Good    Tone = "good"
	Busy    Tone = "busy"
	Waiting Tone = "waiting"
	Warning Tone = "warning"
	Bad     Tone = "bad"
)

var tones = func() map[string]Tone {
	tones := map[string]Tone{}
	for tone, states := range map[Tone]string{
		Good:    "allow active granted production published accepted reachable succeeded same online healthy cosigned passed met ok loaded ready helpful promoted authoritative executable answered",
		Busy:    "approved running pilot qualified certified",
		Waiting: "hold held queued open proposed waiting",
		Warning: "unknown suspended unreachable stopped offline paused silent unchecked failing busy context_overflow degraded unusable discarded",
		Bad: "deny denied rejected revoked lost failed abandoned differs unhealthy refused forked " +
			"missing down no_key remote timeout malformed schema cut memory_pressure unavailable forwarded incorrect",
	} {
		for state := range strings.FieldsSeq(states) {
			tones[state] = tone
		}
	}
	return tones
}()

// ToneOf returns the tone of a record's state, or of a verdict.
func ToneOf[S ~string](state S) Tone {
	if tone, ok := tones[string(state)]; ok {
		return tone
	}
	return Plain
}

// homes has, for each kind of record with a page of its own, the segments before its id.
var homes = map[string]string{
	record.KindRequest: "inbox", record.KindCapability: "capabilities", record.KindOperation: "operations",
	record.KindGraph: "graphs", record.KindCommission: "commissions", record.KindRun: "runs", record.KindPolicy: "policies",
	record.KindAgent: "agents", record.KindPrincipal: "people", record.KindEvidence: "evidence", record.KindAcquisition: "acquisitions",
	record.KindModel: "models/pool", record.KindCall: "models/calls", record.KindLesson: "models/lessons",
	record.KindSource: "knowledge/sources", record.KindMemory: "knowledge/memories",
	record.KindPlan: "plans", record.KindDefinition: "definitions", record.KindSkill: "skills", record.KindSpecialist: "gateway/specialists",
	record.KindRecording: "recordings",
}

// shared has, for each kind of record that is shown with its fellows, the page of them all.
var shared = map[string]string{
	record.KindRouting: "models", record.KindBudget: "models/spend", record.KindShelf: "models/lessons", record.KindChore: "knowledge/index",
	record.KindAdvice: "gateway",
}

// PathOf returns the page of a record or, if its kind has none, that of the decisions about it.
func PathOf(ctx context.Context, key api.Key) string {
	if key.Kind == record.KindVoucher { // its id starts with its source's
		key.Kind = record.KindSource
		key.ID, _, _ = strings.Cut(key.ID, "/")
	}
	if home, ok := homes[key.Kind]; ok {
		return Path(ctx, append(strings.Split(home, "/"), key.ID)...)
	}
	if page, ok := shared[key.Kind]; ok {
		return Path(ctx, strings.Split(page, "/")...)
	}
	return Query(Path(ctx, "audit"), "resource", key.String())
}

// short spells an id for a list: a digest by its start.
func short(id string) string {
	if digest, err := api.ParseDigest(id); err == nil {
		return digest.Short()
	}
	return id
}
