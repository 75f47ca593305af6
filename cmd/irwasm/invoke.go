package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/irwasm/irwasm/abi/iface"
	"github.com/irwasm/irwasm/internal/bindings"
	"github.com/irwasm/irwasm/runtime"
)

// call does what --invoke asks for.
func (r *runner) call(ctx context.Context, module *runtime.Module, binary []byte, args []string) (string, error) {
	outside, err := bindings.Read(binary)
	if err != nil {
		return "", err
	}
	at := slices.IndexFunc(outside.Exports, func(f *iface.Func) bool { return f.Name == r.invoke })
	if at < 0 && module.HasFunction(r.invoke) || at >= 0 && outside.Exports[at].PassesReference() {
		return "", fmt.Errorf("cannot call %s: a reference or a v128 cannot be passed", r.invoke)
	} else if at < 0 {
		return "", fmt.Errorf("the module exports no function %q", r.invoke)
	}
	f := outside.Exports[at]
	if len(args) != len(f.Params) {
		return "", usagef("%s takes %d arguments after --, not %d", spell(f), len(f.Params), len(args))
	}
	values := make([]any, len(args))
	for i, text := range args {
		if values[i] = parseArgument(text, f.Params[i].Type); values[i] == nil {
			return "", usagef("argument %d of %s is %q, which is no %v", i+1, r.invoke, text, f.Params[i].Type)
		}
	}
	instance, err := module.Instantiate(ctx, r.config)
	if err != nil {
		return "", err
	}
	result, err := instance.Call(r.invoke, values...)
	if err != nil || result == nil {
		return "", err
	}
	return formatValue(result, f.Result.Type), nil
}

func spell(f *iface.Func) string {
	params := make([]string, len(f.Params))
	for i, p := range f.Params {
		params[i] = p.Type.String()
	}
	text := f.Name + "(" + strings.Join(params, ", ") + ")"
	if f.Result.Type != nil {
		text += " " + f.Result.Type.String()
	}
	return text
}

// parseArgument returns nil if text is no t. Integers may be signed or unsigned, and aggregates are JSON.
// A pointer that may be a string is one unless it is a number.
func parseArgument(text string, t *iface.Type) any {
	n, isInt := parseInteger(text)
	switch {
	case t.IsAggregate():
		var value any
		decoder := json.NewDecoder(strings.NewReader(text))
		if decoder.UseNumber(); decoder.Decode(&value) != nil || decoder.More() {
			return nil
		}
		return withNumbers(value)
	case t.Kind == iface.Float:
		if x, err := strconv.ParseFloat(text, t.Bits); err == nil {
			return x
		}
	case t.Kind == iface.String, t.Kind == iface.Address && !isInt:
		return text
	case t.Kind == iface.Bool && (text == "true" || text == "false"):
		return text == "true"
	case isInt && fitsBits(n, t.Bits):
		return smallest(n)
	}
	return nil
}

// fitsBits reports whether n is a signed or an unsigned number of the given width.
func fitsBits(n *big.Int, width int) bool {
	return n.Sign() >= 0 && n.BitLen() <= width || new(big.Int).Not(n).BitLen() < width
}

func smallest(n *big.Int) any {
	if n.IsInt64() {
		return n.Int64()
	}
	return n
}

// withNumbers replaces the numerals in a JSON value by numbers.
func withNumbers(value any) any {
	switch value := value.(type) {
	case json.Number:
		if n, isInt := new(big.Int).SetString(value.String(), 10); isInt {
			return smallest(n)
		}
		x, _ := value.Float64() // one that is too large is infinite
		return x
	case []any:
		for i := range value {
			value[i] = withNumbers(value[i])
		}
	case map[string]any:
		for name := range value {
			value[name] = withNumbers(value[name])
		}
	}
	return value
}

// formatValue prints an integer as the signed wasm value that holds it, so that debug metadata does not change it.
func formatValue(value any, t *iface.Type) string {
	switch value := value.(type) {
	case bool:
		return map[bool]string{false: "0", true: "1"}[value]
	case uint32:
		return strconv.Itoa(int(int32(value)))
	case uint64:
		return strconv.FormatInt(int64(value), 10)
	case string:
		return strconv.Quote(value)
	case map[string]any:
		return "{" + joinMembers(t.Len(), func(i int) string {
			return t.Fields[i].Name + ": " + formatValue(value[t.Fields[i].Name], t.Fields[i].Type)
		}) + "}"
	case []any:
		return "[" + joinMembers(len(value), func(i int) string { return formatValue(value[i], t.Field(i).Type) }) + "]"
	case []byte:
		return "[" + joinMembers(len(value), func(i int) string { return strconv.Itoa(int(int8(value[i]))) }) + "]"
	}
	return fmt.Sprint(value)
}

func joinMembers(n int, member func(int) string) string {
	members := make([]string, n)
	for i := range members {
		members[i] = member(i)
	}
	return strings.Join(members, ", ")
}
