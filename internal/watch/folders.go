// Package watch keeps a preview up to date while its author edits.
package watch

import _ "github.com/fsnotify/fsnotify"
