package material

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// show gives an action as testdata/commands.txt does.
func show(a Action) string {
	if a.Classes == nil {
		return "-"
	}
	text := strings.Join(a.Classes, ",")
	if a.Unread != nil {
		return text + "?"
	} else if a.Forced {
		return text + "!"
	}
	return text
}

func commands(t *testing.T) (cases [][2]string) {
	data, err := os.ReadFile("testdata/commands.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		if want, command, ok := strings.Cut(strings.TrimSpace(line), " "); ok && want != "#" {
			cases = append(cases, [2]string{want, strings.ReplaceAll(strings.TrimSpace(command), "⏎", "\n")})
		}
	}
	return cases
}

func TestCommands(t *testing.T) {
	for _, c := range commands(t) {
		for _, command := range []string{c[1], strings.ReplaceAll(c[1]+"\n", "\n", "\r\n")} {
			if got := show(Command(command, "/shop")); got != c[0] {
				t.Errorf("%q is %s, not %s", command, got, c[0])
			}
		}
	}
}

func TestEveryRuleCanMatchAndBeMentioned(t *testing.T) {
	for _, r := range rules {
		for program := range strings.FieldsSeq(r.programs) {
			words := []string{program}
			for step := range strings.FieldsSeq(r.verb) {
				words = append(words, strings.Split(step, "|")[0])
			}
			with, _, _ := strings.Cut(r.with, " ")
			command := strings.ReplaceAll(strings.Join(append(words, with, "x"), " "), "*", "x")
			if a := Command(command, "/shop"); !slices.Contains(a.Classes, r.class) {
				t.Errorf("%q is %s, not %s", command, show(a), r.class)
			}
			if a := Command(command+" '", "/shop"); !slices.Contains(a.Classes, r.class) || a.Unread == nil {
				t.Errorf("%q with an open quote is %s, not %s?", command, show(a), r.class)
			}
		}
	}
}

func TestFolders(t *testing.T) {
	t.Setenv("HOME", "/home/ann")
	for command, want := range map[string]string{
		"git push":                                 "/shop",
		"cd api && git push":                       "/shop/api",
		"cd -- ../other; git -C a -C b push":       "/other/a/b",
		`cd "/my repo" && sh -c 'cd x; git push'`:  "/my repo/x",
		"(cd api && ls); git push":                 "/shop",
		"cd api | cat; echo $(cd web); git push":   "/shop",
		"pushd api; popd; git push":                "/shop",
		"cd ~/site && env -C docs make deploy":     "/home/ann/site/docs",
		`d=/srv/x; cd "$d" && git push`:            "/srv/x",
		`cd "$(mktemp -d)" && git push`:            "/shop",
		"rm x; git -C a push; git -C b push":       "/shop/a /shop/b",
		"make -Cinfra deploy":                      "/shop/infra",
		"npm --prefix web run deploy":              "/shop/web",
		"git --work-tree=/srv/x push origin +main": "/srv/x",
	} {
		if got := filepath.ToSlash(strings.Join(Command(command, "/shop").Dirs, " ")); got != want {
			t.Errorf("%s runs in %s, not %s", command, got, want)
		}
	}
}

func TestToolsAndPatches(t *testing.T) {
	for name, want := range map[string]string{
		"push_files": "push", "delete_file": "delete!", "deleteIssue": "delete!", "create_release": "release", "apply_migration": "migrate",
		"deploy-edge-function": "deploy", "get_latest_release": "-", "list_migrations": "-", "deploy_status": "-", "send_push_notification": "-",
		"fabric_impact": "-", "fractal_finish": "-", "dropdown_select": "-", "browser_drag_and_drop": "-", "": "-",
		"merge_pull_request": "push", "merge_merge_request": "push", "accept_merge_request": "push", "pull_request_merge": "push",
		"create_merge_request": "-", "merge_cells": "-", "get_pull_request_merge_status": "-", "build_and_deploy": "deploy",
		"delete_log_group": "delete!", "delete_history": "delete!", "purge_logs": "delete!", "destroy_preview": "delete!", "release_delete": "delete!",
		"search_index_delete": "delete!", "find_and_delete": "delete!", "terminate_instance": "delete!", "get_delete_status": "-",
	} {
		if got := show(Tool(name, "/shop")); got != want {
			t.Errorf("the tool %q is %s, not %s", name, got, want)
		}
	}
	for patch, want := range map[string]string{
		"*** Begin Patch\r\n*** Delete File: a.go\r\n*** End Patch":                 "delete",
		"*** Begin Patch\n*** Add File: a.md\n+*** Delete File: b\n*** End Patch\n": "-",
	} {
		if got := show(Patch(patch, "/shop")); got != want {
			t.Errorf("%q is %s, not %s", patch, got, want)
		}
	}
}

func TestCommandsPastALimitAreJudgedByWhatTheyMention(t *testing.T) {
	for name, filler := range map[string]string{
		"long":          "echo " + strings.Repeat("a", maxCommand) + "; ",
		"wrapped":       strings.Repeat("sudo ", maxDepth+1),
		"doubling":      "a=x; " + strings.Repeat("a=$a$a; ", 60),
		"many options":  "ls " + strings.Repeat("-a b ", maxOptions+1) + "; ",
		"nested":        strings.Repeat("$(", 3000) + "ls" + strings.Repeat(")", 3000) + "; ",
		"piped on":      strings.Repeat("sh|", 2000),
		"guessed":       strings.Repeat("$a;", 2000),
		"never closing": strings.Repeat("(", maxCommand-20),
	} {
		if got := show(Command(filler+"git push", "/shop")); got != "push?" {
			t.Errorf("a push that is %s is %s", name, got)
		}
		if got := show(Command(filler+"git status", "/shop")); got != "-" {
			t.Errorf("a status that is %s is %s", name, got)
		}
	}
}

func TestAFlatCommandIsReadHoweverManyItsWords(t *testing.T) {
	words := strings.Repeat("word ", 7000)
	for _, command := range []string{"echo " + words + "; rm x", "rm " + words} {
		if got := show(Command(command, "/shop")); got != "delete" {
			t.Errorf("%.20s is %s", command, got)
		}
	}
}

func TestSplicedCommandsDoNotCrashTheReader(t *testing.T) {
	cases, random := commands(t), rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		a, b := cases[random.IntN(len(cases))][1], cases[random.IntN(len(cases))][1]
		text := a[:random.IntN(len(a)+1)] + b[random.IntN(len(b)+1):]
		if unread := Command(text, "/shop").Unread; unread != nil && strings.Contains(unread.Error(), "parser failed") {
			t.Errorf("%q: %v", text, unread)
		}
	}
}
