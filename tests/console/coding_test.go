package console

import (
	"testing"

	"github.com/fabric-intelligence/fabric/api"
)

func TestApprovingACodingAssistant(t *testing.T) {
	t.Parallel()
	p := Empty(t)
	var invited struct {
		Invitation string `json:"invitation"`
	}
	p.Fabric("invite", "coder", "--role", "assistant", "--json").Exits(0).JSON(&invited)
	p.Fabric("join", p.Server.URL, invited.Invitation).Exits(0)
	checkout := api.Checkout{Repository: "shop", State: api.DigestOf(nil)}
	remove := api.AskCommand{Harness: "claude", Classes: []string{api.ClassDelete}, Forced: true, Command: api.DigestOf(nil), Checkout: checkout, Text: "rm -r " + Markup}
	p.Ask("coder", api.Hold, remove)
	process := p.Ask("coder", api.Allow, api.BeginProcess{Checkout: checkout}).ID
	note := p.Ask("coder", api.Allow, api.Remember{Process: process, Role: api.FractalNote, Cites: []string{process}, Screened: api.Screened{Text: "Carts close once."}}).ID
	p.Ask("coder", api.Hold, api.ShareMemory{Memory: note})

	b := p.Signer(t, "admin2")
	b.Go("inbox")
	b.Sees("delete in shop", "about repository/shop")
	b.Click("Let an assistant run a command")
	b.Sees("delete, hard to undo", remove.Text)
	look(t, b, "inbox-command")
	b.Click("Approve")
	b.Sees("policy granted it")
	p.Ask("coder", api.Allow, remove)

	b.Go("inbox")
	b.Click("Share a memory")
	b.Sees("Carts close once.")
	b.Click("Approve")
	b.Sees("policy granted it")
	b.Go("knowledge/memories/" + note)
	b.Sees("Carts close once.", "In its process")
	b.Lacks("Correct")
	b.Click("repository/shop")
	b.Sees("Carts close once.")
}
