package planetest

import (
	"errors"
	"io"
	"net/http"
	"path"
	"slices"
	"strings"

	"golang.org/x/mod/sumdb/tlog"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/seal"
)

func answer(w http.ResponseWriter, v any) {
	_, _ = w.Write(must(api.Marshal(v))) // the agent may have gone
}

func (s *StandIn) authenticated(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		token, err := seal.ParseToken(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "))
		s.mu.Lock()
		ok := err == nil && s.state.Unauthorised == 0 && token.Check(s.signer.Trust().Origin, s.key) == nil && token.Expires > s.now()
		if s.state.Unauthorised > 0 {
			s.state.Unauthorised--
		}
		s.mu.Unlock()
		if !ok {
			w.WriteHeader(http.StatusUnauthorized)
			answer(w, api.Problem{Detail: "the key is not active"})
			return
		}
		next(w, r)
	}
}

func (s *StandIn) invitation(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	answer(w, s.invited[r.PathValue("id")])
}

func (s *StandIn) agent(w http.ResponseWriter, _ *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	answer(w, record.Agent{Digest: api.DigestOf(nil), Report: api.DigestOf(nil), Stop: s.state.Stop})
}

// arrive counts a request, and returns what is to go wrong with it.
func (s *State) arrive(name string) Fault {
	if s.Requests[name]++; s.Fault == nil {
		return None
	}
	return s.Fault(name)
}

// action decides a request once for each idempotency key.
func (s *StandIn) action(apply func(body []byte) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		if err != nil {
			return
		}
		name, key := path.Base(r.URL.Path), r.Header.Get("Idempotency-Key")
		s.Change(func(state *State) {
			fault := state.arrive(name)
			if fault == Unavailable {
				w.WriteHeader(http.StatusServiceUnavailable)
				return
			}
			if _, ok := s.decided[key]; !ok {
				d := api.Decision{Index: s.append(api.Entry{Action: name}), Action: name, Verdict: api.Deny}
				switch fault {
				case Deny:
					d.Unmet = []api.Line{{ID: "consent", Says: "the stand-in consents", Next: "ask it again"}}
				case Late:
					d.Unmet = []api.Line{{ID: "lease"}}
				case Timeout:
					d.Failure = api.FailTimeout
				default:
					if d.Verdict, err = api.Allow, apply(body); err != nil {
						s.t.Errorf("%s: %v", name, err)
					}
				}
				s.decided[key] = d
			}
			if fault == LoseReply {
				// Once an answer has begun, the client's transport does not send the request again by itself.
				w.Header().Set("Content-Length", "1")
				return
			}
			answer(w, s.decided[key])
			if fault == Timeout { // a failure is not remembered
				delete(s.decided, key)
			}
		})
	}
}

func (s *StandIn) join(body []byte) error {
	var join api.Join
	err := api.Unmarshal(body, &join)
	if err == nil {
		s.key, err = seal.ParsePublicKey(join.Key)
	}
	return err
}

func (s *StandIn) open(sealed api.Sealed, p record.Predicate) ([]seal.Subject, error) {
	statement, err := seal.Open(sealed.Evidence.Data, s.key)
	if err == nil {
		err = statement.Decode(p)
	}
	if err == nil && p.Origin() != s.signer.Trust().Origin {
		err = errors.New("it is for another workspace")
	}
	return statement.Subject, err
}

func (s *StandIn) report(body []byte) error {
	var request api.ReportHealth
	if err := api.Unmarshal(body, &request); err != nil {
		return err
	}
	var report record.Report
	_, err := s.open(request.Sealed, &report)
	s.state.Health = &report.Health
	return err
}

// stop cancels nothing, so that a test sees what the agent does by itself.
func (s *StandIn) stop(body []byte) error {
	var request api.StopAgent
	err := api.Unmarshal(body, &request)
	s.state.Stop, s.state.Stops = &record.Stop{By: Agent, At: s.now(), Request: api.DigestOf(nil)}, append(s.state.Stops, request)
	return err
}

func (s *StandIn) finish(body []byte) (err error) {
	var request api.Finish
	if err := api.Unmarshal(body, &request); err != nil {
		return err
	}
	var r Receipt
	if r.Subjects, err = s.open(request.Sealed, &r.Receipt); err != nil {
		return err
	}
	if r.Outputs != "" {
		var outputs record.Outputs
		if api.DigestOf(request.Outputs.Data) != r.Outputs || api.Unmarshal(request.Outputs.Data, &outputs) != nil || outputs.Salt == "" {
			return errors.New("the outputs are not the receipt's, or have no salt")
		}
		r.Results = outputs.Calls
	}
	s.state.Receipts = append(s.state.Receipts, r)
	delete(s.running, r.Lease)
	return nil
}

func (s *StandIn) poll(w http.ResponseWriter, r *http.Request) {
	var poll api.Poll
	if body, err := io.ReadAll(r.Body); err != nil || api.Unmarshal(body, &poll) != nil {
		return
	}
	s.Change(func(state *State) { state.Polls = append(state.Polls, poll) })
	var reply api.PollReply
	s.wait(r.Context().Done(), func(state *State) bool {
		reply = api.PollReply{Report: state.Health == nil || must(state.Health.Digest()) != poll.Health}
		for l, cancelled := range s.running {
			if !slices.Contains(poll.Holding, l) {
				reply.Ask = append(reply.Ask, l)
			} else if cancelled && !slices.Contains(poll.Stopping, l) {
				reply.Stop = append(reply.Stop, l)
			}
		}
		if len(s.queue) > 0 && !poll.Busy && !reply.Report && state.Stop == nil && r.Context().Err() == nil {
			reply.Offer, s.queue = s.offer(s.queue[0], poll), s.queue[1:]
		}
		size, stored := int64(len(s.leaves)), hashes(s.leaves)
		reply.Checkpoint = string(must(s.signer.Checkpoint(tlog.Tree{N: size, Hash: must(tlog.TreeHash(size, stored))})))
		if 0 < poll.Size && poll.Size < size {
			reply.Consistency = must(tlog.ProveTree(size, poll.Size, stored))
		}
		return poll.Now || reply.Report || reply.Offer != nil || len(reply.Ask)+len(reply.Stop) > 0
	})
	s.Change(func(*State) {}) // another poll may now have a lease to ask about
	answer(w, reply)
}
