// Package engine loads policy bundles and decides requests under them.
//
// It is pure: it has no network, database or clock, and knows no action. All that
// a decision rests on is in its [Question], which the plane gathers and the
// offline verifier rebuilds from the log, and both get the same entry.
//
// A bundle is a folder:
//
//	actions.yaml                  the catalogue
//	**/*.cedar                    who may ask
//	**/*.rego                     gates, in package fabric.NOUN.VERB, and what they import
//	**/data.yaml, data.json       data, at the path of its folder
//	schemas/NOUN/VERB/input.json  the gate's input
//	schemas/data/schema.json      optional: what the data must look like
//	apps/NAME/**                  an [App]: policy for other software, apart from all of the above
//
// A gate defines:
//
//	requires[id]  {"says", "next", "waits_for"}; constant, and evaluated at load
//	met           the set of ids that the input shows to be met
//	detail[id]    optional: what is wrong
//	subjects      optional: names and values that an approval must cover
//	output        optional: any JSON
//	changes       optional: by slot, the fields that the plane should propose to set
//
// The verdict is allow if Cedar permits and every requirement is met, hold if each
// unmet one waits for a role, and otherwise deny. Any error denies.
package engine

// Version names the evaluator. Change it with the libraries, the allowed built-ins
// or the way in which an input is built, since any of those could change a verdict.
const Version = "1/opa1.22.4/cedar1.9.3"
