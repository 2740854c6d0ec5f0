package canontest

var (
	Random      = random
	RandomInput = randomInput
	Interpret   = Program.run
)
