package mcpserver

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
)

func (x *exchange) dispatch() {
	o := x.options
	info := `{"name":` + quote(cmp.Or(o.Name, "stand-in")) + `,"version":"1"}`
	introduction := `"capabilities":{"tools":{}},"instructions":` + quote(o.Instructions)
	switch {
	case x.Method == "notifications/cancelled":
		if cancel := read(x.server, func() func() { return x.server.cancels[x.session+string(x.Params.RequestID)] }); cancel != nil {
			cancel()
		}
		x.acknowledge()
	case x.ID == nil || x.Method == x.HTTP.Method:
		if asker := read(x.server, func() chan *Request { return x.server.asked[string(x.ID)] }); asker != nil {
			asker <- x.Request
		}
		x.acknowledge()
	case x.Method == "server/discover" && o.Transport == Streamable:
		x.succeed(`"supportedVersions":["` + modernVersion + `"],"_meta":{"io.modelcontextprotocol/serverInfo":` + info + `},` + introduction)
	case x.Method == "initialize" && o.Transport != Streamable:
		x.succeed(`"protocolVersion":"2025-11-25","serverInfo":` + info + `,` + introduction)
	case x.Method == "ping":
		x.answer(`"result":{}`)
	case x.Method == "tools/list":
		x.list()
	case x.Method == "tools/call":
		x.call()
	case strings.HasPrefix(x.Method, "tasks/"):
		x.aboutTask()
	default:
		x.answer(errorMember(-32601, "Method not found"))
	}
}

func (x *exchange) list() {
	tools, start := x.options.Tools, 0
	if x.Params.Cursor != nil {
		var err error
		if start, err = strconv.Atoi(*x.Params.Cursor); err != nil || start < 0 || start > len(tools) {
			x.answer(errorMember(-32602, "Invalid cursor"))
			return
		}
	}
	end := min(start+cmp.Or(x.options.PageSize, len(tools)), len(tools))
	page := `"tools":[` + strings.Join(tools[start:end], ",") + `]`
	if end < len(tools) {
		page += `,"nextCursor":"` + strconv.Itoa(end) + `"`
	}
	x.succeed(page)
}

// succeed answers with a result that has the given members.
func (x *exchange) succeed(members string) {
	if x.options.Transport == Streamable {
		members = `"resultType":"complete",` + members
	}
	x.answer(`"result":{` + members + `}`)
}

// Response is the JSON-RPC response to r that holds a member such as `"result":{}`.
func (r *Request) Response(member string) string {
	return `{"jsonrpc":"2.0","id":` + cmp.Or(string(r.ID), "null") + `,` + member + `}`
}

func errorMember(code int, message string) string {
	return fmt.Sprintf(`"error":{"code":%d,"message":%s}`, code, quote(message))
}

func quote(s string) string {
	quoted, _ := json.Marshal(s)
	return string(quoted)
}
