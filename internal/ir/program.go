package ir

// A Program is a linked program or library, with what it takes to find the samples
// of a profile in it. Addresses are as linked. It may be used concurrently.
type Program interface {
	// BuildID is in hexadecimal, or "" if there is none.
	BuildID() string
	// Address returns the address of the byte at an offset in the file's mapping,
	// unless that byte is not loaded as code.
	Address(offset uint64) (address uint64, ok bool)
	// FunctionAt returns the one of the module's Functions that holds an address, or nil.
	FunctionAt(address uint64) Function
	// Calls lists the call instructions of one of the module's Functions, rising.
	Calls(f Function) []Range
	// Lines returns the innermost source line at each of some addresses in one of the
	// module's Functions, or 0 where there is none.
	Lines(f Function, addresses []uint64) []int
}
