package main

func Example() {
	main()
	// Output:
	// loop at head has depth 1
	// no-preheader at head
	// several-back-edges at head
	// shared-exit at done
	// 3 blocks added, 0 problems left
	// entry:
	//   n = input
	//   switch n
	//   -> done
	//   -> head.preheader
	// head.preheader:
	//   -> head
	// head:
	//   i = phi [head.preheader: 0] [head.backedge: i.backedge]
	//   next = add i 1
	//   switch next
	//   -> head.backedge
	//   -> more
	// more:
	//   skip = add next 1
	//   again = input
	//   switch again
	//   -> done.loopexit
	//   -> head.backedge
	// head.backedge:
	//   i.backedge = phi [head: next] [more: skip]
	//   -> head
	// done.loopexit:
	//   skip.lcssa = phi [more: skip]
	//   -> done
	// done:
	//   last = phi [entry: 0] [done.loopexit: skip.lcssa]
	//   print last
}
