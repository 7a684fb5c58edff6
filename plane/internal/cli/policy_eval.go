package cli

import (
	"cmp"
	"context"
	"os"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

func (a *app) policyEval() *cobra.Command {
	var ask api.AskTrial
	var bundle, bodyFile, inputFile, ticket string
	cmd := a.asUser("eval INDEX|ACTION|CAPABILITY [key=value ...]", "Try a past or a new request, without logging it", func(ctx context.Context, u *user.User, args []string) (err error) {
		if index, notIndex := strconv.ParseInt(args[0], 10, 64); notIndex != nil {
			ask.Action, ask.Body, err = trialRequest(ctx, u, args[0], args[1:], bodyFile, ticket)
		} else if ask.Decision = &index; len(args) > 1 || bodyFile+ticket+ask.Principal != "" {
			err = api.Invalidf("a past request is tried as it was; to change it, name its action")
		}
		if bundle != "" && err == nil {
			ask.Bundle = new(api.Blob)
			*ask.Bundle, err = draft(ctx, u, bundle)
		}
		if err != nil {
			return err
		}
		trial, err := u.Try(ctx, ask)
		if err != nil {
			return err
		}
		a.sayTrial(trial)
		if inputFile != "" && trial.Input == nil {
			return api.Invalidf("%s was not written: no gate saw this request", inputFile)
		}
		if inputFile != "" {
			input := trial.Input.Clone()
			if err := cmp.Or(input.Indent(jsontext.WithIndent("  ")), os.WriteFile(inputFile, append(input, '\n'), 0o600)); err != nil {
				return err
			}
		}
		return cmp.Or(a.emit(trial), exitOf(trial.Decision))
	})
	cmd.Long = cmd.Short + ".\n\nA past request is tried on the facts of its time, and a new one on those of now.\n" +
		"A value is read as JSON if it is that, and otherwise as text. The exit code is the verdict's."
	cmd.Example = "  fabric policy eval 412 --policy my-policy --trace\n" +
		"  fabric policy eval principal.retire name=bob --principal ann\n" +
		"  fabric policy eval image.inspect source=in:hero.png --principal oli --ticket ART-7"
	cmd.Flags().StringVar(&bundle, "policy", "", "a draft's `DIR`, or an earlier bundle (default: the one in force)")
	cmd.Flags().StringVar(&ask.Principal, "principal", "", "who asks (default: you)")
	cmd.Flags().StringVar(&bodyFile, "body", "", "an action's request, as a YAML or JSON `FILE`")
	cmd.Flags().StringVar(&ticket, "ticket", "", "the ticket of a capability's call")
	cmd.Flags().BoolVar(&ask.Trace, "trace", false, "show the rule that met each requirement, or where its rules failed")
	cmd.Flags().StringVar(&inputFile, "save-input", "", "write what the gate saw to `FILE`, for opa eval or a test")
	return cmd
}

// trialRequest reads a call of a capability, or else an action's fields.
func trialRequest(ctx context.Context, u *user.User, name string, words []string, bodyFile, ticket string) (action string, body api.JSON, err error) {
	capability, err := user.Exactly[record.CapabilityView](ctx, u, name)
	if err != nil {
		return "", nil, err
	}
	if capability.Version != 0 && bodyFile == "" {
		arguments, err := parseArguments(capability, words)
		if err != nil {
			return "", nil, err
		}
		submit := api.Submit{Calls: []api.Call{{Capability: name, Arguments: arguments}}, Ticket: ticket}
		body, err = api.Marshal(submit)
		return submit.Action(), body, err
	}
	fields := map[string]api.JSON{}
	if bodyFile != "" {
		data, err := readFile(bodyFile)
		if err != nil {
			return "", nil, err
		}
		if err := api.UnmarshalFile(data, &fields); err != nil {
			return "", nil, api.Invalidf("%s: %v", bodyFile, err)
		}
	}
	if ticket != "" {
		words = append(words, "ticket="+strconv.Quote(ticket))
	}
	for _, word := range words {
		key, text, ok := strings.Cut(word, "=")
		if !ok {
			return "", nil, api.Invalidf("%.80q is not key=value", word)
		}
		if fields[key] = api.JSON(text); !fields[key].IsValid() {
			if fields[key], err = api.Marshal(text); err != nil {
				return "", nil, api.Invalidf("%s: %v", key, err)
			}
		}
	}
	body, err = api.Marshal(fields)
	return name, body, err
}

func (a *app) sayTrial(t api.Trial) {
	a.say("would be %s: %s by %s, under bundle %s. Nothing was logged.", verdictOf(t.Decision), t.Action, brief(t.Principal), t.Entry.Bundle.Short())
	for i, line := range t.Unmet {
		if line.WaitsFor != nil {
			t.Unmet[i].Next = "" // there is no request to approve
		}
	}
	a.sayUnmet(t.Causes())
	for _, line := range t.Met {
		a.say("  ✓ %s", line.Says)
	}
	if t.Afresh {
		a.say("That decision records a failure, and so none of its facts. This is its request, as its principal, on the facts of now.")
	}
	if t.Ungated {
		a.say("Cedar would let it through. It was refused before its gate at the time, so the log lacks some of what that needs.")
	}
	if t.Trace != nil {
		a.say("")
	}
	for _, line := range t.Trace {
		a.say("%s", line)
	}
}
