package mcpjson

import "github.com/google/uuid"

// Outcome is what became of an entry.
type Outcome string

// The outcomes.
const (
	Connected Outcome = "connected"
	// Planned is Connected in a dry run.
	Planned Outcome = "planned"
	Exists  Outcome = "exists"
	Skipped Outcome = "skipped"
	Failed  Outcome = "failed"
)

// ImportReport accounts for every entry of a file. It holds no secret, and of a URL only the host.
type ImportReport struct {
	Servers       []ImportedServer `json:"servers"`
	Bridge        string           `json:"bridge,omitzero" doc:"If a stdio server was skipped, how to bridge it."`
	BridgeCommand string           `json:"bridge_command,omitzero"`
}

// ImportedServer is one entry of a file.
type ImportedServer struct {
	Entry        string     `json:"entry" doc:"Its name in the file."`
	Outcome      Outcome    `json:"outcome" enum:"connected,planned,exists,skipped,failed"`
	Name         string     `json:"name,omitzero" doc:"The connection's name."`
	Host         string     `json:"host,omitzero"`
	ConnectionID *uuid.UUID `json:"connection_id,omitzero"`
	Notes        []string   `json:"notes" doc:"Why it was skipped or failed, or what is left to do."`
}

const (
	bridge = "Sluice starts no programs. Run each stdio server behind a bridge, with its entry's command, arguments and env, and " +
		"connect http://localhost:8000/mcp after starting Sluice with OUTBOUND_LOOPBACK_PORTS=8000. On another host, list that host " +
		"in MCP_ALLOWED_HOSTS. This bridge asks for no token, so let only Sluice reach its port."
	bridgeCommand = `npx -y supergateway --stdio "COMMAND ARGS" --outputTransport streamableHttp --port 8000`
)
