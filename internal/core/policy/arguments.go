package policy

import (
	"bytes"
	"errors"
	"fmt"
	"math/big"
	"slices"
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

// ambiguity stands in place of a value that servers may read in different ways, and makes a rule that looks at it fail. Its
// text completes a sentence that begins with an argument.
type ambiguity string

const (
	otherCase     ambiguity = "has a name that is written in another case, or in several"
	tooManyDigits ambiguity = "has a number with more digits than a rule can compare"
	tooManyValues ambiguity = "is past the 100,000 values that rules can look at"
	sentAsNull    ambiguity = "holds null, which a server may or may not read as left out"
)

func (a ambiguity) Error() string { return "an argument " + string(a) }

func wrongType(sent string, declared *Schema) ambiguity {
	return ambiguity(fmt.Sprintf("has a value of the type %s, where the tool takes %s", sent, strings.Join(declared.types, " or ")))
}

// nulls says what becomes of an object's member whose value is null.
type nulls bool

const (
	keepNulls nulls = false
	dropNulls nulls = true
)

// readArguments gives rules the arguments as the server will read them.
func readArguments(arguments []byte, schema *Schema, nullMembers nulls) ref.Val {
	r := reader{Decoder: jsontext.NewDecoder(bytes.NewBuffer(arguments)), room: maxValues, nullMembers: nullMembers}
	value, err := r.value(schema)
	if err != nil {
		return types.NewErr("the arguments cannot be read")
	}
	return value
}

type reader struct {
	*jsontext.Decoder
	// room is how many more values may be kept.
	room        int
	nullMembers nulls
}

var errNoRoom = errors.New("no room")

var jsonTypes = map[jsontext.Kind]string{'{': "object", '[': "array", '"': "string", '0': "number", 't': "boolean", 'f': "boolean", 'n': "null"}

func (r *reader) value(schema *Schema) (value ref.Val, err error) {
	r.room--
	if sent := jsonTypes[r.PeekKind()]; !schema.takes(sent) {
		return types.WrapErr(wrongType(sent, schema)), r.SkipValue()
	}
	depth, room := r.StackDepth(), r.room
	token, err := r.ReadToken()
	if err != nil {
		return nil, err
	}
	switch token.Kind() {
	case '{':
		value, err = r.object(schema)
	case '[':
		value, err = r.array(schema)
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
	r.room = room
	return types.WrapErr(tooManyValues), r.skipTo(depth)
}

func (r *reader) skipTo(depth int) error {
	for r.StackDepth() > depth {
		if _, err := r.ReadToken(); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) array(schema *Schema) (ref.Val, error) {
	var items []ref.Val
	for r.PeekKind() != ']' {
		if r.room <= 0 {
			return nil, errNoRoom
		}
		item, err := r.value(schema.item())
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	if _, err := r.ReadToken(); err != nil {
		return nil, err
	}
	// The operator in would pass over an ambiguous item, so that item stands for the whole list.
	if i := slices.IndexFunc(items, types.IsError); i >= 0 {
		return items[i], nil
	}
	return types.NewRefValList(types.DefaultTypeAdapter, items), nil
}

func (r *reader) object(schema *Schema) (ref.Val, error) {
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
		value, err := r.value(schema.property(name))
		if err != nil {
			return nil, err
		}
		if r.nullMembers == dropNulls && value == types.NullValue {
			continue
		}
		members[types.String(name)] = value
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
			return types.WrapErr(otherCase), true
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
	inexact := types.WrapErr(tooManyDigits)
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
