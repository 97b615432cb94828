package chaos

import (
	"encoding/json"
	"sync"
	"time"

	"sluice/internal/testkit/mcpserver"
)

// keyedToolDefinition is a write that takes an idempotency key in its argument "key".
const keyedToolDefinition = `{"name":"pay","inputSchema":{"type":"object","required":["n","key"],` +
	`"properties":{"n":{"type":"integer"},"key":{"type":"string"}}}}`

// answersPerLoss is how often the tool loses an answer by itself, so that some calls are repeated without any fault.
const answersPerLoss = 200

// keyedTool is the memory of a server that acts once for each key.
type keyedTool struct {
	mu sync.Mutex
	// arguments holds the arguments that each key first came with.
	arguments map[string]string
	repeats   int
}

// admit records a call. It returns the arguments that the key came with before, if any, and how many keys there are.
func (k *keyedTool) admit(key, arguments string) (earlier string, keys int) {
	k.mu.Lock()
	defer k.mu.Unlock()
	earlier, isRepeat := k.arguments[key]
	if isRepeat {
		k.repeats++
	} else {
		k.arguments[key] = arguments
	}
	return earlier, len(k.arguments)
}

func (k *keyedTool) counts() (keys, repeats int) {
	k.mu.Lock()
	defer k.mu.Unlock()
	return len(k.arguments), k.repeats
}

// onKeyedCall takes a call as done the first time that its key arrives. A write that came again under another key would
// take effect twice, which the ledger reports.
func (st *stage) onKeyedCall(c *mcpserver.Call) {
	var given struct{ Key string }
	if err := json.Unmarshal([]byte(c.Arguments), &given); err != nil || given.Key == "" {
		st.t.Errorf("%s came without a key", c.Arguments)
		return
	}
	if header := c.Header.Get("Idempotency-Key"); header != `"`+given.Key+`"` {
		st.t.Errorf("%s came with the header key %s", c.Arguments, header)
	}
	earlier, keys := st.keyedTool.admit(given.Key, c.Arguments)
	if earlier != "" {
		if earlier != c.Arguments {
			st.t.Errorf("%s came with the key of %s", c.Arguments, earlier)
		}
		return
	}
	st.ledger.tookEffect(c.Arguments)
	st.reach(atServerWithKey, st.nodes()...)
	if keys%answersPerLoss == 1 {
		c.Drop()
	}
	time.Sleep(serverDelay)
}
