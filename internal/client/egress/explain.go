package egress

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"syscall"
)

// Explain words an error from a guard's client, or from reading its response, for a person or a log. The error itself
// is fit for neither: it holds the whole URL, which may carry a key, and may quote what the server sent.
func Explain(err error) string {
	if err == nil {
		return ""
	}
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return refusal.Error()
	}
	if failure, ok := errors.AsType[*proxyError](err); ok {
		return failure.Error()
	}
	var name string
	if failure, ok := errors.AsType[*url.Error](err); ok {
		u, parseErr := url.Parse(failure.URL)
		if parseErr != nil {
			return malformedURL
		}
		name = hostOf(u)
	}
	return describe(cmp.Or(name, "The server"), err)
}

func describe(subject string, err error) string {
	netErr, isNet := errors.AsType[net.Error](err)
	op, isOp := errors.AsType[*net.OpError](err)
	invalid, isInvalid := errors.AsType[x509.CertificateInvalidError](err)
	timedOut := errors.Is(err, context.DeadlineExceeded) || isNet && netErr.Timeout()

	switch {
	case errors.Is(err, context.Canceled):
		return subject + " had not finished answering when the request was cancelled."
	case is[*net.DNSError](err):
		return subject + " does not resolve to an address. Check its spelling."
	case timedOut && isOp && op.Op == "dial":
		return subject + " did not accept a connection in time. Check that it is running and that no firewall is in the way."
	case timedOut:
		return subject + " did not answer in time."
	case errors.Is(err, syscall.ECONNREFUSED):
		return subject + " refused the connection. Check the port, and that it is running."
	case errors.Is(err, syscall.EHOSTUNREACH), errors.Is(err, syscall.ENETUNREACH):
		return subject + " cannot be reached from the network that Sluice is on. Check the route, or set HTTPS_PROXY."
	case is[x509.UnknownAuthorityError](err), is[x509.SystemRootsError](err):
		return subject + " has a certificate from an unknown authority. To trust it, an operator adds that authority to SLUICE_CA_FILE."
	case is[x509.HostnameError](err):
		return subject + " has a certificate for another name. Use the name that the certificate was issued for."
	case isInvalid && invalid.Reason == x509.Expired:
		return subject + " has a certificate that has expired or is not valid yet. Renew it, or check the clock."
	case is[*tls.CertificateVerificationError](err):
		return subject + " has a certificate that could not be verified. Check its chain, and SLUICE_CA_FILE for a private authority."
	case errors.Is(err, http.ErrSchemeMismatch), is[tls.RecordHeaderError](err):
		return subject + " does not speak TLS on that port. Check the port, and whether the URL should start with http://."
	case isOp && op.Op == "remote error":
		return subject + " refused the TLS handshake. It may want a client certificate, or a TLS version older than 1.2."
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, syscall.ECONNRESET), errors.Is(err, syscall.EPIPE):
		return subject + " closed the connection before it had finished answering."
	default:
		return subject + " gave no usable HTTP answer. Check the URL and any custom headers."
	}
}

func is[E error](err error) bool {
	var target E
	return errors.As(err, &target)
}
