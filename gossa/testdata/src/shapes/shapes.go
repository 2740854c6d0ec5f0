// Package shapes says what is expected beside the code. in(d) is a call at loop
// depth d. A want comment stands on the line of each loop's statement.
package shapes

func in(depth int) {}
func fatal()       { panic(0) }

type seq = func(func(int) bool)

func kinds(n int, s []int, m map[int]int, c chan int, text string) {
	in(0)
	for i := 0; i < n; i++ { // want "ForStmt 1"
		for range s { // want "RangeStmt 2"
			for range m { // want "RangeStmt 3"
				in(3)
			}
		}
		in(1)
	}
	for range c { // want "RangeStmt 1"
	}
	for range text { // want "RangeStmt 1"
	}
	for range n { // want "RangeStmt 1"
	}
}

func neverRepeat(b bool) {
	for b { // want "ForStmt 1"
	}
	for b {
		in(0)
		break
	}
	for b {
		in(0)
		fatal()
	}
	for { // want "ForStmt 1"
	}
	for {
		b = false
	}
}

func sharedHeader(ok func() bool) {
	for { // want "ForStmt 1"
		for ok() {
			in(1)
		}
		in(1)
	}
}

func sharedWithoutCode(n int, ok func() bool) {
	for range n { // want "RangeStmt 1"
		for ok() {
		}
	}
}

func gotos(b bool) {
again: // want "LabeledStmt 1"
	in(1)
	for b { // want "ForStmt 2"
		in(2)
	}
	if b {
		goto again
	}
	for range 2 { // want "RangeStmt 1"
		in(1)
	retry:
		for b { // want "ForStmt 2"
		}
		in(2)
		if b {
			goto retry
		}
	}
}

func irreducible(b bool) {
	if b {
		goto second
	}
first:
	in(0)
second:
	if b {
		goto first
	}
}

func selecting(a, b chan int) {
outer:
	for { // want "ForStmt 1"
		for range 3 { // want "RangeStmt 2"
			select {
			case <-a:
				in(0)
				break outer
			case b <- 1:
				in(1)
				continue outer
			case <-b:
				in(0)
				select {}
			default:
				in(2)
				break
			}
		}
	}
}

func closures(n int) {
	for i := 0; i < n; i++ { // want "ForStmt 1"
		go func() {
			in(0)
			for range i { // want "RangeStmt 1"
				in(1)
			}
		}()
	}
}

func recovering(n int) (err error) {
	defer func() { recover() }()
	for range n { // want "RangeStmt 1"
		in(1)
	}
	return nil
}

type list[T any] struct{ next *list[T] }

func (l *list[T]) walk() {
	for ; l != nil; l = l.next { // want "ForStmt 1"
		in(1)
	}
}

func generic[S ~[]E, F ~func(func(E) bool), E any](s S, f F) {
	for range s { // want "RangeStmt 1"
		for range f { // want "over a function 2"
			in(2)
		}
	}
}

func iterators(s seq, n int) {
outer:
	for range n { // want "RangeStmt 1"
	middle:
		for range s { // want "over a function 2"
			for x := range s { // want "over a function 3"
				for range x { // want "RangeStmt 4"
					in(4)
				}
				switch x {
				case 0:
					in(3)
					continue
				case 1:
					in(2)
					continue middle
				case 2:
					in(1)
					break middle
				case 3:
					in(1)
					continue outer
				case 4:
					in(0)
					goto end
				case 5:
					for range x { // want "RangeStmt 1"
						in(1)
					}
					return
				}
				func() { in(0) }()
			}
		}
	}
end:
	for range s { // it never repeats
		in(0)
		break
	}
}

var initialiser = func() {
	for { // want "ForStmt 1"
		in(1)
	}
}
