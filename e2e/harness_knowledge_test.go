package e2e

import (
	"crypto/rand"
	"encoding/base64"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"sluice/internal/testkit"
	"sluice/internal/testkit/modelserver"
)

type (
	document struct {
		ID, Status, Error, Warning string
		Done, Total, Passages      int
		CanRetry                   bool `json:"can_retry"`
	}
	hit  struct{ Document, Place, Text, URL string }
	hits struct {
		Items   []hit
		Hybrid  bool
		Notices []string
	}
)

// make creates something, and returns its id.
func (c *client) make(path string, fields object, more ...object) string {
	c.t.Helper()
	return as[link](c.post(path, merge(fields, more...)), 201).ID
}

func (c *client) skill(name, body string, more ...object) string {
	c.t.Helper()
	return c.make("/skills", object{"name": name, "description": "When " + name + " is asked for.", "body": body}, more...)
}

// base makes a knowledge base, with any more fields of its body.
func (c *client) base(name string, more ...object) string {
	c.t.Helper()
	return c.make("/knowledge-bases", object{"name": name}, more...)
}

func asFile(name, content string) object {
	return object{"name": name, "content_base64": base64.StdEncoding.EncodeToString([]byte(content))}
}

// takeIn adds a document, which must end with the status.
func (c *client) takeIn(base, status string, fields object, more ...object) document {
	c.t.Helper()
	return c.settles(document{ID: c.make("/knowledge-bases/"+base+"/documents", fields, more...)}, status)
}

func (c *client) document(d document) document {
	c.t.Helper()
	return as[document](c.get("/documents/"+d.ID), 200)
}

func (c *client) settles(d document, status string) document {
	c.t.Helper()
	// The first PDF waits for PDFium to be compiled, which takes the race detector long.
	for range 4 {
		if d = as[document](c.get("/documents/"+d.ID+"?wait=1m"), 200); d.Status == "ready" || d.Status == "failed" {
			break
		}
	}
	if d.Status != status {
		c.t.Fatalf("the document is %s, want %s: %s", d.Status, status, d.Error)
	}
	return d
}

func (c *client) lookUp(query string) hits {
	c.t.Helper()
	return as[hits](c.get("/knowledge/search?query="+url.QueryEscape(query)), 200)
}

// cites are the documents and places of the hits.
func (h hits) cites() (all []string) {
	for _, hit := range h.Items {
		all = append(all, hit.Document+": "+hit.Place)
	}
	return all
}

// sample is a file that a real program saved.
func (c *client) sample(name string) string {
	c.t.Helper()
	content, err := os.ReadFile(filepath.Join(testkit.Root(c.t), "internal", "passage", "testdata", name))
	must(c.t, err)
	return string(content)
}

// byTopic is an embedding model that knows of three topics, by words that stand for each.
func byTopic(r asked) (answer turn) {
	for _, text := range r.Prompts {
		vector := make([]float32, 3)
		for i, words := range []string{"refund money", "delivery parcel", "holiday vacation"} {
			for word := range strings.FieldsSeq(words) {
				vector[i] += float32(strings.Count(strings.ToLower(text), word))
			}
		}
		answer.Vectors = append(answer.Vectors, vector)
	}
	return answer
}

// embedder costs $1 for each request.
func (c *client) embedder(name string, s script) *brain {
	c.t.Helper()
	b := &brain{}
	b.follow(s)
	b.Server = modelserver.New(c.t, modelKey, func(r asked) turn { return (*b.script.Load())(r) })
	b.ID = c.make("/models", object{
		"name": name, "kind": "embedding", "provider": "openai", "model": "scripted", "base_url": b.URL, "api_key": modelKey, "input_price": 10_000,
	})
	return b
}

func newSkill(w *world) object {
	return merge(newName(w), object{"description": "For tests.", "body": "Some text."})
}

func newSkillFile(*world) object {
	return object{"content": "---\nname: " + rand.Text() + "\ndescription: For tests.\n---\nSome text."}
}

func newText(w *world) object { return merge(newName(w), object{"content": "Some text."}) }

func newProject(w *world) object {
	return merge(newName(w), object{"default_agent_id": w.agent.ID, "sharing": object{"everyone": true}})
}
