// Package pages turns an HTML page and the files that it uses into one self-contained page.
package pages

import _ "golang.org/x/net/html"
