package api

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// The lanes that are more than a name to the plane.
const (
	LaneVision = "vision" // its models see images
	LaneEmbed  = "embed"  // its models give vectors, and no text
)

// Lanes are what a request names in place of a model.
var Lanes = []string{"fast", "reason", "code", "review", LaneVision, "plan", LaneAssess, LaneEmbed}

// Where a model runs. With Hybrid, these are also the modes.
const (
	Local  = "local"
	Hybrid = "hybrid"
	Cloud  = "cloud"
)

// Modes lists the modes.
var Modes = []string{Local, Hybrid, Cloud}

// The protocols of back ends.
const (
	Ollama    = "ollama"
	OpenAI    = "openai"
	Anthropic = "anthropic"
	TypeSafe  = "typesafe"
)

// Limits of a card, which keep a settlement's few models within one entry.
const (
	MaxModelNodes = 16
	maxModelURL   = 200
	maxContext    = 100_000_000
)

// ModelCards is a file of cards.
type ModelCards struct {
	Models []ModelCard `json:"models"`
}

// A ModelCard says where a model is served, and what it is good for.
type ModelCard struct {
	Name         string             `json:"name"`
	API          string             `json:"api" enum:"ollama,openai,anthropic,typesafe"`
	URL          string             `json:"url,omitzero"`
	Nodes        []ModelNode        `json:"nodes,omitempty" doc:"In place of url."`
	Location     string             `json:"location" enum:"local,cloud"`
	Context      int64              `json:"context" doc:"In tokens."`
	Capabilities map[string]float64 `json:"capabilities" doc:"From 0 to 1, by lane."`

	Upstream string  `json:"upstream,omitzero" doc:"Its name at the server, if that is another."`
	KeyEnv   string  `json:"key_env,omitzero" doc:"The plane's variable that holds its key."`
	KeyFile  string  `json:"key_file,omitzero" doc:"The file that does, in the workspace's folder of keys on the plane."`
	Price    *Price  `json:"price,omitzero"`
	MemoryGB float64 `json:"memory_gb,omitzero" doc:"What it takes once loaded."`
	Timeout  Seconds `json:"timeout,omitzero" doc:"In place of its lane's."`
}

// A ModelNode is one server of a model.
type ModelNode struct {
	URL      string  `json:"url"`
	MemoryGB float64 `json:"memory_gb,omitzero" doc:"What all its loaded models may take."`
	Weight   float64 `json:"weight,omitzero" doc:"Its share of the calls. Default: 1."`
	Parallel int     `json:"parallel,omitzero" doc:"The calls in flight at which it is backed up. Default: 4."`
}

// A Price is for a million tokens, in the currency of the workspace's budgets.
type Price struct {
	Input  float64 `json:"input"`
	Output float64 `json:"output"`
}

// Pool returns the card's nodes, however it gives them.
func (c ModelCard) Pool() []ModelNode {
	if c.URL != "" {
		return []ModelNode{{URL: c.URL}}
	}
	return c.Nodes
}

// Served returns the model's name at its server.
func (c ModelCard) Served() string { return cmp.Or(c.Upstream, c.Name) }

var (
	modelName = regexp.MustCompile(`^[\w/][\w./:@+-]{0,127}$`)
	// Any other variable may be a secret of the plane's own.
	keyVariable = regexp.MustCompile(`^[A-Z][A-Z0-9_]{0,55}_API_KEY$`)
	keyFile     = regexp.MustCompile(`^\w[\w.-]{0,30}$`)
)

// CheckModelName refuses what no model can be called.
func CheckModelName(name string) error {
	if name == "" {
		return errors.New("the model's name is missing")
	}
	if !modelName.MatchString(name) {
		return fmt.Errorf("%.80q is not a model's name: use up to 128 letters, digits and any of _ . / : @ + -", name)
	}
	return nil
}

// CheckLane refuses what is not one of [Lanes].
func CheckLane(lane string) error {
	if !slices.Contains(Lanes, lane) {
		return Invalidf("there is no lane %.40q; the lanes are %s", lane, strings.Join(Lanes, ", "))
	}
	return nil
}

