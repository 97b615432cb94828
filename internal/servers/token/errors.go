package token

import (
	"time"

	"sluice/internal/core/i18n"
)

// Error says why a grant gave no token. Its reason is safe to show.
type Error struct {
	Reason i18n.Message
	// Final means that only a new sign-in helps. Otherwise a try after RetryAfter may succeed.
	Final      bool
	RetryAfter time.Duration
	// AtProvider means that the provider failed or did not answer in time. Trouble in Sluice itself leaves it false.
	AtProvider bool

	// internal is the error in Sluice itself that the Reason stands for, if any. It is not safe to show.
	internal error
}

func (e *Error) Error() string { return e.Reason.String() }

// UserMessage is the error's text, for a reader of any language.
func (e *Error) UserMessage() i18n.Message { return e.Reason }

var (
	// errReplaced is not final, since the caller will find the new credential when it reads the connection again.
	errReplaced   = &Error{Reason: i18n.New("token.replaced")}
	errUnreadable = &Error{Reason: i18n.New("token.unreadable"), Final: true}
	// errRefreshPaused means that the server has just refused a new token, so another refresh would not help yet.
	errRefreshPaused = &Error{Reason: i18n.New("token.fresh_token_refused"), RetryAfter: refreshPause}

	// These are for a caller whose context ends during a refresh.
	errStillRenewing = &Error{Reason: i18n.New("token.still_renewing")}
	errProviderSlow  = &Error{
		Reason:     i18n.New("token.provider_slow", "Cause", errStillRenewing.Reason),
		AtProvider: true,
	}
)
