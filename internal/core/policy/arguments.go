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

// maxValues bounds how many CEL values are built from a call's arguments. A value takes up to a hundred times its size
// in JSON, and a request has room for two million values.
const maxValues = 100_000

// ambiguity is an error that takes the place of a value which servers may read in different ways. A rule that looks at
// the value then fails. Its text completes a sentence that begins with the name of an argument.
type ambiguity string

const (
	otherCase     ambiguity = "has a name that is written in another case, or in several"
	tooManyDigits ambiguity = "has a number with more digits than a rule can compare"
	tooManyValues ambiguity = "is past the 100,000 values that rules can look at"
	sentAsNull    ambiguity = "holds null, which a server may or may not read as left out"
)

func (a ambiguity) Error() string { return "an argument " + string(a) }

func wrongType(sent string, declared *Schema) ambiguity {
	accepted := strings.Join(declared.types, " or ")
	return ambiguity(fmt.Sprintf("has a value of the type %s, where the tool takes %s", sent, accepted))
}

// nulls says what becomes of an object's member whose value is null.
type nulls bool

const (
	keepNulls nulls = false
	dropNulls nulls = true
)

// readArguments converts JSON arguments to the CEL value that rules see, as the server will read them.
func readArguments(arguments []byte, schema *Schema, nullMembers nulls) ref.Val {
	r := reader{Decoder: jsontext.NewDecoder(bytes.NewBuffer(arguments)), room: maxValues, nullMembers: nullMembers}
	value, err := r.value(schema)
	if err != nil {
		return types.NewErr("the arguments cannot be read")
	}
	return value
}

// reader builds CEL values from JSON tokens.
type reader struct {
	*jsontext.Decoder
	// room is how many more values may be kept.
	room        int
	nullMembers nulls
}

// errNoRoom stops the reading of a list or an object that goes past maxValues.
var errNoRoom = errors.New("no room")

// jsonTypes gives each kind of token the name of its type in JSON Schema.
var jsonTypes = map[jsontext.Kind]string{
	'{': "object",
	'[': "array",
	'"': "string",
	'0': "number",
	't': "boolean",
	'f': "boolean",
	'n': "null",
}

// value reads the next JSON value. It returns an ambiguity in place of a value that the schema does not take, or that
// there is no room for.
func (r *reader) value(schema *Schema) (ref.Val, error) {
	r.room--
	if sent := jsonTypes[r.PeekKind()]; !schema.takes(sent) {
		if err := r.SkipValue(); err != nil {
			return nil, err
		}
		return types.WrapErr(wrongType(sent, schema)), nil
	}
	depthBefore := r.StackDepth()
	roomBefore := r.room
	value, err := r.valueOfAnyType(schema)
	if !errors.Is(err, errNoRoom) {
		return value, err
	}
	// What was read of this value is dropped, which leaves room for the arguments beside it.
	r.room = roomBefore
	if err := r.skipTo(depthBefore); err != nil {
		return nil, err
	}
	return types.WrapErr(tooManyValues), nil
}

// valueOfAnyType reads the next JSON value, and uses the schema only for the value's parts.
func (r *reader) valueOfAnyType(schema *Schema) (ref.Val, error) {
	token, err := r.ReadToken()
	if err != nil {
		return nil, err
	}
	switch token.Kind() {
	case '{':
		return r.object(schema)
	case '[':
		return r.array(schema)
	case '"':
		return types.String(token.String()), nil
	case '0':
		return readNumber(token.String()), nil
	case 'n':
		return types.NullValue, nil
	}
	return types.Bool(token.Bool()), nil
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
	// CEL's "in" operator would skip an ambiguous item, so such an item makes the whole list ambiguous.
	if i := slices.IndexFunc(items, types.IsError); i >= 0 {
		return items[i], nil
	}
	return types.NewRefValList(types.DefaultTypeAdapter, items), nil
}

func (r *reader) object(schema *Schema) (ref.Val, error) {
	members := map[ref.Val]ref.Val{}
	spellings := map[string]int{}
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
	if _, err := r.ReadToken(); err != nil {
		return nil, err
	}
	return object{Mapper: types.NewRefValMap(types.DefaultTypeAdapter, members), spellings: spellings}, nil
}

// object is a CEL map that treats a key as ambiguous if the arguments spell it in another case. Many servers, including
// those written in Go, would accept that spelling as the same key.
type object struct {
	traits.Mapper
	// spellings counts the keys that fold to each name.
	spellings map[string]int
}

func (o object) Find(key ref.Val) (ref.Val, bool) {
	value, found := o.Mapper.Find(key)
	name, isText := key.(types.String)
	if !isText {
		return value, found
	}
	spellings := o.spellings[fold(string(name))]
	onlyInOtherCase := spellings == 1 && !found
	if spellings > 1 || onlyInOtherCase {
		return types.WrapErr(otherCase), true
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

// fold gives the same text for names that differ only in case.
func fold(name string) string {
	return strings.Map(func(r rune) rune { return unicode.ToLower(unicode.ToUpper(r)) }, name)
}

// readNumber makes a whole number an integer, however it is written. Any other number must fit a double digit for
// digit, or it is ambiguous.
func readNumber(text string) ref.Val {
	// These limits keep the exact value small enough to compute.
	const (
		maxLength         = 400
		maxExponentLength = 4
	)
	if whole, err := strconv.ParseInt(text, 10, 64); err == nil {
		return types.Int(whole)
	}
	nearest, err := strconv.ParseFloat(text, 64)
	_, exponent, _ := strings.Cut(strings.ToLower(text), "e")
	if err != nil || len(text) > maxLength || len(exponent) > maxExponentLength {
		return types.WrapErr(tooManyDigits)
	}
	exact, _ := new(big.Rat).SetString(text)
	asDouble, _ := new(big.Rat).SetString(strconv.FormatFloat(nearest, 'g', -1, 64))
	switch {
	case exact.IsInt() && exact.Num().IsInt64():
		return types.Int(exact.Num().Int64())
	case exact.IsInt() && exact.Num().IsUint64():
		return types.Uint(exact.Num().Uint64())
	case exact.Cmp(asDouble) == 0:
		return types.Double(nearest)
	}
	return types.WrapErr(tooManyDigits)
}
