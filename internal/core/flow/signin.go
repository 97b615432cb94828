package flow

import "time"

// Consent is the workflow of a sign-in to a server.
const Consent = "Consent"

// Callback says that the provider has sent the browser back, with a code or with a refusal.
const Callback Signal = "callback"

// SignInStatus is where a sign-in stands.
type SignInStatus string

// A sign-in passes through these in order. It can end at any point.
const (
	SignInPreparing  SignInStatus = "preparing"
	SignInWaiting    SignInStatus = "waiting"
	SignInExchanging SignInStatus = "exchanging"
	SignInChecking   SignInStatus = "checking"
	SignInEnded      SignInStatus = "ended"
)

// SignInState is what the Consent workflow learns from each step.
type SignInState struct {
	ProviderSlot
	Status SignInStatus
	// ExpiresIn is the time that the person has left.
	ExpiresIn time.Duration `json:",omitzero"`
}

// ProviderSlot is part of the result of each step that asks an OAuth provider.
type ProviderSlot struct {
	// Busy means that the step did nothing, because its organization holds its whole share of the worker's slots.
	Busy bool `json:",omitzero"`
}

// IsBusy reports whether the step must be taken again later.
func (s ProviderSlot) IsBusy() bool { return s.Busy }
