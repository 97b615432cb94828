package notify

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	netmail "net/mail"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/google/uuid"
	"github.com/wneessen/go-mail"
)

// Mailer sends mail through the operator's mail server. The operator chose that server, so it needs no entry in an
// allowlist.
type Mailer struct {
	host    string
	options []mail.Option
	from    *netmail.Address
}

// defaultSMTPPorts has the port for each scheme that SLUICE_SMTP_URL may have.
var defaultSMTPPorts = map[string]string{"smtp": "587", "smtps": "465"}

// NewMailer builds a mailer from the settings SLUICE_SMTP_URL and SLUICE_MAIL_FROM. Its errors name the setting, and
// never quote the URL, which may hold a password.
func NewMailer(smtpURL, from string, roots *x509.CertPool) (*Mailer, error) {
	server, err := url.Parse(strings.TrimSpace(smtpURL))
	if err != nil || !isSMTPServer(server) {
		return nil, errors.New("SLUICE_SMTP_URL: write smtp://user:password@host:587 or " +
			"smtps://user:password@host:465, with the password percent-encoded")
	}
	port, err := strconv.ParseUint(cmp.Or(server.Port(), defaultSMTPPorts[server.Scheme]), 10, 16)
	if err != nil || port == 0 {
		return nil, errors.New("SLUICE_SMTP_URL: the port is not a number from 1 to 65535")
	}
	sender, err := netmail.ParseAddress(strings.TrimSpace(from))
	if err != nil {
		return nil, errors.New("SLUICE_MAIL_FROM: write an address, like Sluice <sluice@example.com>")
	}
	return &Mailer{host: server.Hostname(), options: clientOptions(server, int(port), roots), from: sender}, nil
}

// isSMTPServer reports whether a URL names a mail server and nothing more: no path, query or fragment.
func isSMTPServer(server *url.URL) bool {
	_, knownScheme := defaultSMTPPorts[server.Scheme]
	hasExtras := strings.Trim(server.Path, "/") != "" || server.RawQuery != "" || server.Fragment != ""
	return knownScheme && server.Hostname() != "" && !hasExtras
}

func clientOptions(server *url.URL, port int, roots *x509.CertPool) []mail.Option {
	options := []mail.Option{
		mail.WithPort(port),
		mail.WithTimeout(sendTimeout),
		mail.WithTLSPolicy(mail.TLSOpportunistic),
		mail.WithTLSConfig(&tls.Config{ServerName: server.Hostname(), RootCAs: roots, MinVersion: tls.VersionTLS12}),
		// If one of these commands failed after the server had accepted a message, the message would be sent twice.
		mail.WithoutRset(),
		mail.WithoutNoop(),
	}
	if server.Scheme == "smtps" {
		options = append(options, mail.WithSSL())
	}
	if server.User != nil {
		password, _ := server.User.Password()
		options = append(options,
			mail.WithUsername(server.User.Username()),
			mail.WithPassword(password),
			// The library sends a password by PLAIN or LOGIN only over TLS, or to the local machine.
			mail.WithOpportunisticSMTPAuth(mail.SMTPAuthPlain, mail.SMTPAuthLogin, mail.SMTPAuthSCRAMSHA256),
		)
	}
	return options
}

// Greet checks the settings: it connects and signs in as a delivery would, and sends nothing.
func (m *Mailer) Greet(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, sendTimeout)
	defer cancel()
	client, err := mail.NewClient(m.host, m.options...)
	if err != nil {
		return fmt.Errorf("SLUICE_SMTP_URL: %w", err)
	}
	if err := client.DialWithContext(ctx); err != nil {
		return fmt.Errorf("SLUICE_SMTP_URL: %w", err)
	}
	return client.Close()
}

// send delivers one mail. The id becomes its Message-ID, so that a reader can recognize a mail that is sent twice.
func (m *Mailer) send(ctx context.Context, id uuid.UUID, content message, footer string) error {
	email := m.compose(id, content, footer)
	ctx, cancel := context.WithTimeout(ctx, sendTimeout)
	defer cancel()
	client, err := mail.NewClient(m.host, m.options...)
	if err != nil {
		return fmt.Errorf("set up the mail client: %w", err)
	}
	err = client.DialAndSendWithContext(ctx, email)
	if email.IsDelivered() {
		return nil
	}
	// Only a missing mailbox is permanent. The operator can fix any other refusal, such as of the password or of
	// relaying.
	if refusal, ok := errors.AsType[*mail.SendError](err); ok && noSuchMailbox(refusal) {
		return fmt.Errorf("the mail server has no such recipient (%d): %w", refusal.ErrorCode(), errNoSuchMailbox)
	}
	return err
}

// compose writes a mail in plain text only, so that nothing that a user or a server wrote is read as markup.
func (m *Mailer) compose(id uuid.UUID, content message, footer string) *mail.Msg {
	email := mail.NewMsg(mail.WithNoDefaultUserAgent())
	email.FromMailAddress(m.from)
	email.ToMailAddress(&netmail.Address{Address: content.To})
	// A mail program would decode anything that looks like a MIME encoded word, which starts with "=?".
	email.Subject(strings.ReplaceAll(content.Title, "=?", "= ?"))
	atDomain := m.from.Address[strings.LastIndex(m.from.Address, "@"):]
	email.SetMessageIDWithValue(id.String() + atDomain)
	email.SetGenHeader("Auto-Submitted", "auto-generated")
	email.SetBodyString(mail.TypeTextPlain, content.Body+"\n\n"+content.URL+"\n"+footer)
	return email
}

// noSuchMailbox reports whether the server refused the recipient because the mailbox does not exist. It reads the
// enhanced status code of RFC 3463, since servers also answer a plain 550 when they refuse to relay.
func noSuchMailbox(refusal *mail.SendError) bool {
	codes := []string{"5.1.1", "5.1.2", "5.1.3", "5.1.10", "5.2.1"}
	return refusal.Reason == mail.ErrSMTPRcptTo && slices.Contains(codes, refusal.EnhancedStatusCode())
}
