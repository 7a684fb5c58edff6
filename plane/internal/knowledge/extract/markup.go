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
	for tags := 0; z.Next() != html.ErrorToken; {
		if data, ok := bytes.CutPrefix(z.Raw(), []byte("<![CDATA[")); ok && xhtml {
			plain.WriteString(escape.Replace(strings.TrimSuffix(string(data), "]]>")))
			continue
		}
		switch token := z.Token(); token.Type {
		case html.TextToken:
			plain.WriteString(escape.Replace(token.Data))
		case html.StartTagToken, html.SelfClosingTagToken:
			if tags++; tags > 2*maxBlocks {
				return nil, errManyParts
			}
			if token.Type == html.SelfClosingTagToken {
				z.NextIsNotRawText()
			}
			plain.WriteString(startTag(token))
		case html.EndTagToken:
			if tags++; tags > 2*maxBlocks {
				return nil, errManyParts
			}
			plain.WriteString(token.String())
		default:
		}
	}
	root, err := html.Parse(contextReader{ctx, &plain})
	if err != nil {
		return nil, errors.New("its elements nest too deeply; save it as PDF or Markdown")
	}
	return root, nil
}

var escape = strings.NewReplacer("&", "&amp;", "<", "&lt;")

func startTag(token html.Token) string {
	hidden := slices.ContainsFunc(token.Attr, func(a html.Attribute) bool {
		return a.Key == "hidden" && a.Val != "until-found" || a.Key == "aria-hidden" && a.Val == "true" || a.Key == "style" && invisible.MatchString(a.Val)
	})
	token.Attr = slices.DeleteFunc(token.Attr, func(a html.Attribute) bool { return !slices.Contains(attributes, a.Key) })
	if hidden {
		token.Attr = []html.Attribute{{Key: "hidden", Val: "hidden"}}
	} else if slices.Contains(formatting, token.Data) {
		return ""
	}
	if token.Type == html.StartTagToken || token.Data == "br" {
		return token.String()
	}
	token.Type = html.StartTagToken
	return token.String() + "</" + token.Data + ">"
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
