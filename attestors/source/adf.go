package source

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
)

// PlainText returns what a reader would read of a document in the Atlassian Document Format.
func PlainText(document []byte) (string, error) {
	var n node
	if err := json.Unmarshal(document, &n); err != nil {
		return "", err
	}
	return n.flatten()
}

// A node is part of a rich text in the Atlassian Document Format.
type node struct {
	Type    string `json:"type"`
	Text    string `json:"text"`
	Content []node `json:"content"`
	Marks   []node `json:"marks"`
	Attrs   struct {
		Text      string `json:"text"`
		ShortName string `json:"shortName"`
		URL       string `json:"url"`
		Timestamp string `json:"timestamp"`
		State     string `json:"state"`
	} `json:"attrs"`
}

// separators has the nodes that only hold others, each with what goes between those.
var separators = map[string]string{
	"paragraph": "", "heading": "", "codeBlock": "", "caption": "", "decisionItem": "", "taskItem": "",
	"tableRow": "\t", "tableCell": " ", "tableHeader": " ",
	"doc": "\n", "blockquote": "\n", "panel": "\n", "expand": "\n", "nestedExpand": "\n", "table": "\n",
	"bulletList": "\n", "orderedList": "\n", "listItem": "\n", "taskList": "\n", "decisionList": "\n",
	"layoutSection": "\n", "layoutColumn": "\n", "mediaSingle": "", "mediaGroup": "",
}

// flatten returns what a reader would read, with a line for each block. It refuses a
// node that it does not know, which might have changed the meaning.
func (n node) flatten() (string, error) {
	separator, holds := separators[n.Type]
	if !holds {
		return n.leaf()
	}
	parts := make([]string, len(n.Content))
	for i, child := range n.Content {
		var err error
		if parts[i], err = child.flatten(); err != nil {
			return "", err
		}
	}
	if n.Type == "blockquote" {
		return "> " + strings.ReplaceAll(strings.Join(parts, separator), "\n", "\n> "), nil
	}
	var box string
	if n.Type == "taskItem" {
		if box = "[ ] "; n.Attrs.State == "DONE" {
			box = "[x] "
		}
	}
	return box + strings.Join(parts, separator), nil
}

func (n node) leaf() (string, error) {
	switch n.Type {
	case "text":
		for _, mark := range n.Marks {
			if mark.Type == "strike" {
				return "", errors.New("some of it is struck out, which plain text cannot show")
			}
		}
		return n.Text, nil
	case "hardBreak":
		return "\n", nil
	case "rule", "placeholder", "media", "mediaInline":
		return "", nil
	case "mention", "status", "emoji", "inlineCard", "blockCard", "embedCard":
		if text := cmp.Or(n.Attrs.Text, n.Attrs.ShortName, n.Attrs.URL); text != "" {
			return text, nil
		}
	case "date":
		// The editor writes milliseconds. Seconds, as in the format's own example, would read as 1970.
		if ms, err := strconv.ParseInt(n.Attrs.Timestamp, 10, 64); err == nil && time.UnixMilli(ms).UTC().Year() > 1970 {
			return time.UnixMilli(ms).UTC().Format(time.DateOnly), nil
		}
	}
	return "", fmt.Errorf("it has a %.40q element with no known text", n.Type)
}
