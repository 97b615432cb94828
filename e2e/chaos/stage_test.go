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

// stage is the organization that the chaos runs in, and its stand-in servers. They tell the saboteur of the steps that
// they see, and the ledger of each effect.
type stage struct {
	*saboteur
	ledger     *ledger
	owner, bot *apptest.Client
	agent      apptest.Agent

	provider *oauthserver.Provider
	// mail signs in by OAuth, and idle is reached only by sweeps.
	mail, idle apptest.Connection

	mu sync.Mutex
	// spenders has the process that first presented each refresh token.
	spenders map[string]*node
	// respent is set once a token has come back, at which the provider ends its grant.
	respent     bool
	lostSignIns int
}

func newStage(s *saboteur) *stage {
	t := s.t
	g := &stage{saboteur: s, ledger: &ledger{t: t}, owner: s.apis[0].Administrator(t), spenders: map[string]*node{}}
	g.bot = g.owner.NewKey("agents:view", "agents:run", "accounts:use")
	notes := g.owner.Connect("notes", mcpserver.New(t, mcpserver.Options{OnCall: g.onCall}).URL)
	g.idle = g.owner.Connect("idle", mcpserver.New(t, mcpserver.Options{Intercept: g.listingIs(atProbe)}).URL)

	// No sweep looks at a person's own account, so a listing here is the check before an approved call.
	own := mcpserver.New(t, mcpserver.Options{Transport: mcpserver.Streamable, OnCall: g.onCall, Intercept: g.listingIs(atLastCheck)})
	g.owner.Post("/mcp-catalog", object{"key": "wiki", "name": "Wiki", "url": own.URL, "auth": "none"}).Want(201)
	g.owner.Post(apptest.PersonalConnections, object{"name": "wiki", "catalog_key": "wiki", "url": own.URL}).Want(201)

	g.provider = oauthserver.New(t, oauthserver.Options{AccessLifetime: 4 * time.Second, Intercept: g.onTokenRequest})
	protected := g.provider.Protect(t, mcpserver.Options{Transport: mcpserver.Streamable, OnCall: g.onCall})
	g.mail = g.owner.SignInAs("first", g.provider, apptest.OrganizationConnections, object{"name": "mail", "url": protected.URL})

	model := g.owner.NewModel("openai", func(r apptest.ModelRequest) apptest.Turn {
		g.reach(atModel, g.workers...)
		// The prompt is the arguments of the run's two writes.
		var writes [2]json.RawMessage
		if err := json.Unmarshal([]byte(r.Prompts[0]), &writes); err != nil {
			t.Errorf("the model was prompted with %q", r.Prompts[0])
		}
		return apptest.Play(apptest.UseTools("notes_write", string(writes[0])), apptest.UseTools("notes_write", string(writes[1])))(r)
	})
	holdsSome := object{"rules": []object{{"when": "has(args.held)", "then": "hold"}}}
	g.agent = g.owner.PublishSpec(model.Spec(apptest.Bind(notes, "none", holdsSome), apptest.Bind(g.mail, "none"),
		apptest.BindPersonal("wiki", "writes")))
	return g
}

func (g *stage) listingIs(at step) func(http.ResponseWriter, *mcpserver.Request) bool {
	return func(_ http.ResponseWriter, r *mcpserver.Request) bool {
		return r.Method == "tools/list" && g.reach(at, g.workers...)
	}
}

// onCall takes a write as done the moment that it arrives, and a while to say so, as a real server does.
func (g *stage) onCall(c *mcpserver.Call) {
	if c.Tool != "write" {
		return
	}
	if w := g.ledger.tookEffect(c.Arguments); w != nil && w.direct {
		g.reach(atServerDirect, g.apis...)
	} else {
		g.reach(atServer, g.workers...)
	}
	time.Sleep(20 * time.Millisecond)
}

func (g *stage) onTokenRequest(_ http.ResponseWriter, kind oauthserver.Kind, r *http.Request) (dropped bool) {
	if kind != oauthserver.RefreshToken {
		return false
	}
	token, by := r.Form.Get("refresh_token"), g.refresher.Load()
	if g.reach(atTokenEndpoint, by) {
		return true
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if earlier := g.spenders[token]; earlier != nil {
		if _, excused := g.struck.Load(earlier); !excused {
			g.t.Error("a refresh token was spent twice, though no fault struck the process that spent it first")
		}
		g.respent = true
	} else {
		g.spenders[token] = by
	}
	return false
}

// keepSignedIn signs in again if a fault has cost the sign-in, which it may only between the provider's rotation of a
// token and Sluice's commit. It reports whether the connection works.
func (g *stage) keepSignedIn() bool {
	r, err := g.bot.Try("POST", "/api/v1/agents/"+g.agent.ID+"/calls", object{"tool": "mail_read"})
	if err == nil && r.Status == http.StatusOK && apptest.Decode[apptest.Call](g.t, r.Body).Status == "succeeded" {
		return true
	}
	g.mendSignIn()
	return false
}

func (g *stage) mendSignIn() {
	g.mu.Lock()
	lost := g.respent
	g.mu.Unlock()
	if !lost {
		return
	}
	g.owner.SignInAs("first", g.provider, apptest.OrganizationConnections, object{"connection_id": g.mail.ID})
	g.mu.Lock()
	defer g.mu.Unlock()
	g.respent = false
	g.lostSignIns++
}
