package ir

import "strings"

// The run-time libraries' functions for failed checks, by a part of their names
// that mangling keeps.
var (
	boundsPanics = []string{
		"panic_bounds_check", "slice_index_fail", "_index_len_fail", "slice_index_order_fail", "_index_overflow_fail", // Rust
		"slice_error_fail", "len_mismatch_fail",
		"runtime.panicIndex", "runtime.panicSlice", "runtime.panicBounds", "runtime.panicExtend", // Go
		"runtime.goPanicIndex", "runtime.goPanicSlice",
		"__throw_out_of_range", "__ubsan_handle_out_of_bounds", // C and C++
	}
	otherPanics = []string{
		"4core9panicking", "core::panicking::", "unwrap_failed", "expect_failed", "begin_panic",
		"runtime.gopanic", "runtime.panic",
		"__assert_fail", "__assert_rtn", "__glibcxx_assert_fail", "__libcpp_verbose_abort", "__ubsan_handle_",
	}
)

// PanicOf tells what kind of failed check a call to the named function reports.
// The name may be mangled.
func PanicOf(callee string) Panic {
	for _, part := range boundsPanics {
		if strings.Contains(callee, part) {
			return BoundsPanic
		}
	}
	for _, part := range otherPanics {
		if strings.Contains(callee, part) {
			return OtherPanic
		}
	}
	return NoPanic
}
