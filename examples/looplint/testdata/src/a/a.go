package a

import (
	"regexp"
	"runtime"
)

func done() {}

func plain(names []string) {
	defer done()
	regexp.MustCompile("a+")
	for _, name := range names {
		defer done()             // want `defer in the loop at line 13`
		regexp.MustCompile("a+") // want `MustCompile of a constant in the loop at line 13`
		regexp.MustCompile(name)
		func() { defer done() }()
	}
}

func leaving(n int) {
	for i := range n {
		switch i {
		case 1:
			defer done()
			return
		case 2:
			defer done()
			panic(i)
		case 3:
			defer done()
			runtime.Goexit()
		case 4:
			defer done() // want `defer in the loop`
			break
		}
		if i > 5 {
			regexp.MustCompile("a+")
			break
		}
	}
}

func labelled(n int) {
outer:
	for range n {
		for j := range n {
			if j == 1 {
				defer done() // want `defer in the loop at line 46`
				continue outer
			}
			if j == 2 {
				defer done()
				break outer
			}
		}
	}
}

func iterator[T comparable](seq func(func(T) bool), last T) {
	for x := range seq {
		if x == last {
			defer done()
			break
		}
		defer done() // want `defer in the loop at line 61`
	}
}

func gotos(a, b bool) {
	if a {
		goto second
	}
first:
	defer done() // want `defer in a cycle of gotos`
second:
	if b {
		goto first
	}
}

var initialiser = func() {
	for {
		const pattern = "a" + "+"
		regexp.MustCompile(pattern) // want `MustCompile of a constant`
	}
}

func sharedHeader(ok func() bool) {
	for {
		for ok() {
			defer done() // want `defer in the loop at line 91`
			if ok() {
				defer done() // want `defer in the loop at line 90`
				break
			}
		}
		defer done() // want `defer in the loop at line 90`
	}
}

func first(seq func(func(int) bool)) int {
	for x := range seq {
		defer done()
		return x
	}
	return 0
}

func matches[T ~string](s T) bool {
	defer done()
	return regexp.MustCompile("a+").MatchString(string(s)) // want `in a function that the loop at a.go:118 calls`
}

func lastResort() { regexp.MustCompile("b+") }

func oneCallDeep(names func(func(string) bool)) {
	for name := range names {
		if !matches(name) {
			lastResort()
			return
		}
	}
}
