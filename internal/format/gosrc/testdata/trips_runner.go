// This file is compiled with the functions that TestTripsMatchExecution
// generates. It counts how often their headers run.
package main

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"os"
)

type integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint32 | ~uint64
}

type number = *big.Int

func of[T integer](x T) number {
	if x < 0 {
		return big.NewInt(int64(x))
	}
	return new(big.Int).SetUint64(uint64(x))
}

func literal(text string) number {
	n, _ := new(big.Int).SetString(text, 10)
	return n
}

func apply(operator string, x, y number) number {
	switch z := new(big.Int); operator {
	case "+":
		return z.Add(x, y)
	case "-":
		return z.Sub(x, y)
	case "*":
		return z.Mul(x, y)
	case "/":
		return z.Div(x, y)
	case "%":
		return z.Mod(x, y)
	}
	if x.Cmp(y) < 0 == (operator == "min") {
		return x
	}
	return y
}

func wrap(x number, width uint, signed bool) number {
	size := new(big.Int).Lsh(of(1), width)
	if x = apply("%", x, size); signed && x.Bit(int(width)-1) == 1 {
		return apply("-", x, size)
	}
	return x
}

// A visit is one entry to a loop.
type visit struct {
	claim number
	exact bool
	trips int
}

type outOfFuel struct{}

var (
	visits        = map[int]*visit{} // the latest, by line
	checked       = map[int]bool{}
	entries, fuel int
	arguments     [3]int64
	random        = rand.New(rand.NewPCG(1, 2))
)

func check(line int, ended bool) {
	v := visits[line]
	if delete(visits, line); v == nil || v.claim == nil {
		return
	}
	checked[line] = true
	entries++
	if order := v.claim.Cmp(of(v.trips)); order < 0 || order > 0 && v.exact && ended {
		fmt.Printf("line %d: claimed %v, ran %d times, with arguments %v\n", line, v.claim, v.trips, arguments)
		os.Exit(1)
	}
}

func enter(line int, exact bool) {
	check(line, true)
	visits[line] = &visit{exact: exact}
}

// tick counts a run of a header, and reads the claim at the first.
func tick(line int, claim func() number) bool {
	v := visits[line]
	if v.trips++; v.trips == 1 && claim != nil {
		v.claim = claim()
	}
	if fuel--; fuel == 0 {
		panic(outOfFuel{})
	}
	return true
}

// each ranges over a length as a range over a slice does, testing at the top.
func each(line int, claim func() number, length int) func(func(int) bool) {
	return func(yield func(int) bool) {
		for i := 0; tick(line, claim) && i < length && yield(i); i++ {
		}
	}
}

// try calls f with values near zero and near the ends of each width.
func try[T integer](f func(a, b, c T, s []int, text string, p *box)) {
	edges := []int64{0, 0, 0, 0, 0, 20, 100, 1 << 7, 1 << 8, 1 << 15, 1 << 31, 1 << 32, -1 << 63}
	for range 100 {
		for i := range arguments {
			arguments[i] = edges[random.IntN(len(edges))] + random.Int64N(17) - 8
		}
		func() {
			defer func() {
				stop := recover()
				if stop != nil && stop != (outOfFuel{}) {
					panic(stop)
				}
				for line := range visits {
					check(line, stop == nil)
				}
			}()
			fuel = 1000
			f(T(arguments[0]), T(arguments[1]), T(arguments[2]), make([]int, random.IntN(12)), "abcdefg"[random.IntN(8):], &box{random.IntN(9)})
		}()
	}
}

func report() { fmt.Printf("checked %d loops on %d entries\n", len(checked), entries) }
