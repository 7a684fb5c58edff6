// Package crash kills the real programs, and holds them to this: no decision that a
// caller heard is lost, no write runs twice, and the log verifies afterwards.
//
// Every kill is a SIGKILL at a chosen point. The agent is held at a step of its protocol
// by its own hook, and the plane at an exchange by a proxy, so no kill is left to timing.
package crash
