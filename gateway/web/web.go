// Package web holds the playground and the API browser. They are plain files
// that load nothing from outside, and use only the public REST API.
package web

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"

	swagger "github.com/swaggest/swgui/v5/static"
)

//go:embed static
var static embed.FS

// Pictures in Swagger UI's style sheet are data: addresses.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// types does not leave it to the system, which on Windows may call a script plain text.
var types = map[string]string{
	".html": "text/html; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".svg":  "image/svg+xml",
	".json": "application/json",
}

// Files returns a handler for each path, by its http.ServeMux pattern. specs
// has the OpenAPI documents, by their paths.
func Files(specs map[string][]byte, acceptsGzip func(*http.Request) bool) (map[string]http.HandlerFunc, error) {
	files := map[string]http.HandlerFunc{"/docs": toDocs}
	for name, spec := range specs {
		files[name] = serve(name, acceptsGzip, func() ([]byte, error) { return spec, nil })
	}
	for _, name := range []string{"swagger-ui-bundle.js", "swagger-ui.css"} {
		files["/docs/"+name] = serve(name, acceptsGzip, func() ([]byte, error) { return unzip(name + ".gz") })
	}
	err := fs.WalkDir(static, "static", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			pattern := strings.Replace(strings.TrimPrefix(name, "static"), "index.html", "{$}", 1)
			files[pattern] = serve(name, acceptsGzip, func() ([]byte, error) { return static.ReadFile(name) })
		}
		return err
	})
	return files, err
}

func unzip(name string) ([]byte, error) {
	packed, err := swagger.FS.ReadFile(name)
	if err != nil {
		return nil, err
	}
	plain, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(plain)
}

// file is the content of a built-in file, and the tag by which a cache knows it.
type file struct {
	content []byte
	etag    string
}

func newFile(content []byte) file {
	return file{content, fmt.Sprintf(`"%.12x"`, sha256.Sum256(content))}
}

// serve compresses a file only once, so a request for it costs no work that would need a turn.
func serve(name string, acceptsGzip func(*http.Request) bool, read func() ([]byte, error)) http.HandlerFunc {
	plain := sync.OnceValue(func() file {
		content, err := read()
		if err != nil {
			panic(err) // The files are built in, so the build is broken.
		}
		return newFile(content)
	})
	packed := sync.OnceValue(func() file {
		var content bytes.Buffer
		w := gzip.NewWriter(&content)
		_, _ = w.Write(plain().content) // A buffer takes every write.
		_ = w.Close()
		return newFile(content.Bytes())
	})
	return func(w http.ResponseWriter, r *http.Request) {
		f := plain()
		// A part of a compressed file could not be unpacked.
		if acceptsGzip(r) && r.Header.Get("Range") == "" {
			f = packed()
			w.Header().Set("Content-Encoding", "gzip")
		}
		w.Header().Add("Vary", "Accept-Encoding")
		w.Header().Set("Content-Type", types[path.Ext(name)])
		w.Header().Set("Content-Security-Policy", policy)
		// A browser asks every time, and gets 304 while the tag still matches.
		w.Header().Set("Cache-Control", "no-cache")
		w.Header().Set("ETag", f.etag)
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(f.content))
	}
}

// toDocs redirects by a relative address. http.Redirect would make it absolute,
// which loses any prefix that a proxy serves the gateway under.
func toDocs(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Location", "docs/")
	w.WriteHeader(http.StatusTemporaryRedirect)
}