// Check refuses a card that is malformed. No error quotes what may be a key.
func (c ModelCard) Check() error {
	err := cmp.Or(
		CheckModelName(c.Name), CheckModelName(c.Served()),
		oneOf("api", cmp.Or(c.API, "nothing"), Ollama, OpenAI, Anthropic, TypeSafe), c.checkCapabilities(),
	)
	switch {
	case err != nil:
		return err
	case c.Location != Local && c.Location != Cloud:
		return errors.New("location must be local, for a machine of your own, or cloud")
	case c.API == TypeSafe && c.Location != Cloud:
		return errors.New("the typesafe api is a service in the cloud; write location: cloud")
	case c.Context < 1 || c.Context > maxContext:
		return errors.New("context must be how many tokens the model takes, as 32768")
	case (c.URL == "") == (len(c.Nodes) == 0) || len(c.Nodes) > MaxModelNodes:
		return fmt.Errorf("give either a url, or up to %d nodes", MaxModelNodes)
	case c.KeyEnv != "" && c.KeyFile != "":
		return errors.New("give key_env or key_file, not both")
	case c.KeyEnv != "" && !keyVariable.MatchString(c.KeyEnv):
		return errors.New("key_env takes the name of a variable that ends in _API_KEY, never the key itself")
	case c.KeyFile != "" && !keyFile.MatchString(c.KeyFile):
		return errors.New("key_file takes a file's short name, such as openai, with no folder, and never the key itself")
	case c.MemoryGB < 0 || c.Timeout < 0 || c.Timeout > 86400:
		return errors.New("memory_gb cannot be negative, and timeout is from 1 to 86400 seconds")
	case c.Price != nil && (min(c.Price.Input, c.Price.Output) < 0 || max(c.Price.Input, c.Price.Output) > 1e6):
		return errors.New("a price is for a million tokens, from 0 to 1000000")
	case c.Price != nil && (c.Price.Input == 0) != (c.Price.Output == 0) && c.Capabilities[LaneEmbed] == 0:
		return errors.New("a price needs both input and output, or a budget would take one for free")
	}
	for i, node := range c.Pool() {
		if slices.ContainsFunc(c.Pool()[:i], func(other ModelNode) bool { return other.URL == node.URL }) {
			return errors.New("two of its nodes have the same url")
		}
		if err := c.checkNode(node); err != nil {
			return err
		}
	}
	return nil
}

func (c ModelCard) checkCapabilities() error {
	if len(c.Capabilities) == 0 {
		return errors.New("capabilities must score at least one lane, as {fast: 0.7}")
	}
	for _, lane := range slices.Sorted(maps.Keys(c.Capabilities)) {
		if err := CheckLane(lane); err != nil {
			return err
		}
		if score := c.Capabilities[lane]; score < 0 || score > 1 {
			return fmt.Errorf("the score of %s is %v; give one from 0 to 1", lane, score)
		}
	}
	if _, embeds := c.Capabilities[LaneEmbed]; embeds && c.API == Anthropic {
		return errors.New("the anthropic api has no embeddings; leave out embed")
	}
	if _, assesses := c.Capabilities[LaneAssess]; c.API == TypeSafe && (!assesses || len(c.Capabilities) > 1) {
		return errors.New("the typesafe api gives probabilities and no text; score it only in assess")
	}
	return nil
}

func (c ModelCard) checkNode(node ModelNode) error {
	u, err := ParseModelURL(node.URL)
	switch {
	case err != nil:
		return err
	case node.MemoryGB < 0 || node.Weight < 0 || node.Parallel < 0:
		return errors.New("a node's memory_gb, weight and parallel cannot be negative")
	case c.API != OpenAI && strings.HasSuffix(u.Path, "/v1"):
		return fmt.Errorf("only an openai url ends in /v1; leave that out for %s", c.API)
	case c.API == OpenAI && u.Path == "":
		return fmt.Errorf("an openai url includes /v1, as %s/v1", u)
	}
	if ip, _ := netip.ParseAddr(u.Hostname()); c.Location == Cloud && u.Scheme == "http" && u.Hostname() != "localhost" && !ip.IsLoopback() {
		return errors.New("a cloud model's url must be https, or its key and the prompts would travel in the clear")
	}
	return nil
}

// ParseModelURL reads the address of a model's server, and drops a slash at its end.
func ParseModelURL(text string) (*url.URL, error) {
	u, err := url.Parse(strings.TrimRight(text, "/"))
	switch {
	case err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || len(text) > maxModelURL:
		return nil, fmt.Errorf("a url is http://HOST:PORT or https://HOST, in at most %d bytes", maxModelURL)
	case u.User != nil || strings.ContainsAny(text, "?#"):
		return nil, errors.New("a url enters the log, so it has no user, password or query; name a key with key_env or key_file")
	}
	return u, nil
}

// ParseModelCards reads a file of cards, and checks each.
func ParseModelCards(data []byte) ([]ModelCard, error) {
	var file ModelCards
	if err := UnmarshalFile(data, &file); err != nil {
		if UnmarshalFile(data, new([]JSON)) == nil {
			err = errors.New("it is a bare list; put a line models: above it")
		}
		return nil, err
	}
	if len(file.Models) == 0 {
		return nil, errors.New("it has no cards; list them under models, as `fabric model discover URL` does")
	}
	seen := map[string]bool{}
	for i := range file.Models {
		c := &file.Models[i]
		scores := map[string]float64{}
		for lane, score := range c.Capabilities {
			scores[strings.ToLower(lane)] = score
		}
		if len(scores) < len(c.Capabilities) {
			return nil, fmt.Errorf("card %d (%.80q): it scores a lane twice", i+1, c.Name)
		}
		c.API, c.Location, c.Capabilities = strings.ToLower(c.API), strings.ToLower(c.Location), scores
		if err := c.Check(); err != nil {
			return nil, fmt.Errorf("card %d (%.80q): %w", i+1, c.Name, err)
		}
		if seen[c.Name] {
			return nil, fmt.Errorf("two cards are named %s; for one model on several servers, give one card with nodes: [{url: ...}, ...]", c.Name)
		}
		seen[c.Name] = true
	}
	return file.Models, nil
}
