package workflows

import (
	"context"
	"time"

	"github.com/google/uuid"
	"go.temporal.io/sdk/workflow"

	"sluice/activities"
	"sluice/internal/core/flow"
)

func init() { defineForRow(flow.Consent, consent, signIns.GiveUpSignIn) }

var signIns *activities.SignIn

// exchangePause is the time between two tries at exchanging a code. Providers let a code live for about a minute.
const exchangePause = 2 * time.Second

// consent carries a sign-in to a server. Any step can end the sign-in, and then the later steps are left out.
func consent(ctx workflow.Context, id uuid.UUID) error {
	signIn, err := askProvider(ctx, signIns.DiscoverProvider, id)
	if err != nil {
		return err
	}
	if signIn.Status == flow.SignInPreparing {
		if signIn, err = askProvider(ctx, signIns.RegisterClient, id); err != nil {
			return err
		}
	}

	for signIn.Status == flow.SignInWaiting {
		// A sign-in with client credentials has no browser. The request that started it moves it on, and says Changed.
		waitFor(ctx, "the browser to come back", signIn.ExpiresIn, flow.Callback, flow.Changed)
		if signIn, err = get(ctx, inline, signIns.ExpireSignInIfLate, id); err != nil {
			return err
		}
	}

	// The row counts the tries, so that a code is presented at most three times however often this workflow starts.
	for signIn.Status == flow.SignInExchanging {
		if signIn, err = askProvider(ctx, signIns.ExchangeCode, id); err != nil {
			return err
		}
		if signIn.Status == flow.SignInExchanging {
			waitFor(ctx, "another try at the provider", exchangePause)
		}
	}

	if signIn.Status == flow.SignInChecking {
		_, err = askProvider(ctx, signIns.CheckSignedInServer, id)
	}
	return err
}

// askProvider takes a step that waits for an OAuth provider or its server. One organization gets only a share of the
// control queue for such steps, so that a provider which hangs holds up no other organization.
func askProvider[State interface{ IsBusy() bool }](
	ctx workflow.Context, step func(context.Context, uuid.UUID) (State, error), id uuid.UUID,
) (State, error) {
	pause := backoff{First: time.Second, Longest: 30 * time.Second}
	for {
		state, err := get(ctx, flow.ControlQueue, step, id)
		if err != nil || !state.IsBusy() {
			return state, err
		}
		waitFor(ctx, "a free slot of the organization", pause.next(0))
	}
}
