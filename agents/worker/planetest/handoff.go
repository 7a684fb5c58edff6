package planetest

import (
	"io"
	"net/http"
	"strconv"

	"github.com/fabric-intelligence/fabric/api"
)

// Handoff is the name under which a [State] counts and fails the transfers of files.
const Handoff = "handoff"

func (s *StandIn) handoff(w http.ResponseWriter, r *http.Request) {
	sent, err := io.ReadAll(r.Body)
	if err != nil {
		return
	}
	refuse := func(status int, detail string) {
		w.WriteHeader(status)
		answer(w, api.Problem{Detail: detail})
	}
	digest := api.Digest(r.PathValue("digest"))
	s.Change(func(state *State) {
		_, running := s.running[api.Lease{Operation: r.PathValue("operation"), Fence: 1}]
		held, ok := state.Handoffs[digest]
		switch fault := state.arrive(Handoff); {
		case fault == Unavailable:
			refuse(http.StatusServiceUnavailable, "the stand-in is busy")
		case fault == Deny || !running:
			refuse(http.StatusForbidden, "the stand-in does not consent")
		case fault == LoseReply:
			w.Header().Set("Content-Length", strconv.Itoa(len(held)+1))
			_, _ = w.Write(held[:len(held)/2]) // the agent may have gone
		case r.Method == http.MethodPut && api.DigestOf(sent) != digest:
			refuse(http.StatusUnprocessableEntity, "the bytes have another digest")
		case r.Method == http.MethodPut:
			state.Handoffs[digest] = sent
			answer(w, struct{}{})
		case !ok:
			refuse(http.StatusNotFound, "the stand-in has no such file")
		default:
			_, _ = w.Write(held) // likewise
		}
	})
}
