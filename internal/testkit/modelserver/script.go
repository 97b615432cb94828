package modelserver

import "net/http"

// Request is what a client asked, in the same terms for both formats.
type Request struct {
	// Provider is "openai" or "anthropic".
	Provider      string
	Model, System string
	// Prompts is every user text, in order.
	Prompts []string
	// Tools is the names offered.
	Tools []string
	// OutputLimit is the most tokens that the answer may have, or zero.
	OutputLimit int
	// Step counts the assistant's turns since the last prompt.
	Step int
	// Results answer the assistant's last turn, if it came after the last prompt.
	Results []Result
	Body    string
	Header  http.Header
	// Invalid is why the server refused the request without asking the script.
	Invalid string
}

// Result is what came of a tool. Only Anthropic's format has IsError.
type Result struct {
	Text    string
	IsError bool
}

// Reply is the script's answer.
type Reply struct {
	// Thinking comes before the text, as a signed block or as OpenRouter's reasoning_details.
	Thinking string
	Text     string
	Uses     []Use
	// Vectors answer a request for embeddings.
	Vectors [][]float32
	// Stop is "", "cut_off" or "refused".
	Stop string
	// InputTokens and OutputTokens default to 100 and 10. Output past the request's limit is cut off there.
	InputTokens, OutputTokens int

	// Status, if set, makes the reply an error in the provider's own shape.
	Status                    int
	Code, Message, RetryAfter string
	// MidStream sends that error as an event after the text, under a status of 200.
	MidStream bool
	// Break ends the stream cleanly after the uses, but before it says why the turn stopped.
	Break bool

	// Pause, if set, holds back all that follows Text until it yields or the client goes.
	Pause <-chan struct{}
	// More is text sent after the pause.
	More string
}

// Use asks for a tool. Its arguments are sent as written, even if they are not JSON.
type Use struct{ Name, Arguments string }

func (r *Request) prompt(text string) {
	r.Prompts = append(r.Prompts, text)
	r.Step, r.Results = 0, nil
}

func (r *Request) turn() {
	r.Step++
	r.Results = nil
}
