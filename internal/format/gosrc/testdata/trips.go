package a

type T struct {
	items []int
	n     int
}

func up(n int) {
	for i := 3; i < n; i++ { // want max(1, n - 2) trips, max(0, n - 3) iterations | i = 3, +1, n
		use(i)
	}
}
func inclusive(n int) {
	for i := 0; i <= n; i++ { // want i may wrap around | else max(1, n + 2) trips, max(0, n + 1) iterations | i = 0, +1, n
		use(i)
	}
}
func down(s []int) {
	for i := len(s) - 1; i >= 0; i-- { // want len(s) + 1 trips, len(s) iterations | i = len(s) - 1, -1, 0
		use(i)
	}
}
func down2(n int) {
	for i := n - 1; i >= 0; i-- { // want max(1, int64(n - 1) + 2) trips, max(0, int64(n - 1) + 1) iterations | i = int64(n - 1), -1, 0
		use(i)
	}
}
func byTwo(s string) {
	for i := 0; i < len(s); i += 2 { // want (len(s) + 1) / 2 + 1 trips, (len(s) + 1) / 2 iterations | i = 0, +2, len(s)
		use(i)
	}
}
func rng(t *T) {
	for i, x := range t.items { // want len(t.items) + 1 trips, len(t.items) iterations | i = 0, +1, len(t.items)
		use(i + x)
	}
}
func rng2(t *T) {
	for _, x := range t.items[1:] { // want len(t.items) trips, len(t.items) - 1 iterations | index@39 = 0, +1, len(t.items) - 1
		use(x)
	}
}
func rngInt(n int) {
	for i := range n { // want n trips | i = 0, +1, n
		for j := 0; j <= i; j++ { // want i + 2 trips, i + 1 iterations | j = 0, +1, i
			use(j)
		}
	}
}
func bubble(s []int) {
	n := len(s)
	for i := 0; i < n-1; i++ { // want max(1, len(s)) trips, max(0, len(s) - 1) iterations | i = 0, +1, len(s) - 1
		for j := 0; j < n-i-1; j++ { // want len(s) - i trips, len(s) - i - 1 iterations | j = 0, +1, len(s) - i - 1
			use(j)
		}
	}
}
func chunks(b []byte) {
	for len(b) >= 8 { // want len(b) / 8 + 1 trips, len(b) / 8 iterations | len(b) = len(b), -8, 8
		b = b[8:]
	}
}
func reverse(s []int) {
	for i, j := 0, len(s)-1; i < j; i, j = i+1, j-1 { // want len(s) / 2 + 1 trips, len(s) / 2 iterations | i = 0, +1, j | j = len(s) - 1, -1, i
		s[i], s[j] = s[j], s[i]
	}
}
func find(s []int) int {
	for i, x := range s { // want at most len(s) + 1 trips, at most len(s) iterations | the exit depends on s[i], which is loaded from memory in the loop | i = 0, +1, len(s)
		if x == 0 {
			return i
		}
	}
	return -1
}
func bytes() {
	for b := uint8(250); b != 4; b++ { // want 11 trips, 10 iterations | b = 250, +1, 4
		use(1)
	}
}
func forever() {
	for b := uint8(0); b <= 255; b++ { // want b wraps around before it passes its bound | b = 0, +1, 255
		use(1)
	}
}
func shifts() {
	for b := 1; b < 1000; b <<= 1 { // want 11 trips, 10 iterations
		use(1)
	}
}
func mem(t *T) {
	for i := 0; i < t.n; i++ { // want the exit depends on t.n, which is loaded from memory in the loop | i = 0, +1, t.n
		use(i)
	}
}
func call(w, h int) {
	total := w * h
	m := get()
	for i := m; i < total; i++ { // want max(1, total - m + 1) trips, max(0, total - m) iterations | i = m, +1, total
		use(i)
	}
}
func stale(s []int, n int) {
	s = s[1:]
	n = n * 2
	for range s { // want len(s) + 1 trips, len(s) iterations | index@106 = 0, +1, len(s)
		use(1)
	}
	for n > 0 { // want max(1, n + 1) trips, max(0, n) iterations | n = n, -1, 0
		n--
	}
}
func others(m map[int]int, s string, c chan int) {
	for range m { // want it ranges over a map
	}
	for range s { // want it ranges over the runes of a string
	}
	for range c { // want the exit depends on what a channel delivers
	}
}
func captured(n int) {
	for i := 0; i < n; i++ { // want the exit depends on i, which is loaded from memory in the loop
		defer func() { use(i) }()
	}
}
func arr(a [16]int) {
	for i := range a { // want 17 trips, 16 iterations | i = 0, +1, 16
		use(i)
	}
	for range 5 { // want 5 trips | index@130 = 0, +1, 5
		use(0)
	}
}
func gen[E any, S ~[]E](s S) {
	for i := 1; i < len(s); i++ { // want max(1, len(s)) trips, max(0, len(s) - 1) iterations | i = 1, +1, len(s)
		use(i)
	}
}
func half(n int) {
	for i := 0; i < n/2; i++ { // want max(1, `n / 2` + 1) trips, max(0, `n / 2`) iterations | i = 0, +1, `n / 2`
		use(i)
	}
}
func rows(ts []*T) {
	for _, t := range ts { // want len(ts) + 1 trips, len(ts) iterations | index@145 = 0, +1, len(ts)
		for range t.items { // want len(t.items) + 1 trips, len(t.items) iterations | index@146 = 0, +1, len(t.items)
			use(0)
		}
	}
}
func empty(s []struct{}) {
	for i := 0; i <= len(s); i++ { // want i may wrap around | else len(s) + 2 trips, len(s) + 1 iterations | i = 0, +1, len(s)
		use(i)
	}
}
func thirty() {
	for r := 0; r < 30; r++ { // want 31 trips, 30 iterations | r = 0, +1, 30
		use(r)
	}
}
func bodiless(s []int, n int) {
	for range s { // want len(s) + 1 trips, len(s) iterations | index@162 = 0, +1, len(s)
	}
	for i := 0; i < n && i < 8; i++ { // want min(9, max(1, n + 1)) trips, min(8, max(0, n)) iterations | i = 0, +1, n
	}
}
func leavesMidway() {
	for i := 0; ; i++ { // want 10 trips | i = 0, +1, 9
		use(i)
		if i == 9 {
			break
		}
	}
}
func inBody(seq func(func() bool), n, m int) {
	for range seq {
		for i := 0; i < n; i++ { // want max(1, n + 1) trips, max(0, n) iterations | i = 0, +1, n
			use(i)
		}
		for i := 0; i < m; i++ { // want the exit depends on m, which is loaded from memory in the loop | i = 0, +1, m
			m--
		}
	}
}
func use(int)  {}
func get() int { return 1 }
