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
	"strconv"
	"strings"

	"github.com/google/uuid"
	"github.com/wneessen/go-mail"
)

// Mailer sends through the operator's mail server, which needs no entry in an allowlist.
type Mailer struct {
	host    string
	options []mail.Option
	from    *netmail.Address
}

// NewMailer reads the two settings. Its errors name them, and never quote the URL, which may hold a password.
func NewMailer(smtpURL, from string, roots *x509.CertPool) (*Mailer, error) {
	u, err := url.Parse(strings.TrimSpace(smtpURL))
	if err != nil || (u.Scheme != "smtp" && u.Scheme != "smtps") || u.Hostname() == "" || strings.Trim(u.Path, "/")+u.RawQuery+u.Fragment != "" {
		return nil, errors.New("SLUICE_SMTP_URL: write smtp://user:password@host:587 or smtps://user:password@host:465, with the password percent-encoded")
	}
	port, err := strconv.ParseUint(cmp.Or(u.Port(), map[string]string{"smtp": "587", "smtps": "465"}[u.Scheme]), 10, 16)
	if err != nil || port == 0 {
		return nil, errors.New("SLUICE_SMTP_URL: the port is not a number from 1 to 65535")
	}
	m := &Mailer{host: u.Hostname(), options: []mail.Option{
		mail.WithPort(int(port)), mail.WithTimeout(sendTimeout), mail.WithTLSPolicy(mail.TLSOpportunistic),
		mail.WithTLSConfig(&tls.Config{ServerName: u.Hostname(), RootCAs: roots, MinVersion: tls.VersionTLS12}),
		// A failure after the message has been taken would have it sent twice.
		mail.WithoutRset(), mail.WithoutNoop(),
	}}
	if u.Scheme == "smtps" {
		m.options = append(m.options, mail.WithSSL())
	}
	if password, _ := u.User.Password(); u.User != nil {
		// The library sends a password by PLAIN or LOGIN only over TLS, or to this machine.
		m.options = append(m.options, mail.WithUsername(u.User.Username()), mail.WithPassword(password),
			mail.WithOpportunisticSMTPAuth(mail.SMTPAuthPlain, mail.SMTPAuthLogin, mail.SMTPAuthSCRAMSHA256))
	}
	if m.from, err = netmail.ParseAddress(strings.TrimSpace(from)); err != nil {
		return nil, errors.New("SLUICE_MAIL_FROM: write an address, like Sluice <sluice@example.com>")
	}
	return m, nil
}

// Greet connects and signs in as a delivery would, and sends nothing.
func (m *Mailer) Greet(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, sendTimeout)
	defer cancel()
	client, err := mail.NewClient(m.host, m.options...)
	if err == nil {
		err = client.DialWithContext(ctx)
	}
	if err != nil {
		return fmt.Errorf("SLUICE_SMTP_URL: %w", err)
	}
	return client.Close()
}

// send writes plain text only, so nothing that a user or a server wrote is markup.
func (m *Mailer) send(ctx context.Context, id uuid.UUID, content message, footer string) error {
	letter := mail.NewMsg(mail.WithNoDefaultUserAgent())
	letter.FromMailAddress(m.from)
	letter.ToMailAddress(&netmail.Address{Address: content.To})
	// A reader's program would decode what looks like an encoded word.
	letter.Subject(strings.ReplaceAll(content.Title, "=?", "= ?"))
	letter.SetMessageIDWithValue(id.String() + m.from.Address[strings.LastIndex(m.from.Address, "@"):])
	letter.SetGenHeader("Auto-Submitted", "auto-generated")
	letter.SetBodyString(mail.TypeTextPlain, content.Body+"\n\n"+content.URL+"\n"+footer)

	ctx, cancel := context.WithTimeout(ctx, sendTimeout)
	defer cancel()
	client, err := mail.NewClient(m.host, m.options...)
	if err != nil {
		return err
	}
	err = client.DialAndSendWithContext(ctx, letter)
	refusal, _ := errors.AsType[*mail.SendError](err)
	switch {
	case letter.IsDelivered():
		return nil
	// Only the mailbox itself is hopeless. Any other refusal, of the password or of relaying, is the operator's to mend.
	case refusal != nil && refusal.Reason == mail.ErrSMTPRcptTo && noSuchMailbox(refusal):
		return fmt.Errorf("the mail server has no such recipient (%d): %w", refusal.ErrorCode(), errPermanent)
	}
	return err
}

// noSuchMailbox goes by RFC 3463, since a plain 550 is also how servers refuse to relay.
func noSuchMailbox(refusal *mail.SendError) bool {
	code := refusal.EnhancedStatusCode()
	return code == "5.1.1" || code == "5.1.2" || code == "5.1.3" || code == "5.1.10" || code == "5.2.1"
}
