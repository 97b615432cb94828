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

// State is what an MCP client holds, sealed, while it gathers input. It names a round of a call, or carries what a
// server said about a prompt or a resource. Its JSON is a stored format.
type State struct {
	Call      uuid.UUID `json:"call,omitzero"`
	Round     int       `json:"round,omitzero"`
	Server    *string   `json:"server,omitzero"`
	ExpiresAt time.Time `json:"expires_at"`
}

func statePlace(actor op.Actor, requestDigest []byte) vault.Place {
	return vault.Place{
		Owner: vault.Organization(actor.OrganizationID),
		Row:   actor.ID,
		Field: "request_state of " + string(requestDigest),
	}
}

// SealState makes a requestState that opens only for this caller, and only for the request with this digest.
func (s *Service) SealState(actor op.Actor, requestDigest []byte, state State) string {
	state.ExpiresAt = time.Now().Add(inputTimeout)
	plain, _ := rawjson.Marshal(state) // Any State can be encoded.
	sealed := s.lasting.Seal(statePlace(actor, requestDigest), plain)
	return base64.RawURLEncoding.EncodeToString(sealed)
}

// OpenState reads a requestState that SealState made. It gives the same refusal whatever is wrong with the text.
func (s *Service) OpenState(actor op.Actor, requestDigest []byte, text string) (State, error) {
	sealed, err := base64.RawURLEncoding.Strict().DecodeString(text)
	if err != nil {
		return State{}, invalidState()
	}
	plain, err := s.lasting.Open(statePlace(actor, requestDigest), sealed)
	if err != nil {
		return State{}, invalidState()
	}
	var state State
	if err := rawjson.Unmarshal(plain, &state); err != nil {
		return State{}, invalidState()
	}
	if time.Now().After(state.ExpiresAt) {
		return State{}, invalidState()
	}
	return state, nil
}

func invalidState() error {
	return fault.NewFrom(fault.InvalidInput, i18n.Verbatim(
		"The requestState has expired, or belongs to another caller or another request. "+
			"The arguments must stay as they were."))
}
