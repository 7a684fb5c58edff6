// Package worker is the agent: it enrols a workstation, polls the plane, proves to itself
// that each operation was allowed, runs it, and answers with a signed receipt.
//
// It trusts the plane's keys as pinned at enrolment, and nothing that the plane says
// beyond what they sign. It evaluates no policy. The workstation's own configuration
// bounds what any operation can touch.
//
// A write runs at most once. Where the process dies decides what the plane hears:
//
//	before StepStarted   nothing ran: when the plane asks, the fence is voided
//	before StepSealed    a write may have happened: unknown, and its temporary files go
//	after StepSealed     the saved receipt is sent again, under the same key
//
// A read leaves no trace before its receipt, and may be offered again.
package worker
