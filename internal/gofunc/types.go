package gofunc

import (
	"go/types"
	"slices"
)

// IsSequence reports whether t is a slice or a string, or constrained to be one.
func IsSequence(t types.Type) bool {
	switch u := t.Underlying().(type) {
	case *types.Slice:
		return true
	case *types.Interface:
		return slices.ContainsFunc(slices.Collect(u.EmbeddedTypes()), IsSequence)
	case *types.Union:
		return !slices.ContainsFunc(slices.Collect(u.Terms()), func(term *types.Term) bool { return !IsSequence(term.Type()) })
	}
	return has(t, types.IsString)
}

func has(t types.Type, info types.BasicInfo) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&info != 0
}

// isUnsigned reports whether values of t are read without a sign.
func isUnsigned(t types.Type) bool { return has(t, types.IsUnsigned|types.IsBoolean) }

// takesRoom reports whether values of t are sure to have a size.
func takesRoom(t types.Type) bool {
	for {
		switch u := t.Underlying().(type) {
		case *types.Array:
			if u.Len() == 0 {
				return false
			}
			t = u.Elem()
		case *types.Struct:
			if u.NumFields() == 0 {
				return false
			}
			t = u.Field(0).Type()
		default:
			_, isParameter := types.Unalias(t).(*types.TypeParam)
			return !isParameter
		}
	}
}

// width returns the bits of an integer or a bool, else 0.
func (c *counter) width(t types.Type) int {
	if has(t, types.IsBoolean) {
		return 1
	} else if !has(t, types.IsInteger) {
		return 0
	}
	switch t.Underlying().(*types.Basic).Kind() {
	case types.Int8, types.Uint8:
		return 8
	case types.Int16, types.Uint16:
		return 16
	case types.Int32, types.Uint32, types.UntypedRune:
		return 32
	case types.Int64, types.Uint64:
		return 64
	}
	return c.wordBits
}
