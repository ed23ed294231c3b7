package load

import (
	"archive/tar"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/signal"
	"regexp"
	"slices"
	"strings"
	"syscall"

	"github.com/synapsegen/synapsegen/internal/shared/disk"
	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
	"github.com/synapsegen/synapsegen/internal/shared/process"
)

// What we read of the npm package.
const (
	packageName   = "@modelcontextprotocol/ext-apps"
	manifestEntry = "package.json"
	sourceEntry   = "dist/src"
	schemaEntry   = "dist/src/generated/schema.json"
	versionEntry  = "dist/src/spec.types.d.ts"
)

// maxArchive bounds the unpacked bytes that we pass over. A release unpacks to about 1 MiB.
const maxArchive = 128 << 20

var (
	latestVersion = regexp.MustCompile(`LATEST_PROTOCOL_VERSION\b[^"'\n]*["']([^"'\n]+)["']`)
	npmVersion    = regexp.MustCompile(`^(v?\d+\.\d+\.\d+(-[0-9A-Za-z.-]+)?|latest|next)$`)
)

// A Release is one version of the npm package.
type Release struct {
	*Spec
	schema, license []byte
	constants       map[string]string // all that it declares
}

// OpenRelease reads the package from a tarball or a folder.
func OpenRelease(path string) (*Release, error) {
	files, entries := onDisk(path), []string(nil)
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		if files, entries, err = untar(path); err != nil {
			return nil, err
		}
	} else {
		// A folder that cannot be listed declares nothing, which is reported below.
		_ = fs.WalkDir(os.DirFS(path), sourceEntry, func(entry string, _ fs.DirEntry, err error) error {
			entries = append(entries, entry)
			return err
		})
	}
	name, schema, err := files(schemaEntry)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, problem.Problem{
			File:   path,
			Text:   fmt.Sprintf("holds neither %s nor %s", schemaFile, schemaEntry),
			Remedy: fmt.Sprintf("Give a spec folder, or %s 1.2.2 or later.", packageName),
		}
	} else if err != nil {
		return nil, err
	}
	s, err := FromSchema(name, schema)
	if err != nil {
		return nil, err
	}
	name, data, err := files(manifestEntry)
	if err != nil {
		return nil, err
	}
	manifest, err := jsonfile.Parse(name, data)
	if err != nil {
		return nil, err
	}
	fields, _ := manifest.(map[string]any)
	s.Provenance = Provenance{Format: format, Path: schemaEntry, SHA256: fmt.Sprintf("%x", sha256.Sum256(schema))}
	s.Provenance.Package, _ = fields["name"].(string)
	s.Provenance.PackageVersion, _ = fields["version"].(string)
	name, data, _ = files(versionEntry)
	match := latestVersion.FindSubmatch(data)
	if match == nil {
		return nil, problem.Problem{
			File:   name,
			Text:   "LATEST_PROTOCOL_VERSION is not there",
			Remedy: "Pass the package's schema file itself, which takes the built-in protocol version.",
		}
	}
	s.Provenance.ProtocolVersion = string(match[1])
	_, license, _ := files(licenseFile) // only vendoring needs it
	r := &Release{Spec: s, schema: schema, license: license}
	return r, errors.Join(s.Provenance.check(path), r.readConstants(path, files, entries))
}

// readConstants looks in every .d.ts file, because releases move their declarations about.
func (r *Release) readConstants(path string, files folder, entries []string) (err error) {
	var text []byte
	for _, entry := range entries {
		if isDeclaration(entry) {
			_, data, err := files(entry)
			if err != nil {
				return err
			}
			text = append(append(text, disk.PlainText(string(data))...), '\n')
		}
	}
	if r.constants, err = parseConstants(path, text); r.constants == nil {
		r.Warnings = append(r.Warnings, problem.Problem{
			File:   path,
			Text:   "declares no MIME type, extension id or _meta keys, so those of the supplement apply",
			Remedy: "Give the whole package, with its .d.ts files.",
		})
	}
	r.Provenance.Constants = changedConstants(r.constants, &r.Supplement)
	return err
}

// untar keeps the few entries that we need in memory, so no path in the archive reaches the disk.
func untar(path string) (folder, []string, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	defer func() { _ = f.Close() }()
	unpacked := &io.LimitedReader{N: maxArchive}
	damaged := func(err error) error {
		if unpacked.N == 0 {
			return problem.Problem{File: path, Text: fmt.Sprintf("unpacks to more than the limit of %d MiB", maxArchive>>20)}
		}
		return problem.Problem{File: path, Text: "not a whole .tgz archive: " + err.Error(), Remedy: "Get one with: npm pack " + packageName}
	}
	if unpacked.R, err = gzip.NewReader(f); err != nil {
		return nil, nil, damaged(err)
	}
	entries := map[string][]byte{}
	for archive := tar.NewReader(unpacked); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, nil, damaged(err)
		}
		_, entry, _ := strings.Cut(strings.TrimPrefix(header.Name, "./"), "/")
		if header.Typeflag == tar.TypeReg && (isDeclaration(entry) || slices.Contains([]string{manifestEntry, schemaEntry, licenseFile}, entry)) {
			if entries[entry], err = jsonfile.ReadAll(path+": "+entry, archive); errors.Is(err, io.ErrUnexpectedEOF) {
				return nil, nil, damaged(io.ErrUnexpectedEOF)
			} else if err != nil {
				return nil, nil, err
			}
		}
	}
	// gzip verifies its checksum only at the very end.
	if _, err := io.Copy(io.Discard, unpacked); err != nil || unpacked.N == 0 {
		return nil, nil, damaged(err)
	}
	return func(entry string) (string, []byte, error) {
		name := path + ": " + entry
		if data, ok := entries[entry]; ok {
			return name, data, nil
		}
		return name, nil, fmt.Errorf("%s: %w", name, fs.ErrNotExist)
	}, slices.Sorted(maps.Keys(entries)), nil
}

// FetchRelease opens a tarball or, given a version, has the user's npm fetch one.
func FetchRelease(source string) (*Release, error) {
	if disk.Exists(source) {
		return OpenRelease(source)
	}
	if !npmVersion.MatchString(source) {
		return nil, problem.Problem{
			File:   source,
			Text:   "neither a file nor a version",
			Remedy: "Give a version of " + packageName + ", such as 2.2.0, or its tarball.",
		}
	}
	// Ctrl-C ends npm rather than us, so that the folder is removed.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	disk.Sweep(os.TempDir())
	dir, err := os.MkdirTemp("", disk.TempPattern())
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	tarball, err := process.NpmPack(ctx, ".", packageName+"@"+source, dir)
	if errors.Is(err, process.ErrNoNpm) {
		return nil, problem.Problem{
			Text:   "adding a spec by version needs npm, which is not on PATH",
			Remedy: "Download the tarball of " + packageName + " and pass its path. That needs no Node.",
		}
	} else if err != nil {
		return nil, err
	}
	return OpenRelease(tarball)
}
