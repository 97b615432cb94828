package e2e

import (
	"crypto/rand"
	"strings"
	"testing"

	"sluice/internal/testkit/mapserver"
	"sluice/internal/testkit/mcpserver"
	"sluice/internal/testkit/oauthserver"
)

// world is an organization that makes a new thing for each attempt to act on.
type world struct {
	*hosted
	protected *mcpserver.Server
	// bystander is the member that attempts act on, until one removes them, and subject the owner of what a body names.
	bystander, subject *client
	made               []string
	// places is nil until something needs it, and lead is of the latest pipeline that has any.
	places *mapserver.Server
	lead   string
}

func newWorld(t *testing.T) *world {
	w := &world{hosted: newHosted(t, "writes"), protected: oauthserver.New(t, oauthserver.Options{}).Protect(t, mcpserver.Options{})}
	w.owner.republish(w.agent, w.model.spec(bind(w.connection, "writes"), bindOwn("linear", "writes"))).want(200)
	w.model.follow(func(r asked) turn {
		if r.Prompts[0] == "Wait." {
			return playing(using("connect_account", `{}`))(r)
		}
		return playing()(r)
	})
	return w
}

// thing returns the id of something under a path. Where that has an owner, it is the given person.
func (w *world) thing(path string, of *client) (id string) {
	switch collection, _, _ := strings.Cut(path, "/{"); collection {
	case "/members":
		if w.bystander == nil || w.bystander.get("/me").Status != 200 {
			w.bystander = w.owner.member("viewer")
		}
		id = w.bystander.ID
	case "/invitations":
		id = as[link](w.owner.post(collection, object{"email": newEmail("x"), "role": "viewer"}), 201).ID
	case "/api-keys":
		id = of.key("agents:view").ID
	case "/oauth/consents":
		id = of.instance.application(of.t, w.agent.MCPURL).ask()
	case "/mcp-clients":
		of.instance.application(of.t, w.agent.MCPURL).signIn(of)
		id = of.connectedClients()[0].ID
	case "/groups":
		id = w.owner.group(rand.Text())
	case "/webhooks", "/service-accounts", "/models":
		id = as[link](w.owner.post(collection, rules["POST "+collection].body(w)), 201).ID
	case organization:
		id = as[connection](w.holder(of, "mcp:manage").post(collection, newConnection(w)), 201).ID
	case mine, "/routines", "/watches":
		w.subject = of
		id = as[link](of.post(collection, rules["POST "+collection].body(w)), 201).ID
	case "/skills", "/context-files", "/knowledge-bases", "/projects":
		id = w.holder(of, "skills:edit").make(collection, rules["POST "+collection].body(w))
	case "/skill-resources":
		id = w.owner.make("/skills/"+w.thing("/skills", of)+"/resources", newText(w))
	case "/documents":
		id = w.owner.make("/knowledge-bases/"+w.thing("/knowledge-bases", of)+"/documents", newText(w))
	case "/sign-ins":
		id = of.startSignIn(mine, newSignIn(w)).ID
	case "/mcp-catalog":
		id = as[struct{ Key string }](w.owner.post(collection, newService(w)), 201).Key
		w.owner.put(collection+"/"+id+"/oauth-client", object{"client_id": "stored"}).want(200)
	case "/agents":
		if author := w.holder(of, "agents:publish"); strings.HasSuffix(path, "/draft") {
			id = author.draft(spec()).ID
		} else {
			id = author.publishSpec(w.model.spec(bind(w.connection, "writes"))).ID
		}
	case "/calls", "/approvals":
		if strings.HasSuffix(path, "/settle") {
			id = (&scene{owner: of, bot: of, server: w.server, agent: w.agent}).lose(`{}`).ID
		} else {
			id = as[call](of.submit(w.agent, "notes_write", `{}`), 202).ID
		}
	case "/allowances":
		held := as[call](of.submit(w.owner.publish(bind(w.connection, "writes", object{"allow_for_minutes": 1})), "notes_write", `{}`), 202)
		of.vote(held, object{"allow_minutes": 1}).want(200)
		id = of.await(held, "succeeded").ID
	case "/research/jobs", "/research/pipelines":
		id = w.researched(path, of)
	case "/runs":
		id = of.reaches(of.ask(w.agent, "Wait."), "awaiting_account").ID
	case "/conversations":
		id = of.reaches(of.ask(w.agent, "Go."), "completed").ConversationID
	default:
		w.owner.t.Fatalf("the test cannot make anything under %s", collection)
	}
	w.made = append(w.made, id)
	return id
}

// holder is the person if they have a permission, and otherwise the owner.
func (w *world) holder(person *client, permission string) *client {
	if strings.Contains(person.get("/me").Body, `"`+permission+`"`) {
		return person
	}
	return w.owner
}

// attempt has a caller try an operation on a thing of the owner's.
func (w *world) attempt(caller *client, operation string, owner *client) reply {
	caller.t.Helper()
	method, path, _ := strings.Cut(strings.Replace(operation, "{source}", "openstreetmap", 1), " ")
	if collection, rest, ok := strings.Cut(strings.NewReplacer("{key}", "{id}", "{request}", "{id}").Replace(path), "{id}"); ok {
		path = collection + w.thing(path, owner) + rest
	}
	w.subject = owner
	if body := rules[operation].body; body != nil {
		return caller.rest(method, path, body(w))
	}
	return caller.rest(method, path, nil)
}
