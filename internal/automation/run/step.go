package run

import (
	"context"
	"encoding/json"

	"sluice/internal/client/llm"
	"sluice/internal/core/store/db"
	"sluice/internal/gateway/agent"
	"sluice/internal/gateway/call"
)

// turnContent is what is sealed of a turn. Its JSON is a stored format.
type turnContent struct {
	llm.Turn
	Stop    llm.Stop `json:"stop"`
	Dropped []string `json:"dropped,omitempty"`
}

// step is a stored turn, opened.
type step struct {
	turnContent
	row  db.RunTurn
	uses []*use
}

// use is a tool that a turn asked for, as it stands.
type use struct {
	db.RunUse
	toolRequest
	// callStatus is empty until the use has a call in the log.
	callStatus call.Status
	result     llm.Result
}

// toolRequest is what a model asked for, with a call by name unwrapped. With a problem, nothing can be done about it.
type toolRequest struct {
	tool, problem string
	arguments     json.RawMessage
}

func toolRequestOf(u llm.Use) toolRequest {
	r := toolRequest{tool: u.Name, arguments: u.Arguments, problem: u.Problem}
	if r.problem != "" || r.tool != agent.CallByName {
		return r
	}
	tool, arguments, err := agent.Unwrap(u.Arguments)
	switch {
	case err != nil:
		r.problem = err.Error()
	case len(arguments) == 0, string(arguments) == "null":
		r.tool, r.arguments = tool, json.RawMessage("{}")
	default:
		r.tool, r.arguments = tool, arguments
	}
	return r
}

// readSteps reads a run's turns from one on, up to the last that its row knows of.
func (s *Service) readSteps(ctx context.Context, r *db.Run, first int32) ([]*step, error) {
	turns, err := s.DB.Turns(ctx, r.ID, first, r.Steps)
	if err != nil || len(turns) == 0 {
		return nil, err
	}
	uses, err := s.DB.Uses(ctx, r.ID, first, r.Steps)
	if err != nil {
		return nil, err
	}
	b, steps := s.sealerFor(r.OrganizationID, r.ID), make([]*step, len(turns))
	for i, row := range turns {
		steps[i] = &step{row: row}
		if err := b.open(turnField(row.Step), row.Content, &steps[i].turnContent); err != nil {
			return nil, err
		}
	}
	for _, row := range uses {
		st := steps[row.RunUse.Step-turns[0].Step]
		u := &use{RunUse: row.RunUse, toolRequest: toolRequestOf(st.Uses[row.RunUse.Position]), callStatus: row.CallStatus}
		if err := b.open(resultField(&u.RunUse), u.Result, &u.result); err != nil {
			return nil, err
		}
		st.uses = append(st.uses, u)
	}
	return steps, nil
}

// openUses are the uses that have no result yet.
func (st *step) openUses() (open []*use) {
	for _, u := range st.uses {
		if u.EndedAt == nil {
			open = append(open, u)
		}
	}
	return open
}
