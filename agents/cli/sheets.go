package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/agents/provider"
	"github.com/fabric-intelligence/fabric/agents/provider/sheets"
	"github.com/fabric-intelligence/fabric/agents/worker/setups"
	"github.com/fabric-intelligence/fabric/attestors/program"
	"github.com/fabric-intelligence/fabric/attestors/source/google"
	"github.com/fabric-intelligence/fabric/attestors/source/web"
)

func (a *app) addSheets() *cobra.Command {
	var file string
	var cmd *cobra.Command
	s := sheets.Settings{Spreadsheets: map[string]sheets.Spreadsheet{}}
	cmd = &cobra.Command{
		Use:   "sheets NAME=ADDRESS[:ro] ... --credential FILE",
		Short: "Let Fabric read and write the rows of some Google spreadsheets",
		Long: "Let Fabric read and write the rows of these Google spreadsheets, and no others. Each has a short name,\n" +
			"and its address in a browser or its id. Smokes may change the one named smoke, without approval.",
		Example: "  fabric-agent provider add sheets tracker=https://docs.google.com/spreadsheets/d/ID --credential key.json",
		Args:    cobra.MinimumNArgs(1),
		RunE: a.InHome(func(ctx context.Context, home string, args []string) error {
			var former sheets.Settings
			if err := saved(home, sheets.Name, &former); err != nil {
				return err
			}
			if !cmd.Flags().Changed("url") {
				s.URL = former.URL
			}
			if err := nameSpreadsheets(s, args); err != nil { // before a credential that works is replaced
				return program.Exit(program.ExitUsage, err)
			}
			first, _, _ := strings.Cut(args[0], "=")
			next := "Try it with: fabric-agent check sheets.read spreadsheet=" + first + " limit=3" + a.homeFlag()
			if file == "" {
				if former.Credential == (provider.Secret{}) {
					return program.Exit(program.ExitUsage, errors.New("give --credential a service account's key, or an authorised user's file"))
				}
				s.Credential = former.Credential
				return a.setUp(ctx, home, sheets.Family, sheets.Name, s, next)
			}
			key, credential, err := readCredential(file)
			if err != nil {
				return err
			}
			if s.Credential, err = setups.Home(home).Keep(sheets.Name, "credential", key); err != nil {
				return err
			}
			if credential.Email != "" {
				next = "Share each spreadsheet with " + credential.Email + ". " + next
			}
			return a.setUp(ctx, home, sheets.Family, sheets.Name, s, next)
		}),
	}
	cmd.Flags().StringVar(&file, "credential", "", "a service account's key or an authorised user's file, to be copied into the agent's home (default: the one that is there)")
	cmd.Flags().StringVar(&s.URL, "url", "", "the API's address, or '' for Google's own (default: the one that is there, or else Google's)")
	return cmd
}

func nameSpreadsheets(s sheets.Settings, args []string) error {
	for _, arg := range args {
		name, address, named := strings.Cut(arg, "=")
		if _, twice := s.Spreadsheets[name]; !named || twice || strings.Contains(name, "/") {
			return fmt.Errorf("%.80q: give each spreadsheet a short name of its own, as in tracker=ADDRESS", arg)
		}
		address, readOnly := strings.CutSuffix(address, ":ro")
		s.Spreadsheets[name] = sheets.Spreadsheet{ID: sheets.ID(address), ReadOnly: readOnly}
	}
	return s.Check()
}

func readCredential(name string) (key []byte, credential google.Credential, err error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, credential, err
	}
	defer file.Close()
	if key, err = io.ReadAll(io.LimitReader(file, maxSecretBytes)); err != nil {
		return nil, credential, err
	}
	if credential, err = google.ParseCredential(web.Agent, key); err != nil {
		err = fmt.Errorf("%s: %w", name, err)
	}
	return key, credential, err
}
