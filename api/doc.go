// Package api holds Fabric's wire types, its limits and the Go client.
//
// Every write is an [Action], posted to a workspace and answered with a
// [Decision]. Each decision is one [Entry] in the workspace's Merkle log, and
// state is the fold of the entries' writes. The types of those records, and of
// signed statements, are in package record.
//
// Struct tags beyond "json" describe and constrain a field in openapi.yaml and
// in the gates' input schemas. The plane enforces them.
package api
