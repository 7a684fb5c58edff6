package tools

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

// MaxRecalled is the most memories that an [api.Recollection] may ask for.
const MaxRecalled = 50

func (s *server) addFractal() {
	known := optional("From fractal_begin. Default: the one that this server last began or rehydrated.")
	add(s, &mcp.Tool{
		Name: "fractal_status", Annotations: reads(), InputSchema: object(schema{"acknowledgment": known, "repository": repository()}),
		Description: "Say whether memory can be reached and written, and where your process stands. It opens nothing, and gives no memory's text.",
	}, onPlane(s, s.standing))
	add(s, &mcp.Tool{
		Name: "fractal_begin", Annotations: adds(), InputSchema: object(schema{"repository": repository()}),
		Description: "Open a new process, for work that you will hand off. It gives the acknowledgment to cite, and the latest hand-off. After compaction, use fractal_rehydrate.",
	}, onPlane(s, s.begin))
	add(s, &mcp.Tool{
		Name: "fractal_rehydrate", Annotations: reads(), InputSchema: object(schema{"acknowledgment": known, "repository": repository()}),
		Description: "Take up the same process after compaction or a restart. It gives its acknowledgment, its chain, its memories and what comes next.",
	}, onPlane(s, s.rehydrate))
	add(s, &mcp.Tool{
		Name: "fractal_recall", Annotations: reads(),
		Description: "Read this repository's latest hand-off and memories, which are advice. It opens nothing; without an open process its authority is read_only_recall.",
		InputSchema: object(schema{
			"query": optional("Words to look for. Default: the latest memories."), "limit": count("How many memories. Default: 8.", MaxRecalled),
			"acknowledgment": known, "repository": repository(),
		}),
	}, onPlane(s, s.recall))
	add(s, &mcp.Tool{
		Name: "fractal_remember", Annotations: adds(),
		Description: "Add a private memory to an open process. Closing takes a retrieval, an evaluation and a decision, in that order. Secrets and transcripts are refused.",
		InputSchema: object(schema{
			"acknowledgment": text("From fractal_begin."),
			"role": choice("retrieval: what you found. evaluation: what you made of it. decision: what you decided. note: anything else.",
				api.FractalRetrieval, api.FractalEvaluation, api.FractalDecision, api.FractalNote),
			"text":     text("A short summary in your own words."),
			"cites":    list("The acknowledgment, and for an evaluation or a decision the ids of the stages before it, as the last answer's next has them.", text("")),
			"replaces": optional("The id of a memory that this corrects. The stages after a corrected one must be written again."),
		}, "acknowledgment", "role", "text", "cites"),
	}, onPlane(s, remember))
	add(s, &mcp.Tool{
		Name: "fractal_finish", Annotations: adds(),
		Description: "Close a process, once, with its hand-off. Without its retrieval, evaluation and decision the answer is " + api.UnmetClosure + ".",
		InputSchema: object(schema{"acknowledgment": text("From fractal_begin."), "handoff": text(handOffShape)}, "acknowledgment", "handoff"),
	}, onPlane(s, finish))
}

type processCall struct {
	scope
	Acknowledgment string `json:"acknowledgment"`
}

type recallCall struct {
	processCall
	Query string `json:"query"`
	Limit int    `json:"limit"`
}

// recollect reads what the plane has, as the process that is named or, failing that, the server's own.
func (s *server) recollect(ctx context.Context, p plane, in recallCall) (repository string, r record.Recalled, _ error) {
	at, err := s.checkout(ctx, in.scope)
	if err != nil {
		return "", r, err
	}
	latest, _ := s.processes.Load(at.Repository)
	own, _ := latest.(string)
	err = p.Recall(ctx, api.Recollection{Repository: at.Repository, Process: cmp.Or(in.Acknowledgment, own), Query: in.Query, K: in.Limit}, &r)
	if err == nil && r.Process != nil {
		err = p.prune(ctx, r.Process)
	}
	return at.Repository, r, err
}

// prune ends an open process's chain before a memory that has been erased or replaced since, as the gates do.
func (p plane) prune(ctx context.Context, process *record.Process) error {
	for i := 0; i < len(process.Chain) && process.State != record.Finished; i++ {
		var m record.Memory
		if err := p.Get(ctx, record.KindMemory, process.Chain[i], &m); err != nil {
			return err
		}
		if m.State != record.Active {
			process.Chain = process.Chain[:i]
		}
	}
	return nil
}

type whereabouts struct {
	Identity string `json:"identity"`
	Plane    string `json:"plane"`
	standing
}

