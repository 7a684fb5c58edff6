package httpapi

import "github.com/fabric-intelligence/fabric/plane/internal/audit"

var proofRoute = route{
	id: "proof", path: "/proofs/{index}", summary: "The chain behind an operation, as the audit.prove decision allowed it to the caller.",
	contentType: "application/gzip", serve: (*server).proof,
}

func (s *server) proof(c *call) (any, error) {
	index, err := number("the index", c.param("index"), 0)
	if err != nil {
		return nil, err
	}
	file, err := audit.Prove(c.Context(), c.Workspace.Workspace, c.Index, c.Witnesses, c.caller.Principal, index)
	if err != nil {
		return nil, c.noDecision(index, err)
	}
	c.out.Header().Set("Content-Type", "application/gzip")
	_, err = c.out.Write(file)
	s.abortOn(c, err)
	return nil, nil
}
