package bundle

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2/css"

	"github.com/synapsegen/synapsegen/internal/shared/disk"
)

const tailwindPackage = "tailwindcss"

var (
	tailwindRules = []string{
		"@tailwind", "@apply", "@theme", "@source", "@utility", "@variant", "@custom-variant", "@plugin", "@config", "@reference",
	}
	// mayUseTailwind spares other stylesheets the lexer.
	mayUseTailwind = regexp.MustCompile(strings.Join(tailwindRules, "|"))
)

// A directive is a rule that only Tailwind understands.
type directive struct {
	name, argument string
	file           *file
	offset         int
}

// noteTailwind records the directives in some CSS that starts at an offset in a file.
func (b *build) noteTailwind(f *file, offset int, text string) {
	if !strings.Contains(text, tailwindPackage) && !mayUseTailwind.MatchString(text) {
		return
	}
	tokens := splitCSS(text)
	for i, t := range tokens {
		if t.kind == css.AtKeywordToken {
			if d := (directive{t.text, firstArgument(tokens[i+1:]), f, offset + t.offset}); d.isTailwinds() {
				b.mu.Lock()
				b.directives = append(b.directives, d)
				b.mu.Unlock()
			}
		}
	}
}

func firstArgument(tokens []cssToken) string {
	for _, t := range tokens {
		if ref, ok := t.url(); ok {
			return ref
		} else if !t.isBlank() {
			return unquoteCSS(t.text)
		}
	}
	return ""
}

func (d directive) isTailwinds() bool {
	if d.name == "@import" {
		name, part, _ := strings.Cut(d.argument, "/")
		return name == tailwindPackage && slices.Contains([]string{"", "index", "theme", "utilities"}, strings.TrimSuffix(part, ".css"))
	}
	return slices.Contains(tailwindRules, d.name) && !strings.HasPrefix(d.argument, "--") // "@apply --name" is a mixin of CSS itself
}

// rank is lowest for the directives that mark the file to give to Tailwind.
func (d directive) rank() int {
	switch {
	case isInstalled(d.file.path):
		return 3
	case d.name == "@import" && d.argument == tailwindPackage:
		return 0
	case d.name == "@import", d.name == "@tailwind":
		return 1
	}
	return 2
}

// checkTailwind gives one message for the page. It is a warning if the page can be bundled, since
// the page may get its styles in another way, such as from Tailwind's script.
func (b *build) checkTailwind() {
	if b.directives == nil {
		return
	}
	d := slices.MinFunc(b.directives, func(d, e directive) int {
		return cmp.Or(d.rank()-e.rank(), strings.Compare(d.file.path, e.file.path), d.offset-e.offset)
	})
	report, name := b.warn, d.name
	if d.name == "@import" {
		name = fmt.Sprintf("@import %q", d.argument)
		if d.argument == tailwindPackage {
			report = b.fail
		}
	}
	report(d.file.at(d.offset), name+" needs Tailwind, which bundle does not run", b.tailwindRecipe(d))
}

func (b *build) tailwindRecipe(d directive) string {
	var steps []string
	input := d.file.path
	if d.file == b.page || isInstalled(d.file.path) {
		input = filepath.Join(filepath.Dir(b.page.path), "tailwind.css")
		steps = append(steps, "Move the styles that use Tailwind into "+b.name(input)+".")
	}
	output := strings.TrimSuffix(input, filepath.Ext(input)) + ".built.css"
	base := disk.Real(filepath.Dir(nearest(filepath.Dir(b.page.path), "synapsegen.yaml"))) // "." without one
	packages, command := "tailwindcss @tailwindcss/cli", []string{"npx", tailwindPackage}
	// Tailwind 4 reads every file below its working folder. Words in the bundled pages would become
	// classes, and so each build would change the next.
	top, _, _ := strings.Cut(disk.SlashFrom(base, input), "/")
	caveat := ""
	switch folder := filepath.Join(base, top); {
	case d.name == "@tailwind":
		packages = "tailwindcss@3"
	case top != ".." && disk.Within(b.page.path, folder):
		base, command = folder, append(command, "--cwd", top)
	default:
		caveat = ` Keep Tailwind from reading generated folders, with @source not "FOLDER".`
	}
	command = append(command, "-i", disk.SlashFrom(base, input), "-o", disk.SlashFrom(base, output))
	for i, word := range command {
		if !plainWord.MatchString(word) {
			command[i] = jsString(word)
		}
	}
	return strings.Join(append(steps,
		`Run "npm install -D `+packages+`", and add this line to synapsegen.yaml:`,
		"    before: [["+strings.Join(command, ", ")+"]]",
		fmt.Sprintf(`Then link or import %s in place of %s, and run "synapsegen build".%s`, filepath.Base(output), filepath.Base(input), caveat),
	), "\n")
}

// plainWord matches what needs no quotes in a YAML list.
var plainWord = regexp.MustCompile(`^[\w./-]+$`)
