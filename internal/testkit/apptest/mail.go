package apptest

import (
	"cmp"
	"fmt"
	"net/url"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/program"
)

// MailServer is a real mail server, Mailpit.
type MailServer struct {
	Address string
	api     *Client
}

// Mail is a message that the MailServer took.
type Mail struct {
	ID, MessageID, Subject, Text, HTML string
	To, Cc, Bcc                        []struct{ Address string }
}

// NewMailServer runs Mailpit, with any more flags, until the test ends.
func NewMailServer(t testing.TB, flags ...string) *MailServer {
	t.Helper()
	own, _ := exec.LookPath(filepath.Join(testkit.Root(t), ".tools", "mailpit", "bin", "mailpit"))
	installed, _ := exec.LookPath("mailpit")
	if own+installed == "" {
		t.Fatal("there is no mailpit: run make test, which fetches it")
	}
	web := fmt.Sprintf("127.0.0.1:%d", testkit.FreePort(t))
	m := &MailServer{Address: fmt.Sprintf("127.0.0.1:%d", testkit.FreePort(t)), api: (&Instance{URL: "http://" + web}).Anonymous(t)}
	running := program.Start(t, exec.Command(cmp.Or(own, installed), append(flags, "--listen", web, "--smtp", m.Address,
		"--database", filepath.Join(t.TempDir(), "mail.db"), "--disable-version-check", "--smtp-disable-rdns")...), &program.Output{})
	t.Cleanup(func() { running.Signal(syscall.SIGKILL) })
	testkit.Eventually(t, "Mailpit to start", m.api.Instance.Ready)
	return m
}

// MailSettings are the settings that send Sluice's mail to an SMTP server.
func MailSettings(smtpURL string) []string {
	return []string{"SLUICE_SMTP_URL=" + smtpURL, "SLUICE_MAIL_FROM=Sluice <sluice@example.com>"}
}

// Inbox is the mail to an address, oldest first.
func (m *MailServer) Inbox(address string) (letters []Mail) {
	m.api.T.Helper()
	for _, found := range slices.Backward(As[struct{ Messages []Mail }](m.api.Get("/search?query="+url.QueryEscape("to:"+address)), 200).Messages) {
		letters = append(letters, As[Mail](m.api.Get("/message/"+found.ID), 200))
	}
	return letters
}

// Subjects lists the subjects of the mail to an address, oldest first.
func (m *MailServer) Subjects(address string) (subjects []string) {
	m.api.T.Helper()
	for _, l := range m.Inbox(address) {
		subjects = append(subjects, l.Subject)
	}
	return subjects
}
