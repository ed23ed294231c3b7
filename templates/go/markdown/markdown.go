//go:build ignore

// Building this file would add goldmark to our go.mod. test/servers builds and tests its copy.

// Package markdown shows Markdown in a view.
//
//	ui.Section(issue.Title, markdown.Text(issue.Body))
package markdown

import (
	"bufio"
	"bytes"
	"html"
	"net/url"
	"reflect"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	gfm "github.com/yuin/goldmark/extension/ast"
	render "github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"

	"github.com/synapsegen/synapsegen/templates/go/internal/drawing"
	"github.com/synapsegen/synapsegen/templates/go/ui"
)

const (
	maxBytes = 256 << 10
	maxSteps = 100_000_000 // of about 2 ns each
	// What is nested deeper keeps only its text.
	maxDepth = 24
	// Many links can refer to one long address. Those past this many bytes in all keep only their text.
	maxAddressBytes = 4 * maxBytes
)

var parser = goldmark.New(goldmark.WithExtensions(extension.GFM)).Parser()

// Text shows GitHub Flavored Markdown. Raw HTML stays text, only http and https addresses are links, and an image is
// a link to it. A source of more than 256 KiB, or one that would be slow to parse, shows as [ui.Code].
func Text[S ui.Textual](source S) ui.Node {
	value := reflect.Indirect(reflect.ValueOf(source))
	if !value.IsValid() || strings.TrimSpace(value.String()) == "" {
		return nil
	}
	data := []byte(value.String())
	if len(data) > maxBytes || stepsFor(value.String()) > maxSteps {
		return ui.Code(source)
	}
	document := parser.Parse(text.NewReader(data))
	return drawing.Func(func(c *drawing.Canvas) { (&writer{Canvas: c, source: data}).element(document, nil) })
}

// stepsFor estimates the most that parsing could take, since goldmark cannot be stopped. It is quadratic in the marks
// between two blank lines, pads each row of a table to the widest, and visits each open list or quote on every line.
func stepsFor(source string) (steps int64) {
	const perCell, perLevel = 1000, 15
	var marks, columns, levels int64
	for line := range strings.Lines(source) {
		if strings.Trim(line, " \t\r\n") == "" {
			marks, columns = 0, 0
		}
		for _, r := range line {
			if strings.ContainsRune("*_~`[]<>-+|", r) {
				marks++
				steps += 2 * marks
			}
		}
		columns = max(columns, int64(strings.Count(line, "|")))
		indent := int64(len(line) - len(strings.TrimLeft(line, " \t>-+*.)0123456789")))
		levels = max(levels, indent)
		steps += perCell*columns + perLevel*levels + indent*indent
	}
	return steps
}

// A writer turns goldmark's tree into the page's markup.
type writer struct {
	*drawing.Canvas
	source   []byte
	depth    int
	isInLink bool
	spent    int   // on addresses, in bytes
	levels   []int // of the headings that the next one may stand under
}

// members are those of an element, beside its children.
type members map[string]any

var tags = map[ast.NodeKind]string{
	ast.KindParagraph: "p", ast.KindBlockquote: "blockquote", ast.KindThematicBreak: "hr", ast.KindCodeSpan: "code",
	ast.KindCodeBlock: "pre", ast.KindFencedCodeBlock: "pre", ast.KindHTMLBlock: "pre", gfm.KindStrikethrough: "del",
	gfm.KindTable: "table", gfm.KindTableHeader: "tr", gfm.KindTableRow: "tr",
}

