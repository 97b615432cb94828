package policy

import (
	"bytes"
	"errors"
	"math/big"
	"strconv"
	"strings"
	"unicode"

	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"
	"github.com/go-json-experiment/json/jsontext"
)

// maxValues bounds what is built for a rule. A value takes up to a hundred times its size in JSON, and a request has room
// for two million.
const maxValues = 100_000

// readArguments gives rules the arguments as the server will read them. Where servers may differ, or a list or an object
// is too large, the value is an error, and a rule that looks at it holds the call.
func readArguments(arguments []byte) ref.Val {
	r := reader{jsontext.NewDecoder(bytes.NewBuffer(arguments)), maxValues}
	value, err := r.value()
	if err != nil {
		return types.NewErr("the arguments cannot be read")
	}
	return value
}

type reader struct {
	*jsontext.Decoder
	// room is how many more values may be kept.
	room int
}

var errNoRoom = errors.New("no room")

func (r *reader) value() (value ref.Val, err error) {
	depth := r.StackDepth()
	token, err := r.ReadToken()
	if err != nil {
		return nil, err
	}
	r.room--
	room := r.room
	switch token.Kind() {
	case '{':
		value, err = r.object()
	case '[':
		value, err = r.array()
	case '"':
		return types.String(token.String()), nil
	case '0':
		return readNumber(token.String()), nil
	case 'n':
		return types.NullValue, nil
	default:
		return types.Bool(token.Bool()), nil
	}
	if !errors.Is(err, errNoRoom) {
		return value, err
	}
	// What was read of it is dropped, which leaves room for the arguments beside it.
	for r.room, err = room, nil; err == nil && r.StackDepth() > depth; {
		_, err = r.ReadToken()
	}
	return types.NewErr("the arguments have more than the %d values that rules can look at", maxValues), err
}

func (r *reader) array() (ref.Val, error) {
	var items []ref.Val
	var doubt ref.Val
	for r.PeekKind() != ']' {
		if r.room <= 0 {
			return nil, errNoRoom
		}
		item, err := r.value()
		if err != nil {
			return nil, err
		}
		// The operator in would pass over such an item.
		if items = append(items, item); types.IsError(item) {
			doubt = item
		}
	}
	if _, err := r.ReadToken(); err != nil || doubt != nil {
		return doubt, err
	}
	return types.NewRefValList(types.DefaultTypeAdapter, items), nil
}

func (r *reader) object() (ref.Val, error) {
	members, spellings := map[ref.Val]ref.Val{}, map[string]int{}
	for r.PeekKind() != '}' {
		if r.room <= 0 {
			return nil, errNoRoom
		}
		token, err := r.ReadToken()
		if err != nil {
			return nil, err
		}
		name := token.String()
		if members[types.String(name)], err = r.value(); err != nil {
			return nil, err
		}
		spellings[fold(name)]++
	}
	_, err := r.ReadToken()
	return object{types.NewRefValMap(types.DefaultTypeAdapter, members), spellings}, err
}

// object refuses a key that it has in another case. Many servers, those in Go among them, would take that one for it.
type object struct {
	traits.Mapper
	// spellings counts the keys that fold to each name.
	spellings map[string]int
}

func (o object) Find(key ref.Val) (ref.Val, bool) {
	value, found := o.Mapper.Find(key)
	if name, isText := key.(types.String); isText {
		if count := o.spellings[fold(string(name))]; count > 1 || (count == 1 && !found) {
			return types.NewErr("the arguments have %q in another case", string(name)), true
		}
	}
	return value, found
}

func (o object) Get(key ref.Val) ref.Val {
	if value, found := o.Find(key); found {
		return value
	}
	return o.Mapper.Get(key)
}

func (o object) Contains(key ref.Val) ref.Val {
	value, found := o.Find(key)
	if types.IsError(value) {
		return value
	}
	return types.Bool(found)
}

func fold(name string) string {
	return strings.Map(func(r rune) rune { return unicode.ToLower(unicode.ToUpper(r)) }, name)
}

// readNumber makes a whole number an integer, however it is written. Any other must be a double digit for digit.
func readNumber(text string) ref.Val {
	if whole, err := strconv.ParseInt(text, 10, 64); err == nil {
		return types.Int(whole)
	}
	inexact := types.NewErr("a number has more digits than a rule can compare")
	nearest, err := strconv.ParseFloat(text, 64)
	// The limits keep the exact value small.
	if _, exponent, _ := strings.Cut(strings.ToLower(text), "e"); err != nil || len(text) > 400 || len(exponent) > 4 {
		return inexact
	}
	exact, _ := new(big.Rat).SetString(text)
	shown, _ := new(big.Rat).SetString(strconv.FormatFloat(nearest, 'g', -1, 64))
	switch {
	case exact.IsInt() && exact.Num().IsInt64():
		return types.Int(exact.Num().Int64())
	case exact.IsInt() && exact.Num().IsUint64():
		return types.Uint(exact.Num().Uint64())
	case exact.Cmp(shown) == 0:
		return types.Double(nearest)
	}
	return inexact
}
