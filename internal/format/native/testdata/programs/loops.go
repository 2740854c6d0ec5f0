package main

var sink int

func row(a []int) (sum int) {
	for _, x := range a { // loop
		sum += x
	}
	return sum
}

//go:noinline
func nest(rows [][]int) (sum int) {
	for i := 0; i < len(rows); i++ { // loop
		sum += row(rows[i])
	}
	return sum
}

//go:noinline
func dispatch(ops []int) {
	for _, op := range ops { // loop
		switch op {
		case 0:
			sink++
		case 1:
			sink *= 3
		case 2:
			sink ^= 5
		case 3:
			sink -= 7
		case 4:
			sink <<= 1
		case 5:
			sink = nest(nil)
		case 6:
			sink |= 9
		case 7:
			sink &= 77
		case 8:
			for sink > 3 { // loop
				sink /= 2
			}
		}
	}
}

// straight has a stack check and a bounds check, but no loop.
//
//go:noinline
func straight(a []int, i int) int { return nest([][]int{a}) + a[i] }

//go:noinline
func forever(a []int) {
	sink = straight(a, 1)
	for { // loop
		sink = straight(a, 0) - sink/2
		if sink&1 == 0 {
			return
		}
		a[0]++
	}
}

func main() {
	ops := []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}
	dispatch(ops)
	forever(ops)
	println(sink, 1.5)
}
