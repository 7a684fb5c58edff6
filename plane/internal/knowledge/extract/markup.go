package extract

import (
	"bytes"
	"context"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

var (
	// formatting are the elements that the parser opens anew in each paragraph until they are closed,
	// by which a small page can make a huge tree. They say nothing about the text.
	formatting = strings.Fields("a b big code em font i nobr s small strike strong tt u")
	// attributes are those that are read.
	attributes = strings.Fields("alt role colspan datetime ac:name ac:alt ri:content-title ri:filename ri:value")
	invisible  = regexp.MustCompile(`(?i)(?:^|[;\s])(?:display\s*:\s*none|visibility\s*:\s*hidden)`)
)

// parseMarkup returns the tree of HTML, or of XHTML with its CDATA and empty tags. Whatever is
// hidden, in whichever way, has the attribute hidden.
func parseMarkup(ctx context.Context, text []byte, xhtml bool) (*html.Node, error) {
	var plain bytes.Buffer
	z := html.NewTokenizer(contextReader{ctx, bytes.NewReader(text)})
	z.AllowCDATA(xhtml)
	open := unclosed{}
	for tags := 0; z.Next() != html.ErrorToken; {
		if data, ok := bytes.CutPrefix(z.Raw(), []byte("<![CDATA[")); ok && xhtml {
			plain.WriteString(escape.Replace(strings.TrimSuffix(string(data), "]]>")))
			continue
		}
		token := z.Token()
		switch token.Type {
		case html.TextToken:
			plain.WriteString(escape.Replace(token.Data))
			continue
		case html.CommentToken, html.DoctypeToken:
			continue
		case html.SelfClosingTagToken:
			z.NextIsNotRawText()
		default:
		}
		if tags++; tags > 2*maxBlocks {
			return nil, errManyParts
		}
		plain.WriteString(open.simplify(token))
	}
	root, err := html.Parse(contextReader{ctx, &plain})
	if err != nil {
		return nil, errors.New("its elements nest too deeply; save it as PDF or Markdown")
	}
	return root, nil
}

var escape = strings.NewReplacer("&", "&amp;", "<", "&lt;")

// unclosed says, of each formatting element that is open, whether it is hidden.
type unclosed map[string][]bool

// simplify returns a tag with only what is read. Of a formatting element, only a hidden one is kept, as a span.
func (u unclosed) simplify(tag html.Token) string {
	hidden := slices.ContainsFunc(tag.Attr, func(a html.Attribute) bool {
		return a.Key == "hidden" && a.Val != "until-found" || a.Key == "aria-hidden" && a.Val == "true" || a.Key == "style" && invisible.MatchString(a.Val)
	})
	if slices.Contains(formatting, tag.Data) {
		if open := u[tag.Data]; tag.Type == html.StartTagToken {
			u[tag.Data] = append(open, hidden)
		} else if tag.Type == html.EndTagToken && len(open) > 0 {
			u[tag.Data], hidden = open[:len(open)-1], open[len(open)-1]
		}
		if !hidden {
			return ""
		}
		tag.Data = "span"
	}
	tag.Attr = slices.DeleteFunc(tag.Attr, func(a html.Attribute) bool { return !slices.Contains(attributes, a.Key) })
	if hidden {
		tag.Attr = []html.Attribute{{Key: "hidden", Val: "hidden"}}
	}
	if tag.Type != html.SelfClosingTagToken || tag.Data == "br" {
		return tag.String()
	}
	tag.Type = html.StartTagToken
	return tag.String() + "</" + tag.Data + ">"
}

// A contextReader fails once its context has ended, which stops a parser that takes none.
type contextReader struct {
	ctx context.Context
	r   io.Reader
}

func (c contextReader) Read(p []byte) (int, error) {
	const step = 64 << 10
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.r.Read(p[:min(len(p), step)])
}

func attribute(n *html.Node, key string) string {
	if i := slices.IndexFunc(n.Attr, func(a html.Attribute) bool { return a.Key == key }); i >= 0 {
		return n.Attr[i].Val
	}
	return ""
}
