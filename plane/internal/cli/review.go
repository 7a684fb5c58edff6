package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
	"github.com/fabric-intelligence/fabric/plane/internal/user/wording"
)

// A savedSheet has no file if the plane does not hold it.
type savedSheet struct {
	user.ContactSheet
	File string `json:"file,omitzero"`
	// Advice is on all of the request's sheets together.
	Advice []record.ConsultationView `json:"advice,omitempty"`
}

func (a *app) reviewSheets() *cobra.Command {
	var dir string
	var advise bool
	var bounds api.Bounds
	cmd := a.asUser("review REQUEST", "Save the contact sheets that a request shows, and print their checks",
		func(ctx context.Context, u *user.User, args []string) error {
			held, err := u.Held(ctx, args[0])
			if err != nil {
				return err
			}
			cover, err := u.Cover(ctx, held)
			if err != nil {
				return err
			}
			if len(cover.Sheets) == 0 {
				return fmt.Errorf("request %s shows no contact sheet; read it with: fabric get request %[1]s", held.ID)
			}
			a.say("Request %s asks: %s", held.ID, held.Step().Cause)
			saved, unsaved := make([]savedSheet, len(cover.Sheets)), []error{}
			for i, sheet := range cover.Sheets {
				a.saySheet(sheet)
				file, err := saveSheet(ctx, u, sheet, dir)
				if saved[i], unsaved = (savedSheet{ContactSheet: sheet, File: file}), append(unsaved, err); err == nil {
					a.say("    saved as %s", file)
				}
			}
			unsaved = append(unsaved, a.sayArtReviews(ctx, u, api.ReviewArt{Request: held.ID, Bounds: bounds}, cover.Sheets, saved, advise))
			if held.State == record.Held {
				a.say("Next: fabric approve %s, or fabric reject %[1]s --reason TEXT", held.ID)
			}
			return errors.Join(append(unsaved, a.emit(saved))...)
		})
	cmd.Flags().StringVarP(&dir, "output", "o", ".", "the `FOLDER` to save them in")
	cmd.Flags().BoolVar(&advise, "advise", false, "first ask the specialist in art for its remarks, which decide nothing")
	adviceFlags(cmd, &bounds)
	cmd.ValidArgsFunction = a.completeIDs(record.KindRequest, record.Held)
	return cmd
}

// sayArtReviews prints what specialists have said of the sheets, after asking for that if it is wanted.
func (a *app) sayArtReviews(ctx context.Context, u *user.User, r api.ReviewArt, sheets []user.ContactSheet, saved []savedSheet, ask bool) error {
	var consulted record.Consulted
	if ask {
		if err := u.ReviewArt(ctx, r, &consulted); err != nil {
			return err
		}
		if consulted.Why != "" {
			return errors.New("there is no advice: " + consulted.Why)
		}
	}
	reviews, err := u.ArtReviews(ctx, r.Request, sheets)
	for _, review := range reviews {
		a.say("  %s has %s about these very pictures. That is advice, and no check.", review.Model, wording.Count(len(review.Remarks.Concerns), "concern"))
		a.sayConcerns(review.Remarks.Concerns)
	}
	for i := range saved {
		saved[i].Advice = reviews
	}
	return err
}

// saveSheet names the file by its digest, so it takes the place of no other sheet.
func saveSheet(ctx context.Context, u *user.User, sheet user.ContactSheet, dir string) (string, error) {
	if !sheet.Kept {
		return "", fmt.Errorf("the sheet of %s was not saved, as the plane does not hold it; look at %s on %s", sheet.Node, sheet.Path, sheet.Agent)
	}
	data, _, err := u.Picture(ctx, sheet.Operation, sheet.Digest)
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	file := filepath.Join(dir, fmt.Sprintf("sheet-%.12s.png", api.DigestOf(data).Hex()))
	if err := os.WriteFile(file, data, 0o600); err != nil {
		return "", err
	}
	return file, nil
}

func (a *app) saySheet(sheet user.ContactSheet) {
	a.say("  %s, the contact sheet of %s, is %s", sheet.Path, sheet.Node, sheet.Digest)
	var rows [][]string
	for i, picture := range sheet.Pictures {
		row := []string{fmt.Sprint("    ", i+1), string(picture.Path)}
		for _, check := range picture.Checks {
			row = append(row, fmt.Sprintf("%s %s: %s", map[bool]string{true: "✓", false: "✗"}[check.Passed], check.Name, check.Found))
		}
		rows = append(rows, row)
	}
	if a.table(rows...); !sheet.Kept {
		a.say("    %s", sheet.Absence())
	}
}
