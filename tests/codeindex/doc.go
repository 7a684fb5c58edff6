// Package codeindex measures the code index on real projects: its speed, and its callers against
// those of gopls and the SCIP indexers. It holds only benchmarks; run them with `.ci/bench CodeIndex`.
package codeindex
