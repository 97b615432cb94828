package chaos

import (
	"encoding/json"
	"net/http"
	"sync"
	"time"

	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/mcpserver"
	"sluice/internal/testkit/oauthserver"
)

// grantedCredits is more than any run's priced writes cost, at one credit each.
const grantedCredits = 1_000_000_000

// serverDelay is how long a server takes to say that it has done a write.
const serverDelay = 20 * time.Millisecond

// stage is the organization that the chaos runs in, and its stand-in servers. They tell the injector of the steps that
// they see, and the ledger of each effect.
type stage struct {
	*injector
	ledger     *ledger
	owner, bot *apptest.Client
	agent      apptest.Agent
	keyedTool  keyedTool

	provider *oauthserver.Provider
	// mail signs in by OAuth, and idle is reached only by sweeps.
	mail, idle apptest.Connection

	mu sync.Mutex
	// spenders has the process that first presented each refresh token.
	spenders map[string]*node
	// tokenReused is set once a token has come back, at which the provider ends its grant.
	tokenReused bool
	lostSignIns int
}

func newStage(inj *injector) *stage {
	t := inj.t
	st := &stage{injector: inj, ledger: &ledger{t: t}, owner: inj.apis[0].Administrator(t), spenders: map[string]*node{}}
	st.bot = st.owner.NewKey("agents:view", "agents:run", "accounts:use")
	st.keyedTool.arguments = map[string]string{}
	bulk := mcpserver.Options{
		Tools:           []string{mcpserver.ReadTool, mcpserver.WriteTool, keyedToolDefinition},
		OnCall:          st.onCall,
		ForgetsRequests: true,
	}
	notes := st.owner.Connect("notes", mcpserver.New(t, bulk).URL, object{"idempotency_arguments": object{"pay": "key"}})
	billing := st.owner.Connect("billing", mcpserver.New(t, bulk).URL)
	st.owner.Patch(apptest.OrganizationConnections+"/"+billing.ID, object{"prices": object{"write": 1}}).Want(200)
	st.owner.GrantCredits(grantedCredits)
	st.idle = st.owner.Connect("idle", mcpserver.New(t, mcpserver.Options{Intercept: st.listingIs(atProbe)}).URL)

	// No sweep looks at a person's own account, so a listing here is the check before an approved call.
	own := mcpserver.New(t, mcpserver.Options{Transport: mcpserver.Streamable, OnCall: st.onCall, Intercept: st.listingIs(atLastCheck)})
	st.owner.Post("/mcp-catalog", object{"key": "wiki", "name": "Wiki", "url": own.URL, "auth": "none"}).Want(201)
	st.owner.Post(apptest.PersonalConnections, object{"name": "wiki", "catalog_key": "wiki", "url": own.URL}).Want(201)

	st.provider = oauthserver.New(t, oauthserver.Options{AccessLifetime: 4 * time.Second, Intercept: st.onTokenRequest})
	protected := st.provider.Protect(t, mcpserver.Options{Transport: mcpserver.Streamable, OnCall: st.onCall})
	st.mail = st.owner.SignInAs("first", st.provider, apptest.OrganizationConnections, object{"name": "mail", "url": protected.URL})

	model := st.owner.NewModel("openai", func(r apptest.ModelRequest) apptest.Turn {
		st.reach(atModel, st.workers...)
		// The prompt is the arguments of the run's two writes.
		var writes [2]json.RawMessage
		if err := json.Unmarshal([]byte(r.Prompts[0]), &writes); err != nil {
			t.Errorf("the model was prompted with %q", r.Prompts[0])
		}
		return apptest.Play(apptest.UseTools("notes_write", string(writes[0])), apptest.UseTools("notes_write", string(writes[1])))(r)
	})
	holdsSome := object{"rules": []object{{"when": "has(args.held)", "then": "hold"}}}
	st.agent = st.owner.PublishSpec(model.Spec(apptest.Bind(notes, "none", holdsSome), apptest.Bind(st.mail, "none"),
		apptest.Bind(billing, "none"), apptest.BindPersonal("wiki", "writes")))
	return st
}

func (st *stage) listingIs(at step) func(http.ResponseWriter, *mcpserver.Request) bool {
	return func(_ http.ResponseWriter, r *mcpserver.Request) bool {
		return r.Method == "tools/list" && st.reach(at, st.workers...)
	}
}

// onCall takes a write as done the moment that it arrives, and a while to say so, as a real server does.
func (st *stage) onCall(c *mcpserver.Call) {
	switch c.Tool {
	case "read":
		return
	case "pay":
		st.onKeyedCall(c)
		return
	}
	if st.ledger.turnsAway(c.Arguments) {
		c.Status(http.StatusTooManyRequests)
		return
	}
	switch w := st.ledger.tookEffect(c.Arguments); {
	case w != nil && w.direct:
		st.reach(atServerDirect, st.apis...)
	case w != nil && w.verdict == "" && !w.inRun && !w.turnedAwayFirst:
		st.reach(atServerRecorded, st.apis...)
	default:
		st.reach(atServer, st.workers...)
	}
	time.Sleep(serverDelay)
}

func (st *stage) onTokenRequest(_ http.ResponseWriter, kind oauthserver.Kind, r *http.Request) (dropped bool) {
	if kind != oauthserver.RefreshToken {
		return false
	}
	token := r.Form.Get("refresh_token")
	by := st.refresher.Load()
	if st.reach(atTokenEndpoint, by) {
		return true
	}
	st.mu.Lock()
	defer st.mu.Unlock()
	if earlier := st.spenders[token]; earlier != nil {
		if _, excused := st.struck.Load(earlier); !excused {
			st.t.Error("a refresh token was spent twice, though no fault struck the process that spent it first")
		}
		st.tokenReused = true
	} else {
		st.spenders[token] = by
	}
	return false
}

// keepSignedIn signs in again if a fault has cost the sign-in, which it may only between the provider's rotation of a
// token and Sluice's commit. It reports whether the connection works.
func (st *stage) keepSignedIn() bool {
	r, err := st.bot.Try("POST", "/api/v1/agents/"+st.agent.ID+"/calls", object{"tool": "mail_read"})
	if err == nil && r.Status == http.StatusOK && apptest.Decode[apptest.Call](st.t, r.Body).Status == "succeeded" {
		return true
	}
	st.signInAgainIfLost()
	return false
}

func (st *stage) signInAgainIfLost() {
	st.mu.Lock()
	lost := st.tokenReused
	st.mu.Unlock()
	if !lost {
		return
	}
	st.owner.SignInAs("first", st.provider, apptest.OrganizationConnections, object{"connection_id": st.mail.ID})
	st.mu.Lock()
	defer st.mu.Unlock()
	st.tokenReused = false
	st.lostSignIns++
}