// membersOf returns nil for a node that needs no element.
func (w *writer) membersOf(node ast.Node) members {
	switch n := node.(type) {
	case *ast.Heading:
		return members{"rank": w.rank(n.Level)}
	case *ast.Emphasis:
		return members{"tag": either(n.Level > 1, "strong", "em")}
	case *ast.List:
		return either(n.IsOrdered(), members{"tag": "ol", "start": n.Start}, members{"tag": "ul"})
	case *ast.ListItem:
		isTask := n.HasChildren() && n.FirstChild().HasChildren() && n.FirstChild().FirstChild().Kind() == gfm.KindTaskCheckBox
		return either(isTask, members{"tag": "li", "look": "task"}, members{"tag": "li"})
	case *gfm.TableCell:
		cell := members{"tag": either(n.Parent().Kind() == gfm.KindTableHeader, "th", "td")}
		if n.Alignment == gfm.AlignCenter || n.Alignment == gfm.AlignRight {
			cell["look"] = n.Alignment.String()
		}
		return cell
	case *ast.Link:
		return w.link(w.address(n.Destination))
	case *ast.Image:
		return w.link(w.address(n.Destination))
	case *ast.AutoLink:
		return w.link(string(n.URL(w.source)))
	}
	if tag, found := tags[node.Kind()]; found {
		return members{"tag": tag}
	}
	return nil
}

// rank numbers headings from 1 and skips no number, as screen readers expect.
func (w *writer) rank(level int) int {
	for len(w.levels) > 0 && w.levels[len(w.levels)-1] >= level {
		w.levels = w.levels[:len(w.levels)-1]
	}
	w.levels = append(w.levels, level)
	return len(w.levels)
}

func (w *writer) address(destination []byte) string {
	if w.spent += len(destination); w.spent > maxAddressBytes {
		return ""
	}
	return unescape(destination)
}

// link keeps the outer address where an image stands in a link, as a badge does.
func (w *writer) link(address string) members {
	if u, err := url.Parse(address); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" || w.isInLink {
		return nil
	}
	return members{"url": strings.ReplaceAll(address, " ", "%20")}
}

func (w *writer) element(node ast.Node, own members) {
	wasInLink := w.isInLink
	w.isInLink = wasInLink || own["url"] != nil
	w.depth++
	w.Object("", func() {
		w.Text("kind", "markup")
		for _, key := range []string{"tag", "rank", "url", "start", "look"} {
			if own[key] != nil {
				w.Value(key, own[key])
			}
		}
		w.Array("children", func() { w.content(node) })
	})
	w.depth--
	w.isInLink = wasInLink
}

func (w *writer) content(node ast.Node) {
	if own := w.textOf(node); own != "" {
		w.Text("", own)
	}
	if n, isText := node.(*ast.Text); isText && n.HardLineBreak() {
		w.element(ast.NewTextBlock(), members{"tag": "br"})
	}
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		if own := w.membersOf(child); own != nil && w.depth < maxDepth {
			w.element(child, own)
		} else {
			w.content(child)
		}
		if child.Type() == ast.TypeBlock && child.NextSibling() != nil {
			w.Text("", " ") // for where the page shows it all on one line
		}
	}
}

// textOf returns the text that a node has apart from its children.
func (w *writer) textOf(node ast.Node) string {
	switch n := node.(type) {
	case *ast.Text:
		value := n.Value(w.source)
		return either(n.IsRaw(), string(value), unescape(value)) + either(n.SoftLineBreak() || n.HardLineBreak(), "\n", "")
	case *ast.AutoLink:
		return string(n.Label(w.source))
	case *ast.Link:
		return either(n.HasChildren(), "", w.address(n.Destination))
	case *ast.Image:
		return either(n.HasChildren(), "", w.address(n.Destination))
	case *ast.RawHTML:
		return string(n.Segments.Value(w.source))
	case *ast.CodeBlock, *ast.FencedCodeBlock:
		return string(n.Lines().Value(w.source))
	case *ast.HTMLBlock:
		lines := string(n.Lines().Value(w.source))
		if n.HasClosure() {
			lines += string(n.ClosureLine.Value(w.source))
		}
		return lines
	case *gfm.TaskCheckBox:
		return either(n.IsChecked, "☑ ", "☐ ")
	}
	return ""
}

// unescape goes by way of HTML, since only goldmark's writer reads escapes and entities in one pass, as \&amp; needs.
func unescape(source []byte) string {
	if !bytes.ContainsAny(source, "\\&\x00") {
		return string(source)
	}
	var out strings.Builder
	buffer := bufio.NewWriterSize(&out, len(source))
	render.DefaultWriter.Write(buffer, source)
	_ = buffer.Flush() // a Builder does not fail
	return html.UnescapeString(out.String())
}

func either[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}
