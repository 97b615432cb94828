package e2e

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"syscall"
	"testing"

	"sluice/internal/testkit"
)

type notification struct {
	ID, Kind, Title, Body, URL string
	ConnectionID               string `json:"connection_id"`
	CallID                     string `json:"call_id"`
	ReadAt                     string `json:"read_at"`
}

// told is this person's notifications, oldest first.
func (c *client) told() []notification {
	c.t.Helper()
	log := as[list[notification]](c.get("/notifications?limit=200"), 200).Items
	slices.Reverse(log)
	return log
}

// hears waits until this person has as many notifications as there are kinds, and checks that they are of those.
func (c *client) hears(kinds ...string) (log []notification) {
	c.t.Helper()
	testkit.Eventually(c.t, fmt.Sprint(c.Email, " to hear of ", kinds), func() bool { log = c.told(); return len(log) >= len(kinds) })
	var got []string
	for _, n := range log {
		got = append(got, n.Kind)
	}
	equal(c.t, "what "+c.Email+" was told", got, kinds)
	return log
}

// delivered waits until no mail and no webhook request is left to send.
func (s *instance) delivered(t testing.TB) {
	t.Helper()
	testkit.Eventually(t, "every delivery", func() bool { return len(s.query(t, "SELECT id::text FROM deliveries")) == 0 })
}

// mailServer is a real one: Mailpit.
type mailServer struct {
	address string
	api     *client
}

type letter struct {
	ID, MessageID, Subject, Text, HTML string
	To, Cc, Bcc                        []struct{ Address string }
}

func newMailServer(t testing.TB, flags ...string) *mailServer {
	t.Helper()
	own, _ := exec.LookPath(filepath.Join(testkit.Root(t), ".tools", "mailpit", "bin", "mailpit"))
	installed, _ := exec.LookPath("mailpit")
	if own+installed == "" {
		t.Fatal("there is no mailpit: run make test, which fetches it")
	}
	web := fmt.Sprintf("127.0.0.1:%d", testkit.FreePort(t))
	m := &mailServer{address: fmt.Sprintf("127.0.0.1:%d", testkit.FreePort(t)), api: (&instance{URL: "http://" + web}).nobody(t)}
	running := spawn(t, exec.Command(cmp.Or(own, installed), append(flags, "--listen", web, "--smtp", m.address,
		"--database", filepath.Join(t.TempDir(), "mail.db"), "--disable-version-check", "--smtp-disable-rdns")...), &output{})
	t.Cleanup(func() { running.end(syscall.SIGKILL) })
	testkit.Eventually(t, "Mailpit to start", m.api.instance.ready)
	return m
}

func mailSettings(smtpURL string) []string {
	return []string{"SLUICE_SMTP_URL=" + smtpURL, "SLUICE_MAIL_FROM=Sluice <sluice@example.com>"}
}

// inbox is the mail to an address, oldest first.
func (m *mailServer) inbox(address string) (letters []letter) {
	m.api.t.Helper()
	for _, found := range slices.Backward(as[struct{ Messages []letter }](m.api.get("/search?query="+url.QueryEscape("to:"+address)), 200).Messages) {
		letters = append(letters, as[letter](m.api.get("/message/"+found.ID), 200))
	}
	return letters
}

func (m *mailServer) subjects(address string) (subjects []string) {
	m.api.t.Helper()
	for _, l := range m.inbox(address) {
		subjects = append(subjects, l.Subject)
	}
	return subjects
}

// receiver stands for a service that takes webhooks.
type receiver struct {
	URL string

	mu       sync.Mutex
	requests []posted
}

type posted struct {
	header http.Header
	body   string
}

// newReceiver answers its first requests with the statuses, and the rest with 204.
func newReceiver(t testing.TB, statuses ...int) *receiver {
	r := &receiver{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		body, _ := io.ReadAll(request.Body)
		r.mu.Lock()
		defer r.mu.Unlock()
		w.Header().Set("Location", "/elsewhere")
		w.WriteHeader(append(statuses[min(len(r.requests), len(statuses)):], http.StatusNoContent)[0])
		r.requests = append(r.requests, posted{request.Header, string(body)})
	}))
	t.Cleanup(server.Close)
	r.URL = server.URL + "/hooks/marker-path-secret"
	return r
}

// got waits for at least so many requests, and returns all.
func (r *receiver) got(t testing.TB, count int) (all []posted) {
	t.Helper()
	testkit.Eventually(t, fmt.Sprint(count, " webhook requests"), func() bool {
		r.mu.Lock()
		defer r.mu.Unlock()
		all = slices.Clone(r.requests)
		return len(all) >= count
	})
	return all
}

type webhook struct {
	ID, Name, Secret string
	LastError        string `json:"last_error"`
}

func (c *client) webhook(url string, more ...object) webhook {
	c.t.Helper()
	return as[webhook](c.post("/webhooks", merge(object{"url": url}, more...)), 201)
}
