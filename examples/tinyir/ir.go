package main

import (
	"fmt"
	"strings"
)

// A Func is a list of blocks, the entry first.
type Func struct{ Blocks []*Block }

// A Block runs its phis, then its other values, and goes on to a successor. If
// it has several, its last value is a "switch" whose argument picks one.
type Block struct {
	Name   string
	Phis   []*Value
	Values []*Value
	Succs  []*Block
}

// A Value is an instruction or, without a Block, a constant that is its Name.
type Value struct {
	Name  string
	Op    string
	Args  []*Value
	From  []*Block // for a phi: the predecessor beside each argument
	Block *Block
}

// Add appends an instruction to b.
func (b *Block) Add(name, op string, args ...*Value) *Value {
	v := &Value{Name: name, Op: op, Args: args, Block: b}
	if op == "phi" {
		b.Phis = append(b.Phis, v)
	} else {
		b.Values = append(b.Values, v)
	}
	return v
}

// All returns the phis and other values of b.
func (b *Block) All() []*Value { return append(b.Phis[:len(b.Phis):len(b.Phis)], b.Values...) }

func (v *Value) String() string {
	words := []string{v.Op}
	if v.Name != "" {
		words = []string{v.Name, "=", v.Op}
	}
	for i, arg := range v.Args {
		if v.Op == "phi" {
			words = append(words, "["+v.From[i].Name+": "+arg.Name+"]")
		} else {
			words = append(words, arg.Name)
		}
	}
	return strings.Join(words, " ")
}

func (f *Func) String() string {
	var text strings.Builder
	for _, b := range f.Blocks {
		fmt.Fprintf(&text, "%s:\n", b.Name)
		for _, v := range b.All() {
			fmt.Fprintf(&text, "  %v\n", v)
		}
		for _, succ := range b.Succs {
			fmt.Fprintf(&text, "  -> %s\n", succ.Name)
		}
	}
	return text.String()
}
