package agent

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/rawjson"
	"sluice/internal/core/store/db"
)

// PinDraft adds the draft's current revision to the arguments of a tool that has [op.Tool.PinsDraft], and says for an
// approver what they are about. If they name another revision already, it refuses with fault.Conflict.
func (s *Service) PinDraft(
	ctx context.Context, q *db.Queries, actor op.Actor, arguments json.RawMessage,
) (pinned json.RawMessage, about i18n.Message, _ error) {
	var fields map[string]json.RawMessage
	var in struct {
		ID       uuid.UUID `json:"id"`
		Revision int32     `json:"revision"`
	}
	if rawjson.Unmarshal(arguments, &in) != nil || rawjson.Unmarshal(arguments, &fields) != nil {
		return nil, i18n.Message{}, fault.NewFrom(fault.InvalidInput, i18n.Verbatim("Give the agent's id, and perhaps its draft_revision as revision."))
	}
	a, err := s.Find(ctx, q, actor, in.ID)
	if err != nil {
		return nil, i18n.Message{}, err
	}
	if err := a.AtRevision(in.Revision); err != nil {
		return nil, i18n.Message{}, err
	}
	fields["revision"] = fmt.Append(nil, a.DraftRevision)
	pinned, err = rawjson.Marshal(fields)
	return pinned, i18n.New("agent.about_revision", "Revision", a.DraftRevision, "Agent", fmt.Sprintf("%q", a.Name)), err
}
