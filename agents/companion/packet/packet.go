// Package packet opens and moves an assistant's packets, and has the plane judge them. It computes no status.
package packet

import (
	"context"
	"fmt"
	"net/http"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

// A Plane decides actions and has records. An action that it does not allow is an error.
type Plane interface {
	Ask(ctx context.Context, action api.Action) (api.Decision, error)
	Get(ctx context.Context, kind, id string, v any) error
}

// A Report is what the plane makes of a packet at a checkout.
type Report struct {
	Packet   string       `json:"packet"`
	Profile  string       `json:"profile"`
	Checkout api.Checkout `json:"checkout"`
	api.PacketStatus
	// Next says who can do what about each blocker.
	Next []string `json:"next"`
}

// Open makes a packet for a checkout.
func Open(ctx context.Context, plane Plane, profile string, at api.Checkout) (Report, error) {
	d, err := plane.Ask(ctx, api.RecordPacket{Profile: profile, Checkout: at})
	if err != nil {
		return Report{}, err
	}
	r, err := judge(ctx, plane, d.ID, profile, at)
	if err != nil {
		err = fmt.Errorf("packet %s is open, but its status is unknown: %w", d.ID, err)
	}
	return r, err
}

// Move takes a packet to a checkout, at which the checks of any other are stale.
func Move(ctx context.Context, plane Plane, id string, at api.Checkout) (Report, error) {
	p, err := find(ctx, plane, id, at)
	if err == nil {
		_, err = plane.Ask(ctx, api.RecordPacket{Packet: p.ID, Profile: p.Profile, Checkout: at})
	}
	if err != nil {
		return Report{}, err
	}
	return judge(ctx, plane, p.ID, p.Profile, at)
}

// Look judges a packet against a checkout, and leaves it where it is.
func Look(ctx context.Context, plane Plane, id string, at api.Checkout) (Report, error) {
	p, err := find(ctx, plane, id, at)
	if err != nil {
		return Report{}, err
	}
	return judge(ctx, plane, p.ID, p.Profile, at)
}

func find(ctx context.Context, plane Plane, id string, at api.Checkout) (p record.Packet, err error) {
	err = plane.Get(ctx, record.KindPacket, id, &p)
	if status := api.StatusOf(err); status == http.StatusNotFound || status == http.StatusForbidden {
		err = fmt.Errorf("this assistant has no packet %q that it may read; give the id that opening it gave, or open another", id)
	} else if err == nil && p.Checkout.Repository != at.Repository {
		err = fmt.Errorf("packet %s is about the repository %s, and this is %s; name that one", p.ID, p.Checkout.Repository, at.Repository)
	}
	return p, err
}

func judge(ctx context.Context, plane Plane, id, profile string, at api.Checkout) (Report, error) {
	d, err := plane.Ask(ctx, api.JudgePacket{Packet: id, Checkout: &at})
	if err != nil {
		return Report{}, err
	}
	r := Report{Packet: id, Profile: profile, Checkout: at}
	if err := api.Unmarshal(d.Output, &r.PacketStatus); err != nil {
		return Report{}, fmt.Errorf("decision %d has no packet's status: %w", d.Index, err)
	}
	for _, b := range r.Blockers {
		r.Next = append(r.Next, remedy(id, b))
	}
	r.Next = slices.Compact(r.Next)
	return r, nil
}

func remedy(id string, b api.Blocker) string {
	switch b.Check {
	case "revision":
		return "The checkout has changed: move the packet to it, and have its checks run again."
	case "profile":
		return "Policy no longer has this profile: open another packet."
	case "verification":
		return fmt.Sprintf("An independent admin or reviewer runs `fabric packet verify %s`.", id)
	default:
		return fmt.Sprintf("An attestor runs `fabric-attestor check %s %s -- COMMAND`.", id, b.Check)
	}
}
