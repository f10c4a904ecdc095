// Package markdown turns a statement into HTML that is safe to put in a page, whoever wrote it.
package markdown

import (
	"fmt"
	"html"
	"io"
	"strings"
	"sync"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/renderer"
	htmlrenderer "github.com/yuin/goldmark/v2/renderer/html"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"

	"github.com/trisolver/trisolver/internal/lazy"
)

// HTML renders CommonMark with tables. Any HTML in it stays text, as do formulas and links that are not to the web.
func HTML(markdown string) string {
	source := []byte(markdown)
	var rendered strings.Builder
	_ = sharedRenderer().Render(&rendered, source, sharedParser().Parse(source)) // A builder takes every write.
	return rendered.String()
}

var sharedParser = sync.OnceValue(func() parser.Parser {
	return parser.New(
		// CommonMark's own rule would not end bold text between a bracket and a Korean particle.
		parser.WithParseDelimiterFunc(parser.ParseDelimiterSimple),
		parser.WithInlineParsers(util.Prioritized[parser.InlineParser](verbatim{}, 150)),
		parser.WithExtensions(extension.NewTableParser()),
	)
})

var sharedRenderer = sync.OnceValue(func() htmlrenderer.Renderer {
	// A page's security policy may forbid the usual style attribute.
	alignment := extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)
	return htmlrenderer.New(
		htmlrenderer.WithExtensions(extension.NewTableHTMLRenderer(alignment)),
		htmlrenderer.WithNodeRenderers(map[ast.NodeKind]htmlrenderer.NodeRenderer{
			ast.KindHTMLBlock: htmlrenderer.NodeRendererFunc(renderHTMLBlock),
			ast.KindLink:      htmlrenderer.NodeRendererFunc(renderLink),
			ast.KindImage:     htmlrenderer.NodeRendererFunc(renderLink),
		}),
	)
})

// verbatim keeps some text as it was written, before the other parsers can take it for markup.
type verbatim struct{}

var (
	// kept matches a formula, and the start of a tag or of a link in angle brackets.
	kept = lazy.Regexp(`^(\$\$?[^$\s][^$]*\$\$?|<)`)
	// product matches the sign in 2*N, with the character on either side of it.
	product = lazy.Regexp(`^[\w)\]]\*[\w(]`)
	// toWeb matches the only addresses that become links. Any other might run a script.
	toWeb = lazy.Regexp(`(?i)^https?://`)
)

func (verbatim) Trigger() []byte { return []byte("$<*") }

func (verbatim) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, _ := block.PeekLine()
	found := kept().Find(line)
	if product().MatchString(string(block.PrecedingCharacter()) + string(line[:min(len(line), 2)])) {
		found = line[:1]
	}
	if isLink := line[0] == '<' && toWeb().Match(line[1:]); found == nil || isLink {
		return nil
	}
	block.Advance(len(found))
	return ast.NewText(text.NewSingleLineValueFromString(string(found), text.IdentityDecoder))
}

func renderHTMLBlock(
	w io.Writer, source []byte, n ast.Node, entering bool, _ renderer.Context,
) (ast.WalkStatus, error) {
	if !entering {
		return ast.WalkContinue, nil
	}
	var written strings.Builder
	_, _ = n.(*ast.HTMLBlock).Value.WriteTo(&written, source) // A builder takes every write.
	_, err := fmt.Fprintf(w, "<pre>%s</pre>\n", html.EscapeString(written.String()))
	return ast.WalkContinue, err
}

// renderLink makes a link of a picture too, since to load it would tell its site who reads the statement.
func renderLink(w io.Writer, source []byte, n ast.Node, entering bool, _ renderer.Context) (ast.WalkStatus, error) {
	var before, after string
	switch n := n.(type) {
	case *ast.Link:
		before, after = around(n.Destination.Value(source))
	case *ast.Image:
		address := n.Destination.Value(source)
		before, after = around(address)
		// The address stands beside the description, which is often empty.
		if toWeb().MatchString(address) {
			after = " " + html.EscapeString(address) + after
		}
	}
	if !entering {
		before = after
	}
	_, err := io.WriteString(w, before)
	return ast.WalkContinue, err
}

// around returns the HTML before and after the text of a link.
func around(address string) (before, after string) {
	if toWeb().MatchString(address) {
		return `<a href="` + html.EscapeString(address) + `">`, "</a>"
	}
	return "[", "](" + html.EscapeString(address) + ")"
}
