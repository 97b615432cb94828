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

// PinDraft adds the draft's current revision to the arguments of a tool that has [op.Tool.PinsDraft], so that an
// approval covers that revision only. It also describes the draft for the approver. If the arguments already name
// another revision, it refuses with fault.Conflict.
func (s *Service) PinDraft(
	ctx context.Context, q *db.Queries, actor op.Actor, arguments json.RawMessage,
) (pinned json.RawMessage, about i18n.Message, _ error) {
	var fields map[string]json.RawMessage
	var in struct {
		ID       uuid.UUID `json:"id"`
		Revision int32     `json:"revision"`
	}
	if rawjson.Unmarshal(arguments, &in) != nil || rawjson.Unmarshal(arguments, &fields) != nil {
		advice := i18n.Verbatim("Give the agent's id, and perhaps its draft_revision as revision.")
		return nil, i18n.Message{}, fault.NewFrom(fault.InvalidInput, advice)
	}
	agent, err := s.Find(ctx, q, actor, in.ID)
	if err != nil {
		return nil, i18n.Message{}, err
	}
	if err := agent.AtRevision(in.Revision); err != nil {
		return nil, i18n.Message{}, err
	}
	fields["revision"] = fmt.Append(nil, agent.DraftRevision)
	pinned, err = rawjson.Marshal(fields)
	if err != nil {
		return nil, i18n.Message{}, err
	}
	about = i18n.New("agent.about_revision", "Revision", agent.DraftRevision, "Agent", fmt.Sprintf("%q", agent.Name))
	return pinned, about, nil
}
