package egress

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"syscall"

	"sluice/internal/core/i18n"
)

// Explain words an error from a guard's client, or from reading its response, for a person or a log. The error itself
// is fit for neither: it holds the whole URL, which may carry a key, and may quote what the server sent.
func Explain(err error) i18n.Message {
	if err == nil {
		return i18n.Message{}
	}
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return refusal.UserMessage()
	}
	if failure, ok := errors.AsType[*proxyError](err); ok {
		return failure.UserMessage()
	}
	var name string
	if failure, ok := errors.AsType[*url.Error](err); ok {
		u, parseErr := url.Parse(failure.URL)
		if parseErr != nil {
			return malformedURL
		}
		name = hostOf(u)
	}
	if name == "" {
		return describe(i18n.New("egress.the_server"), err)
	}
	return describe(i18n.Verbatim(name), err)
}

func describe(subject i18n.Message, err error) i18n.Message {
	netErr, isNet := errors.AsType[net.Error](err)
	op, isOp := errors.AsType[*net.OpError](err)
	invalid, isInvalid := errors.AsType[x509.CertificateInvalidError](err)
	timedOut := errors.Is(err, context.DeadlineExceeded) || isNet && netErr.Timeout()

	switch {
	case errors.Is(err, context.Canceled):
		return i18n.New("egress.cancelled", "Host", subject)
	case is[*net.DNSError](err):
		return i18n.New("egress.unresolved", "Host", subject)
	case timedOut && isOp && op.Op == "dial":
		return i18n.New("egress.dial_timeout", "Host", subject)
	case timedOut:
		return i18n.New("egress.timeout", "Host", subject)
	case errors.Is(err, syscall.ECONNREFUSED):
		return i18n.New("egress.refused", "Host", subject)
	case errors.Is(err, syscall.EHOSTUNREACH), errors.Is(err, syscall.ENETUNREACH):
		return i18n.New("egress.unreachable", "Host", subject)
	case is[x509.UnknownAuthorityError](err), is[x509.SystemRootsError](err):
		return i18n.New("egress.unknown_authority", "Host", subject)
	case is[x509.HostnameError](err):
		return i18n.New("egress.certificate_name", "Host", subject)
	case isInvalid && invalid.Reason == x509.Expired:
		return i18n.New("egress.certificate_expired", "Host", subject)
	case is[*tls.CertificateVerificationError](err):
		return i18n.New("egress.certificate_unverified", "Host", subject)
	case errors.Is(err, http.ErrSchemeMismatch), is[tls.RecordHeaderError](err):
		return i18n.New("egress.not_tls", "Host", subject)
	case isOp && op.Op == "remote error":
		return i18n.New("egress.handshake_refused", "Host", subject)
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF),
		errors.Is(err, syscall.ECONNRESET), errors.Is(err, syscall.EPIPE):
		return i18n.New("egress.closed_early", "Host", subject)
	default:
		return i18n.New("egress.not_http", "Host", subject)
	}
}

func is[E error](err error) bool {
	var target E
	return errors.As(err, &target)
}
