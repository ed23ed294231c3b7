package bundle

import (
	"crypto/sha256"
	"encoding/base64"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/synapsegen/synapsegen/internal/shared/disk"
	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
)

// A file is a text that the build has read, without a BOM and with plain line ends.
type file struct {
	path string // absolute
	name string // for messages
	text string
}

// at returns the position of a byte offset.
func (f *file) at(offset int) Position {
	before := f.text[:offset]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return Position{f.name, strings.Count(before, "\n") + 1, utf8.RuneCountInString(line) + 1}
}

type digest = [sha256.Size]byte

// sumOf is zero for a file that cannot be read.
func sumOf(path string) (sum digest) {
	if data, err := jsonfile.Read(path); err == nil {
		sum = sha256.Sum256(data)
	}
	return sum
}

// watch notes a file that the page depends on. It comes before the read, so that no edit falls between the two.
func (b *build) watch(path string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if _, known := b.files[path]; !known {
		b.files[path] = sumOf(path)
	}
}

func (b *build) read(path string) ([]byte, error) {
	b.watch(path)
	return jsonfile.Read(b.name(path))
}

func (b *build) readText(path string) (*file, error) {
	data, err := b.read(path)
	if err == nil {
		data, err = jsonfile.Text(b.name(path), data)
	}
	if err != nil {
		return nil, err
	}
	return &file{path, b.name(path), strings.ReplaceAll(string(data), "\r\n", "\n")}, nil
}

// name spells a path for messages, in the way that the page's own was given.
func (b *build) name(path string) string {
	if rel, err := filepath.Rel(disk.Real("."), path); err == nil && b.relativeNames {
		return rel
	}
	return path
}

// nearest returns the first file of one of these names in dir or above it, or "".
func nearest(dir string, names ...string) string {
	for _, name := range names {
		if path := filepath.Join(dir, name); disk.IsFile(path) {
			return path
		}
	}
	if parent := filepath.Dir(dir); parent != dir {
		return nearest(parent, names...)
	}
	return ""
}

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// mediaTypes stands in for package mime, whose answers depend on the machine.
var mediaTypes = map[string]string{
	".apng": "image/apng", ".avif": "image/avif", ".bmp": "image/bmp", ".cur": "image/x-icon", ".gif": "image/gif",
	".ico": "image/x-icon", ".jpeg": "image/jpeg", ".jpg": "image/jpeg", ".png": "image/png", ".svg": "image/svg+xml",
	".webp": "image/webp",
	".aac":  "audio/aac", ".flac": "audio/flac", ".m4a": "audio/mp4", ".mp3": "audio/mpeg", ".ogg": "audio/ogg",
	".opus": "audio/ogg", ".wav": "audio/wav", ".mp4": "video/mp4", ".webm": "video/webm", ".vtt": "text/vtt",
	".eot": "application/vnd.ms-fontobject", ".otf": "font/otf", ".ttc": "font/collection", ".ttf": "font/ttf",
	".woff": "font/woff", ".woff2": "font/woff2",
}

// dataURL returns a file as a URL that needs no further quoting in CSS or in a srcset.
func (b *build) dataURL(path string) (string, error) { return b.dataURLWithin(path, nil) }

// dataURLWithin is dataURL for a file inside the SVG images at these paths.
func (b *build) dataURLWithin(path string, images []string) (string, error) {
	data, err := b.read(path)
	if err != nil {
		return "", err
	}
	mediaType, ok := mediaTypes[extension(path)]
	if !ok {
		mediaType, _, _ = strings.Cut(http.DetectContentType(data), ";")
	}
	if (mediaType == "image/svg+xml" || mediaType == "text/vtt") && utf8.Valid(data) {
		// Text compresses far better than its base64.
		text := disk.PlainText(string(data))
		if mediaType == "image/svg+xml" {
			text = b.embedInSVG(&file{path, b.name(path), text}, append(slices.Clip(images), path))
		}
		return "data:" + mediaType + "," + percentEncode(text, func(r rune) bool {
			return r <= ' ' || r > '~' || strings.ContainsRune(`"#%&'()*<>\`, r)
		}), nil
	}
	return "data:" + mediaType + ";base64," + base64.StdEncoding.EncodeToString(data), nil
}
