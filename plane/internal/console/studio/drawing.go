package studio

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/plane/internal/console/ui/dag"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

// maxNotes is how many of a node's conditions its box has room for.
const maxNotes = 3

// Drawing shows a graph's nodes, with their conditions, items, rollbacks and agents. Set it directly in a card.
func Drawing(g *api.Graph) templ.Component {
	nodes := make([]dag.Node, len(g.Nodes))
	for i, node := range g.Nodes {
		nodes[i] = box(node, "")
	}
	return dag.Draw("The nodes of "+g.ID(), nodes, arrows(g))
}

// box describes a node. In a run, agent is that of its first step.
func box(node api.Node, agent string) dag.Node {
	n := dag.Node{ID: node.Name, Title: node.Name, Round: node.Kind != api.NodeCall}
	switch node.Kind {
	case api.NodeCall:
		n.Subtitle = capabilities(node.Steps)
	case api.NodeApproval:
		n.Icon, n.Subtitle, n.Notes = "person", "asks for approval", []string{node.Asks}
	case api.NodeWait:
		n.Icon, n.Subtitle = "waiting", "waits "+node.Wait.Duration().String()
	case api.NodeCheck:
		n.Subtitle = "checks"
		for _, c := range node.Checks[:min(len(node.Checks), maxNotes)] {
			n.Notes = append(n.Notes, operand(c.Left)+" "+c.Operator+" "+operand(c.Right))
		}
	case api.NodeJoin:
		if n.Subtitle = "joins its branches"; node.Notice != "" {
			n.Subtitle, n.Notes = "tells the webhooks", []string{node.Notice}
		}
	}
	if node.Any {
		n.Notes = append(n.Notes, "goes on if any branch ran")
	}
	if len(node.Each) > 0 {
		n.Notes = append(n.Notes, "for each of "+strings.Join(node.Each, "."))
	}
	for i, c := range node.When {
		if i == maxNotes-1 && len(node.When) > maxNotes {
			n.Notes = append(n.Notes, fmt.Sprintf("and %d more conditions", len(node.When)-i))
			break
		}
		n.Notes = append(n.Notes, "when "+operand(c.Left)+" "+c.Operator+" "+operand(c.Right))
	}
	if len(node.Rollback) > 0 {
		n.Notes = append(n.Notes, "rollback: "+capabilities(node.Rollback))
	}
	if node.Final {
		n.Notes = append(n.Notes, "the final review")
	}
	if node.Boundary {
		n.Notes = append(n.Notes, "a rollback boundary")
	}
	if node.Hold {
		n.Notes = append(n.Notes, "always held for approval")
	}
	if node.Kind == api.NodeCall {
		n.Notes = append(n.Notes, "on "+cmp.Or(agent, node.Agent, "the agent with its roots"))
	}
	return n
}

// operand leaves the braces off a lone reference. Text has its quotes, so it cannot pass for one.
func operand(e api.Expr) string { return cmp.Or(strings.Join(e.Ref, "."), user.Expression(e)) }

func capabilities(steps []api.Step) string {
	names := make([]string, len(steps))
	for i, step := range steps {
		names[i] = step.Capability
	}
	return strings.Join(names, ", ")
}

// arrows leaves out a need that another implies. A node that needs only one of its branches keeps them all, dashed.
func arrows(g *api.Graph) (edges []dag.Edge) {
	implied := map[string]map[string]bool{} // by node, those that ran if it did
	for _, node := range g.Nodes {
		votes := map[string]int{}
		for _, need := range node.Needs {
			for name := range implied[need] {
				votes[name]++
			}
			if node.Any || !slices.ContainsFunc(node.Needs, func(other string) bool { return other != need && implied[other][need] }) {
				edges = append(edges, dag.Edge{From: need, To: node.Name, Dashed: node.Any})
			}
		}
		implied[node.Name] = map[string]bool{node.Name: true}
		for name, n := range votes {
			if !node.Any || n == len(node.Needs) {
				implied[node.Name][name] = true
			}
		}
	}
	return edges
}
