package main

func count(yield func(int) bool) {
	for i := 0; i < 30 && yield(i); i++ {
	}
}

func main() {
	for range 3 {
		for i := range count {
			println(i)
		}
	}
}
