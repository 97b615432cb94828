package apptest

import (
	"encoding/base64"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"sluice/internal/testkit"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/modelserver"
)

// Document is a document in a knowledge base.
type Document struct {
	ID, Status, Error, Warning string
	Done, Total, Passages      int
	CanRetry                   bool `json:"can_retry"`
}

// Hit is a passage that a search found.
type Hit struct{ Document, Place, Text, URL string }

// Hits is the result of a search of knowledge.
type Hits struct {
	Items   []Hit
	Hybrid  bool
	Notices []string
}

// NewSkill creates a skill, and returns its id.
func (c *Client) NewSkill(name, body string, more ...Object) string {
	c.T.Helper()
	return c.Create("/skills", Object{"name": name, "description": "When " + name + " is asked for.", "body": body}, more...)
}

// NewKnowledgeBase creates a knowledge base, with any more fields of its body, and returns its id.
func (c *Client) NewKnowledgeBase(name string, more ...Object) string {
	c.T.Helper()
	return c.Create("/knowledge-bases", Object{"name": name}, more...)
}

// FileFields is the body that uploads a file.
func FileFields(name, content string) Object {
	return Object{"name": name, "content_base64": base64.StdEncoding.EncodeToString([]byte(content))}
}

// AddDocument adds a document, which must end with the status.
func (c *Client) AddDocument(base, status string, fields Object, more ...Object) Document {
	c.T.Helper()
	return c.AwaitDocument(Document{ID: c.Create("/knowledge-bases/"+base+"/documents", fields, more...)}, status)
}

// Document reads a document as it stands.
func (c *Client) Document(d Document) Document {
	c.T.Helper()
	return As[Document](c.Get("/documents/"+d.ID), 200)
}

// AwaitDocument waits until a document has been read, which must end with the status.
func (c *Client) AwaitDocument(d Document, status string) Document {
	c.T.Helper()
	// The first PDF waits for PDFium to be compiled, which takes the race detector long.
	for range 4 {
		d = As[Document](c.Get("/documents/"+d.ID+"?wait=1m"), 200)
		if d.Status == "ready" || d.Status == "failed" {
			break
		}
	}
	if d.Status != status {
		c.T.Fatalf("the document is %s, want %s: %s", d.Status, status, d.Error)
	}
	return d
}

// SearchKnowledge searches every knowledge base that this caller can read.
func (c *Client) SearchKnowledge(query string) Hits {
	c.T.Helper()
	return As[Hits](c.Get("/knowledge/search?query="+url.QueryEscape(query)), 200)
}

// Citations lists the hits, each as "document: place".
func (h Hits) Citations() (all []string) {
	for _, hit := range h.Items {
		all = append(all, hit.Document+": "+hit.Place)
	}
	return all
}

// SampleFile returns the content of a file that a real program saved.
func (c *Client) SampleFile(name string) string {
	c.T.Helper()
	content, err := os.ReadFile(filepath.Join(testkit.Root(c.T), "internal", "knowledge", "passage", "testdata", name))
	assert.NoError(c.T, err)
	return string(content)
}

// EmbedByTopic is the script of an embedding model that knows three topics, each by two words.
func EmbedByTopic(r ModelRequest) (answer Turn) {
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

// NewEmbeddingModel adds a scripted embedding model, which costs $1 for each request.
func (c *Client) NewEmbeddingModel(name string, s Script) *Model {
	c.T.Helper()
	b := &Model{}
	b.Follow(s)
	b.Server = modelserver.New(c.T, ModelKey, func(r ModelRequest) Turn { return (*b.Script.Load())(r) })
	b.ID = c.Create("/models", Object{
		"name": name, "kind": "embedding", "provider": "openai", "model": "scripted", "base_url": b.URL, "api_key": ModelKey,
		"input_price": 10_000,
	})
	return b
}
