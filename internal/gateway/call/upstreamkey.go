package call

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/rawjson"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/gateway/agent"
)

// A server can tell a repeat from a new call by two keys: the Idempotency-Key header, and the argument that the
// connection names in idempotency_arguments. Neither has to do with Request.IdempotencyKey, which is how Sluice tells
// a caller's repeat from a new call.

// headerKey returns the Idempotency-Key for a call's next request. That is the call's id, unless the request carries
// input. A server would answer the first key with its questions again, so each round of input has a key of its own.
func (d *dialogue) headerKey(callID uuid.UUID) uuid.UUID {
	if d.KeyRound == 0 {
		return callID
	}
	return uuid.NewSHA1(callID, []byte(strconv.Itoa(d.KeyRound)))
}

// assignID gives a request the id of its call, and puts that id in the argument in which the tool takes a key.
//
// This happens once, before the policy. So the rules, the approvers and every try all see the same arguments, whatever
// becomes of the setting.
//
// A key of the caller's own is replaced by a UUID made from that key and the caller. The caller's repeats still match.
// But callers share one account at the server, where a bare key could fetch or suppress another caller's call.
func (r *Request) assignID(route *agent.Route) error {
	r.id = store.NewID()
	argument := route.IdempotencyArgument()
	if argument == "" {
		return nil
	}
	key, isText := keyIn(r.Arguments, argument)
	if !isText {
		return fault.Invalid("arguments", "call.key_argument_not_text", "Argument", argument)
	}
	sentKey := r.id
	if key != "" {
		sentKey = uuid.NewSHA1(r.Actor.ID, []byte(key))
	}
	r.argumentsAsGiven = r.Arguments
	r.Arguments = rawjson.Set(argument, json.RawMessage(`"`+sentKey.String()+`"`))(r.Arguments)
	return nil
}

// callersArguments returns the arguments as the caller sent them. A caller's repeat is recognized by these.
func (r *Request) callersArguments() json.RawMessage {
	if r.argumentsAsGiven != nil {
		return r.argumentsAsGiven
	}
	return r.Arguments
}

// keyIn reads the key in one of a call's arguments. The key is empty if the argument is missing, null or blank.
func keyIn(arguments json.RawMessage, argument string) (key string, isText bool) {
	var value json.RawMessage
	_ = rawjson.EachMember(arguments, func(name string, member json.RawMessage) { // The arguments are an object.
		if name == argument {
			value = member
		}
	})
	if value == nil {
		return "", true
	}
	if err := rawjson.Unmarshal(value, &key); err != nil {
		return "", false
	}
	return strings.TrimSpace(key), true
}

// isSafeToRepeat reports whether a call with these arguments may be sent again after an unknown outcome.
func isSafeToRepeat(route *agent.Route, arguments json.RawMessage) bool {
	if route.SafeToRepeat() {
		return true
	}
	argument := route.IdempotencyArgument()
	if argument == "" {
		return false
	}
	key, _ := keyIn(arguments, argument)
	return key != ""
}

// leavesDoubt reports whether an outcome is an error in answer to a repeat that only its key made safe. Such an error
// may mean that the key is in use or was used, so it does not show that the first try had no effect.
func leavesDoubt(row *db.Call, route *agent.Route, o outcome) bool {
	repeatedUnderKey := row.Repeatable && row.Repeats > 0 && !route.SafeToRepeat()
	return repeatedUnderKey && o.status == Failed && !o.notRun
}
