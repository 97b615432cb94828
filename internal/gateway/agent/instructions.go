package agent

import (
	"cmp"
	"fmt"
	"strings"

	"sluice/internal/core/op"
	"sluice/internal/servers/connection"
)

// writeInstructions writes what a model reads when its client connects, or at each turn of a run.
func (l *Listing) writeInstructions(t *table, available []*server, actor op.Actor) string {
	paragraphs := []string{t.spec.Instructions}
	paragraphs = append(paragraphs, serverInstructions(available)...)
	paragraphs = append(paragraphs, describeSeveralAccounts(t.servers)...)
	for _, unavailable := range l.Unavailable {
		paragraphs = append(paragraphs, fmt.Sprintf("The server %s is unavailable, so its tools are missing. %s "+
			"If a request needs it, say that it could not be reached rather than that nothing was found.",
			unavailable.Connection, unavailable.Reason))
	}
	// A run can wait for an account, so it gets different advice from elsewhere.
	if actor.Kind != op.Run {
		paragraphs = append(paragraphs, op.Map(l.Missing, MissingAccount.Advice)...)
	}
	if t.deleted > 0 {
		paragraphs = append(paragraphs, "A connection that this agent used has been deleted, so its tools are missing.")
	}
	return strings.TrimSpace(strings.Join(paragraphs, "\n\n"))
}

// serverInstructions quotes the instructions of each server whose connection passes them on.
func serverInstructions(servers []*server) []string {
	var paragraphs []string
	// Several accounts on one service would each bring the same text.
	quoted := map[string]bool{}
	for _, srv := range servers {
		if !srv.account.IncludeInstructions || srv.account.Offer == nil {
			continue
		}
		text := srv.account.Offer.Instructions
		if text == "" || quoted[text] {
			continue
		}
		quoted[text] = true
		paragraphs = append(paragraphs, fmt.Sprintf("From the server %s:\n%s", srv.name, text))
	}
	return paragraphs
}

// Advice tells a model what to do about the account.
func (m MissingAccount) Advice() string {
	return fmt.Sprintf("Tools of %s are missing. %s "+
		"If a request needs them, ask the person to open %s and connect, then list the tools again.",
		m.CatalogKey, m.Reason, m.URL)
}

// describeSeveralAccounts returns a line for each service that the agent reaches through more than one account.
func describeSeveralAccounts(servers []*server) (lines []string) {
	var services []string
	accounts := map[string][]string{}
	for _, srv := range servers {
		service := srv.account.Service
		accounts[service] = append(accounts[service], fmt.Sprintf("%s is %q, %s",
			cmp.Or(srv.prefix, "no prefix"), cmp.Or(srv.account.Label, srv.account.Name), describeOwner(srv.account)))
		if service != "" && len(accounts[service]) == 2 {
			services = append(services, service)
		}
	}
	for _, service := range services {
		lines = append(lines, fmt.Sprintf("You reach %s through several accounts, each under its own prefix: %s. "+
			"When it is unclear which one the person means, ask.", service, strings.Join(accounts[service], "; ")))
	}
	return lines
}

func describeOwner(account *connection.Account) string {
	if account.Side == connection.Personal {
		return "the caller's own account"
	}
	return "the organization's account"
}
