package main

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"sluice/internal/app"
	"sluice/internal/client/egress"
	"sluice/internal/org/notify"
)

const (
	doctorTimeout = 10 * time.Second
	renewalNotice = 14 * 24 * time.Hour
)

type doctorCommand struct {
	Settings app.Settings `embed:""`
}

// doctor prints a line for each thing that it looks at. It changes no record and sends no message.
type doctor struct {
	settings *app.Settings
	config   app.Config
	roots    *x509.CertPool
	log      *slog.Logger
	failures int
}

func (*doctor) say(verdict, subject, finding string) {
	fmt.Printf("%-4s  %-12s %s\n", verdict, subject, strings.Join(strings.Fields(finding), " "))
}

func (d *doctor) ok(subject, format string, args ...any) {
	d.say("ok", subject, fmt.Sprintf(format, args...))
}

// warn is for what deserves a look, and does not keep Sluice from working.
func (d *doctor) warn(subject, format string, args ...any) {
	d.say("warn", subject, fmt.Sprintf(format, args...))
}

func (d *doctor) fail(subject string, err error) {
	d.failures++
	d.say("FAIL", subject, strings.ReplaceAll(err.Error(), "\n", "; "))
}

// passes fails the subject if there is an error, and reports whether there was none.
func (d *doctor) passes(subject string, err error) bool {
	if err != nil {
		d.fail(subject, err)
	}
	return err == nil
}

func (c *doctorCommand) Run(ctx context.Context) error {
	d := &doctor{settings: &c.Settings, log: slog.New(slog.DiscardHandler)}
	if d.checkSettings() {
		d.checkCertificate()
		d.checkPublicURL(ctx)
		d.checkMail(ctx)
		d.checkSingleSignOn(ctx)
		d.checkStores(ctx)
	}
	if d.failures > 0 {
		return explainInterrupt(ctx, fmt.Errorf("%d of the checks failed", d.failures))
	}
	return nil
}

func (d *doctor) checkSettings() bool {
	s := d.settings
	var err error
	d.config, err = s.Config()
	if !d.passes("settings", errors.Join(s.Check(), err)) {
		return false
	}
	guard, err := egress.New(s.Outbound.Config(nil, d.log))
	if !d.passes("settings", err) {
		return false
	}
	d.roots = guard.Roots()
	d.ok("settings", "Sluice %s, as %s", app.Version(), strings.Join(s.Roles, " and "))
	return true
}

func (d *doctor) checkCertificate() {
	const subject = "certificate"
	pair, err := app.KeyPair("SLUICE_TLS", d.settings.Address.TLSCert, d.settings.Address.TLSKey)
	if !d.passes(subject, err) || pair == nil {
		return
	}
	ends := pair[0].Leaf.NotAfter
	switch {
	case time.Until(ends) <= 0:
		d.fail(subject, fmt.Errorf("SLUICE_TLS_CERT: it expired on %s", ends.Format(time.DateOnly)))
	case time.Until(ends) < renewalNotice:
		d.warn(subject, "SLUICE_TLS_CERT expires on %s: renew it, and restart Sluice", ends.Format(time.DateOnly))
	default:
		d.ok(subject, "valid until %s", ends.Format(time.DateOnly))
	}
}

// checkPublicURL only warns, since Sluice may be stopped, or out of reach from here under that name.
func (d *doctor) checkPublicURL(ctx context.Context) {
	const subject = "public URL"
	if d.config.Unencrypted() {
		d.warn(subject, "SLUICE_PUBLIC_URL is plain HTTP, so passwords and keys cross the network unencrypted")
	}
	if err := d.askIfReady(ctx); err != nil {
		d.warn(subject, "no Sluice is ready at %s: %v", d.config.PublicURL, err)
	} else {
		d.ok(subject, "Sluice is ready at %s", d.config.PublicURL)
	}
}

// askIfReady goes around the address guard, which keeps Sluice's own address closed.
func (d *doctor) askIfReady(ctx context.Context) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, d.config.PublicURL.String()+"/readyz", nil)
	if err != nil {
		return err
	}
	client := http.Client{
		Timeout: doctorTimeout,
		Transport: &http.Transport{
			Proxy:           http.ProxyFromEnvironment,
			TLSClientConfig: &tls.Config{RootCAs: d.roots, MinVersion: tls.VersionTLS12},
		},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	response, err := client.Do(request)
	if err != nil {
		// The cause says enough. Its wrapper would repeat the URL.
		if cause := errors.Unwrap(err); cause != nil {
			return cause
		}
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("/readyz answered %d", response.StatusCode)
	}
	return nil
}

func (d *doctor) checkMail(ctx context.Context) {
	const subject = "mail"
	if d.settings.SMTPURL == "" {
		d.ok(subject, "not set up, so people are notified only in the console and by webhook")
		return
	}
	mailer, err := notify.NewMailer(d.settings.SMTPURL, d.settings.MailFrom, d.roots)
	if d.passes(subject, err) && d.passes(subject, mailer.Greet(ctx)) {
		d.ok(subject, "the server lets Sluice in")
	}
}

func (d *doctor) checkSingleSignOn(ctx context.Context) {
	const subject = "sign-on"
	if d.config.SingleSignOn.Issuer == "" {
		return
	}
	config := d.config.SingleSignOn
	config.PublicURL, config.Log = d.config.PublicURL.String(), d.log
	service, err := app.NewSingleSignOn(config, d.settings.Outbound.Config(nil, d.log))
	if d.passes(subject, err) && d.passes(subject, service.Discover(ctx)) {
		d.ok(subject, "%s publishes its metadata", d.config.SingleSignOn.Issuer)
	}
}
