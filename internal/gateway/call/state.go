package call

import (
	"encoding/base64"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/rawjson"
	"sluice/internal/core/vault"
)

// State is what a client holds while it gathers input: a round of a call, or what a server said about a prompt or a
// resource. Its JSON is a stored format.
type State struct {
	Call      uuid.UUID `json:"call,omitzero"`
	Round     int       `json:"round,omitzero"`
	Server    *string   `json:"server,omitzero"`
	ExpiresAt time.Time `json:"expires_at"`
}

func statePlace(actor op.Actor, request []byte) vault.Place {
	return vault.Place{Owner: vault.Organization(actor.OrganizationID), Row: actor.ID, Field: "request_state of " + string(request)}
}

// SealState makes a requestState that opens only for this caller, and for the request with this digest.
func (s *Service) SealState(actor op.Actor, request []byte, state State) string {
	state.ExpiresAt = time.Now().Add(inputTimeout)
	plain, _ := rawjson.Marshal(state) // Any State can be encoded.
	return base64.RawURLEncoding.EncodeToString(s.lasting.Seal(statePlace(actor, request), plain))
}

// OpenState undoes SealState.
func (s *Service) OpenState(actor op.Actor, request []byte, text string) (state State, _ error) {
	sealed, err := base64.RawURLEncoding.Strict().DecodeString(text)
	if err == nil {
		sealed, err = s.lasting.Open(statePlace(actor, request), sealed)
	}
	if err != nil || rawjson.Unmarshal(sealed, &state) != nil || time.Now().After(state.ExpiresAt) {
		return State{}, fault.NewFrom(fault.InvalidInput, i18n.Verbatim("The requestState has expired, or belongs to another caller or another request. The arguments must stay as they were."))
	}
	return state, nil
}
