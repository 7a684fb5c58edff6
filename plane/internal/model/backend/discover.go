package backend

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

const (
	// draftScore is the least that every lane of the default policy takes. No server knows a model's real one.
	draftScore = 0.6
	// draftContext is taken where a server says none. Ollama allocates all that a card gives, so none is drafted above maxDraftContext.
	draftContext, maxDraftContext = 8192, 32768
)

// embeds tells an embedding model by its name, where its server does not say.
var embeds = regexp.MustCompile(`(?i)embed|minilm|\bbge\b|\be5\b|\bgte\b`)

// Discover drafts a card for each model of a server.
func Discover(ctx context.Context, u *url.URL, key string) (cards []api.ModelCard, err error) {
	t := Target{Card: api.ModelCard{API: api.Ollama, Location: locate(ctx, u.Hostname())}, URL: strings.TrimSuffix(u.String(), "/v1"), Key: key}
	draft := func(name string, context int64, lanes ...string) *api.ModelCard {
		card := t.Card
		card.Name, card.URL, card.Context, card.Capabilities = name, t.URL, cmp.Or(context, draftContext), map[string]float64{}
		for _, lane := range lanes {
			card.Capabilities[lane] = draftScore
		}
		cards = append(cards, card)
		return &cards[len(cards)-1]
	}
	if strings.HasSuffix(u.Hostname(), "anthropic.com") {
		t.Card.API = api.Anthropic
		service := anthropic.NewModelService(option.WithBaseURL(t.URL), option.WithHeader(anthropicKey, key), option.WithHTTPClient(t.client()))
		pages := service.ListAutoPaging(ctx, anthropic.ModelListParams{})
		for pages.Next() {
			draft(pages.Current().ID, pages.Current().MaxInputTokens, lanesOf("", []string{"vision"})...)
		}
		if pages.Err() != nil {
			return nil, anthropicFailure(pages.Err())
		}
		return cards, nil
	}
	// llama.cpp has some of Ollama's routes too, but not this one.
	var version struct {
		Version string `json:"version"`
	}
	var tags ollamaList
	_ = t.fetch(ctx, "/api/version", nil, &version) // any other server fails it
	tagsErr := t.fetch(ctx, "/api/tags", nil, &tags)
	var list struct {
		openAIList
		// TypeSafe lists its models at the same route, under another name.
		Models []struct {
			Name     string `json:"name"`
			Released string `json:"release_date"`
		} `json:"models"`
	}
	if tagsErr != nil || tags.Models == nil || version.Version == "" {
		other := Target{Card: api.ModelCard{API: api.OpenAI, Location: t.Card.Location}, URL: t.URL + "/v1", Key: key}
		if err = other.fetch(ctx, "/models", nil, &list); err == nil && list.Data != nil {
			t, tags.Models = other, nil
		} else if err == nil && len(list.Models) > 0 && list.Models[0].Released != "" {
			t.Card = api.ModelCard{API: api.TypeSafe, Location: api.Cloud}
			for _, m := range list.Models {
				draft(m.Name, 0, api.LaneAssess)
			}
			return cards, nil
		} else if tags.Models == nil {
			return nil, fmt.Errorf("it answers neither as Ollama nor as an OpenAI-compatible server: %w", cmp.Or(err, error(errMalformed)))
		}
	}
	for _, m := range list.Data {
		draft(m.ID, cmp.Or(m.Context, m.Meta.Context), lanesOf(m.ID, nil)...)
	}
	for _, m := range tags.Models {
		one := t
		one.Card.Name = m.Name
		s := one.Look(ctx)
		if card := draft(strings.TrimSuffix(m.Name, ":latest"), min(s.Context, maxDraftContext), lanesOf(m.Name, s.Abilities)...); s.Ready == record.NodeRemote {
			card.Location = api.Cloud
		}
	}
	return cards, nil
}

func lanesOf(name string, abilities []string) []string {
	if slices.Contains(abilities, "embedding") || abilities == nil && embeds.MatchString(name) {
		return []string{api.LaneEmbed}
	}
	return slices.DeleteFunc(slices.Clone(api.Lanes), func(lane string) bool {
		return lane == api.LaneEmbed || lane == api.LaneVision && !slices.Contains(abilities, "vision")
	})
}

// locate takes a host for local only if all its addresses are private.
func locate(ctx context.Context, host string) string {
	addresses, err := net.DefaultResolver.LookupIP(ctx, "ip", host)
	if err != nil || slices.ContainsFunc(addresses, func(ip net.IP) bool { return !ip.IsLoopback() && !ip.IsPrivate() }) {
		return api.Cloud
	}
	return api.Local
}