func (s *server) standing(ctx context.Context, p plane, in processCall) (whereabouts, error) {
	repository, r, err := s.recollect(ctx, p, recallCall{processCall: in, Limit: 1})
	return whereabouts{p.identity, p.Server, standingOf(repository, r)}, err
}

func (s *server) begin(ctx context.Context, p plane, in scope) (recollection, error) {
	at, err := s.checkout(ctx, in)
	if err != nil {
		return recollection{}, err
	}
	d, err := p.Ask(ctx, api.BeginProcess{Checkout: at})
	if err != nil {
		return recollection{}, err
	}
	s.processes.Store(at.Repository, d.ID)
	var r record.Recalled
	if err := p.Recall(ctx, api.Recollection{Repository: at.Repository, Process: d.ID, K: 1}, &r); err != nil {
		// It is not wrapped: this call is not one to make again.
		return recollection{}, fmt.Errorf("process %s has begun, but the hand-off could not be read (%s); call fractal_rehydrate", d.ID, err.Error())
	}
	r.Memories = nil
	return recollectionOf(at.Repository, r), nil
}

func (s *server) rehydrate(ctx context.Context, p plane, in processCall) (recollection, error) {
	repository, r, err := s.recollect(ctx, p, recallCall{processCall: in, Limit: 1})
	switch {
	case err != nil:
		return recollection{}, err
	case r.Process == nil && in.Acknowledgment == "":
		return recollection{}, errors.New("this server has begun no process; pass the acknowledgment of yours, or call fractal_begin for a new one")
	case r.Process == nil:
		return recollection{}, fmt.Errorf("%s has no process %q in %s; check the acknowledgment, or call fractal_begin for a new one", p.identity, in.Acknowledgment, repository)
	}
	s.processes.Store(repository, r.Process.ID)
	r.Memories = nil
	return recollectionOf(repository, r), nil
}

func (s *server) recall(ctx context.Context, p plane, in recallCall) (recollection, error) {
	repository, r, err := s.recollect(ctx, p, in)
	answer := recollectionOf(repository, r)
	answer.Empty = r.HandOff == nil && len(r.Memories)+len(r.Own) == 0
	return answer, err
}

type rememberCall struct {
	Acknowledgment string   `json:"acknowledgment"`
	Role           string   `json:"role"`
	Text           string   `json:"text"`
	Cites          []string `json:"cites"`
	Replaces       string   `json:"replaces"`
}

// written is a memory that the plane has admitted, in the decision of that index.
type written struct {
	Memory   string   `json:"memory"`
	Decision int64    `json:"decision"`
	Process  *process `json:"process,omitzero"`
	Next     *step    `json:"next,omitzero"`
}

func remember(ctx context.Context, p plane, in rememberCall) (written, error) {
	return write(ctx, p, in.Acknowledgment, api.Remember{
		Process: in.Acknowledgment, Role: in.Role, Cites: in.Cites, Replaces: in.Replaces, Screened: api.Screened{Text: in.Text},
	})
}

type finishCall struct {
	Acknowledgment string `json:"acknowledgment"`
	HandOff        string `json:"handoff"`
}

func finish(ctx context.Context, p plane, in finishCall) (written, error) {
	w, err := write(ctx, p, in.Acknowledgment, api.FinishProcess{Process: in.Acknowledgment, Screened: api.Screened{Text: in.HandOff}})
	if err != nil && w.Decision == 0 { // no gate saw a chain
		err = fmt.Errorf("%s: %w", api.UnmetClosure, err)
	}
	return w, err
}

// write asks for a memory and, whatever the verdict, says what the process needs next.
func write(ctx context.Context, p plane, acknowledgment string, action api.Action) (written, error) {
	d, refused := p.Ask(ctx, action)
	if d.Verdict == "" {
		return written{}, refused
	}
	w := written{Memory: d.ID, Decision: d.Index}
	var now record.Process
	if p.Get(ctx, record.KindProcess, acknowledgment, &now) != nil || p.prune(ctx, &now) != nil {
		w.Next = &step{Tool: "fractal_rehydrate", Acknowledgment: acknowledgment}
		return w, refused // the decision stands, and is what matters
	}
	w.Process, w.Next = processOf(&now), nextOf(&now)
	if refused != nil && w.Next != nil {
		next, _ := api.Marshal(w.Next) // it is only texts
		refused = fmt.Errorf("%w\nNothing was written. The process needs next: %s", refused, next)
	}
	return w, refused
}
