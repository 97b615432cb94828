package oauthserver

import (
	"sluice/internal/core/i18n"
)

// ErrorCode is an error's name in the OAuth RFCs.
type ErrorCode string

// The error codes that Sluice answers with.
const (
	InvalidRequest          ErrorCode = "invalid_request"
	InvalidClient           ErrorCode = "invalid_client"
	InvalidGrant            ErrorCode = "invalid_grant"
	InvalidScope            ErrorCode = "invalid_scope"
	InvalidTarget           ErrorCode = "invalid_target"
	InvalidRedirectURI      ErrorCode = "invalid_redirect_uri"
	InvalidClientMetadata   ErrorCode = "invalid_client_metadata"
	UnsupportedGrantType    ErrorCode = "unsupported_grant_type"
	UnsupportedResponseType ErrorCode = "unsupported_response_type"
	AccessDenied            ErrorCode = "access_denied"
	TemporarilyUnavailable  ErrorCode = "temporarily_unavailable"
	ServerError             ErrorCode = "server_error"
)

// Error is a refusal in the form that OAuth clients read. It quotes nothing from the request, because the RFC allows
// only a subset of ASCII in the description.
type Error struct {
	Code        ErrorCode    `json:"error"`
	Description i18n.Message `json:"error_description"`
}

func (e *Error) Error() string { return e.Description.String() }

// Refuse returns a refusal in English, for the client's developer.
func Refuse(code ErrorCode, format string, args ...any) *Error {
	return &Error{Code: code, Description: i18n.Verbatimf(format, args...)}
}
