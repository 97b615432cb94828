package run

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"time"

	"sluice/internal/automation/budget"
	"sluice/internal/client/llm"
	"sluice/internal/core/op"
	"sluice/internal/core/store/db"
	"sluice/internal/gateway/call"

	"github.com/google/uuid"
)

const briefBytes = 2000

// Transcript is a run with what was said and done in it.
type Transcript struct {
	Run
	Prompt  string `json:"prompt"`
	Turns   []Turn `json:"turns"`
	Partial string `json:"partial,omitzero" doc:"The text so far of a turn that is under way, or that a cancellation cut short."`
	Mark    string `json:"mark" doc:"Changes whenever the transcript does."`
}

// Turn is one of a model's, with the tools that it asked for.
type Turn struct {
	Step         int32     `json:"step" doc:"From 1."`
	Text         string    `json:"text"`
	Stop         llm.Stop  `json:"stop" enum:"finished,cut_off,refused"`
	Uses         []ToolUse `json:"uses"`
	DroppedTools []string  `json:"dropped_tools,omitempty" required:"false" doc:"Tools that the provider could not take."`
	budget.Usage
	StartedAt time.Time `json:"started_at"`
	EndedAt   time.Time `json:"ended_at"`
}

// Outcome is a call's status, or one of those below.
type Outcome = call.Status

// What can become of asking for an account.
const (
	NeedsAccount Outcome = "awaiting_account"
	Skipped      Outcome = "skipped"
)

// ToolUse is a tool that a model asked for, and what became of that.
type ToolUse struct {
	Tool       string          `json:"tool"`
	Arguments  json.RawMessage `json:"arguments"`
	Status     Outcome         `json:"status" doc:"As for a call, or awaiting_account or skipped."`
	CallID     *uuid.UUID      `json:"call_id,omitzero"`
	Service    string          `json:"service,omitzero" doc:"Whose account it waits for."`
	ConnectURL string          `json:"connect_url,omitzero"`
	Result     string          `json:"result,omitzero" doc:"What the model was told."`
	EndedAt    *time.Time      `json:"ended_at,omitzero"`
}

// TranscriptPart is the input of GetTranscript.
type TranscriptPart struct {
	ID      uuid.UUID `json:"id" path:"id"`
	From    int32     `json:"from,omitzero" query:"from" minimum:"1" doc:"The first step to show."`
	Results string    `json:"results,omitzero" query:"results" enum:"whole,brief" default:"whole"`
	After   string    `json:"after,omitzero" query:"after" doc:"The mark of the transcript that you have."`
	Wait    string    `json:"wait,omitzero" query:"wait" doc:"How long to wait for one with another mark, like 30s. At most 5m."`
}

// GetTranscript reads a transcript.
var GetTranscript = op.Operation[TranscriptPart, Transcript]{
	Name: "get_run_transcript", Route: "GET /runs/{id}/transcript", Needs: needsRunOrView, ReadOnly: true,
	Summary: "Read a run turn by turn, and follow its text as it comes if you like.",
}

func markOf(row db.RunRow) string { return fmt.Sprintf("%d-%s", row.Run.Revision, row.Standing) }

func (s *Service) getTranscript(ctx context.Context, r *op.Request, in TranscriptPart) (Transcript, error) {
	row, err := s.waitForChange(ctx, r.Actor, RunWait{in.ID, in.Wait}, func(row db.RunRow) bool { return row.Run.EndedAt != nil || markOf(row) != in.After })
	if err != nil {
		return Transcript{}, err
	}
	limit := 2 * maxResultBytes
	if in.Results == "brief" {
		limit = briefBytes
	}
	return s.transcript(ctx, r.Actor, row, in.From, limit)
}

func (s *Service) transcript(ctx context.Context, reader op.Actor, row db.RunRow, from int32, resultBytes int) (Transcript, error) {
	shown, said, err := s.show(ctx, reader, row)
	if err != nil {
		return Transcript{}, err
	}
	t := Transcript{Run: shown, Prompt: said.prompt, Mark: markOf(row)}
	if said.output != nil && shown.Output == nil {
		t.Partial = *said.output
	}
	steps, err := s.readSteps(ctx, &row.Run, from)
	for _, st := range steps {
		turn := Turn{
			Step: st.row.Step, Text: st.Text, Stop: st.Stop, DroppedTools: st.Dropped,
			Usage: budget.UsageOf(st.row.InputTokens, st.row.OutputTokens, st.row.Cost), StartedAt: st.row.StartedAt, EndedAt: st.row.EndedAt,
		}
		for _, u := range st.uses {
			turn.Uses = append(turn.Uses, u.show(shown.EndedAt != nil, resultBytes))
		}
		t.Turns = append(t.Turns, turn)
	}
	return t, err
}

func (u *use) show(runEnded bool, resultBytes int) ToolUse {
	shown := ToolUse{Tool: u.tool, Arguments: u.arguments, Status: u.status(runEnded), CallID: u.CallID, EndedAt: u.EndedAt}
	if shown.Result = u.result.Text; len(shown.Result) > resultBytes {
		shown.Result = cutToBytes(shown.Result, resultBytes) + "…"
	}
	if u.Awaits != "" {
		shown.Service, shown.ConnectURL = u.Awaits, u.Link
	}
	return shown
}

func (u *use) status(runEnded bool) Outcome {
	switch {
	case u.Outcome != "" || u.callStatus != "":
		return cmp.Or(u.Outcome, u.callStatus)
	case runEnded:
		return call.Cancelled
	case u.Awaits != "":
		return NeedsAccount
	}
	return call.Running
}
