package commands

import (
	"strings"
	"testing"

	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
)

func TestAManifestNamesWhatAnAgentKnows(t *testing.T) {
	t.Parallel()
	from, to := apptest.Shared(t).NewOrganization(t), apptest.Shared(t).NewOrganization(t)
	from.PublishSpec(apptest.Merge(apptest.Spec(),
		object{"skill_ids": []string{from.NewSkill("refunds", "Steps.")}, "collection_ids": []string{from.NewKnowledgeBase("Handbook")}}))
	assert.Contains(t, deployer(from).run(1, "export"), "The key needs the scope", ":view")
	scopes := strings.Fields("mcp:manage agents:view agents:edit agents:publish skills:view collections:view")
	exported, target := newTerminal(from, scopes...).export(), newTerminal(to, scopes...)
	assert.Contains(t, exported, "skills:", "- refunds", "knowledge_bases:", "- Handbook")
	to.NewKnowledgeBase("Handbook")
	assert.Contains(t, target.apply(1, exported), `no skill named "refunds"`)
	skill := to.NewSkill("refunds", "Other steps.")
	target.apply(0, exported)
	assert.Contains(t, to.Get("/agents").Body, skill)
	assert.Equal(t, "the export of what was applied", target.export(), exported)
}
