package secret

import (
	"net/url"
	"os"
	"regexp"
	"strings"
)

// variable leaves a bare $ alone, which os.Expand would not.
var variable = regexp.MustCompile(`\$\{\w+\}`)

// Expand replaces each ${NAME} from the environment, and adds its value to the set. unset names those that have none.
func (s *Set) Expand(text string) (expanded string, unset []string) {
	expanded = variable.ReplaceAllStringFunc(text, func(use string) string {
		name := strings.Trim(use, "${}")
		value := os.Getenv(name)
		if s.Add(value); value == "" {
			unset = append(unset, name)
		}
		if address, err := url.Parse(value); err == nil && address.Host != "" && len(address.Path) >= minCredential {
			s.Add(address.Path) // a server's error quotes only this part
		}
		return value
	})
	return expanded, unset
}

// An Argument is the value of a flag or a variable whose name says that it is secret.
type Argument struct{ Name, Value string }

var urlPassword = regexp.MustCompile(`://[^/:@]*:([^/]+)@`)

var secretName = regexp.MustCompile(`(?i)^[\w.-]*(key|token|secret|passw(or)?d)$`)

// ArgumentsOf returns the secrets that are written out in a command, also within a script for a shell.
func ArgumentsOf(command []string) (found []Argument) {
	words := strings.Fields(strings.Join(command, " "))
	for i, word := range words {
		name, value, joined := strings.Cut(word, "=")
		if !joined && strings.HasPrefix(word, "-") && i+1 < len(words) && !strings.HasPrefix(words[i+1], "-") {
			value = words[i+1]
		}
		value = strings.Trim(value, `"'`)
		if match := urlPassword.FindStringSubmatch(word); match != nil {
			name, value = "password", match[1]
		}
		if secretName.MatchString(name) && value != "" && !isReference(value) {
			found = append(found, Argument{name, value})
		}
	}
	return found
}

// isReference reports whether a value only says where the secret is: in a variable, or in a file.
func isReference(value string) bool {
	_, err := os.Stat(value)
	return err == nil || strings.HasPrefix(value, "$")
}
