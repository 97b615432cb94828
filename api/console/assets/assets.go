// Package assets embeds the console's styles, script, fonts and icons.
//
// Two folders hold other people's files, unmodified, each beside its licence: static/geist is from the npm package
// geist 1.10.0, and lucide from lucide-static 1.94.0.
package assets

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"time"
)

// Prefix starts the URL of every asset.
const Prefix = "/assets/"

var (
	//go:embed static
	static embed.FS
	//go:embed lucide
	lucide embed.FS

	// root holds one hash of all the files, so that a style sheet can name a font by a relative URL.
	root = Prefix + digest() + "/"
)

// The system's table of types differs between machines, and browsers refuse a script or a style of the wrong type.
var contentTypes = map[string]string{
	".css":   "text/css; charset=utf-8",
	".js":    "text/javascript; charset=utf-8",
	".svg":   "image/svg+xml",
	".txt":   "text/plain; charset=utf-8",
	".woff2": "font/woff2",
}

// URL is where a file of the static folder is served. It changes with the content, so browsers may keep it for good.
func URL(name string) string { return root + name }

// Serve answers a request for a URL.
func Serve(w http.ResponseWriter, r *http.Request) {
	name, current := strings.CutPrefix(r.URL.Path, root)
	content, err := static.ReadFile("static/" + name)
	if !current || err != nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", contentTypes[path.Ext(name)])
	w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
}

// Icon is the markup of a Lucide icon, on one line.
func Icon(name string) (string, error) {
	content, err := lucide.ReadFile("lucide/" + name + ".svg")
	return strings.Join(strings.Fields(string(content)), " "), err
}

func digest() string {
	hash := sha256.New()
	err := fs.WalkDir(static, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := static.ReadFile(name)
		fmt.Fprintf(hash, "%s %d %s", name, len(content), content)
		return err
	})
	if err != nil {
		panic(err) // An embedded file is always readable.
	}
	return fmt.Sprintf("%.8x", hash.Sum(nil))
}
