package flow

import "strings"

// neverReturns reports whether a function of this name is known not to return.
// Only those that cannot be inferred need be here: imports, and functions that
// leave by a system call or by switching stacks.
func neverReturns(name string) bool {
	switch name {
	case "abort", "exit", "_exit", "_Exit", "quick_exit", "thrd_exit", "pthread_exit",
		"err", "errx", "verr", "verrx",
		"longjmp", "_longjmp", "siglongjmp", "__longjmp", "__longjmp_chk", "____longjmp_chk", "__libc_longjmp", "__libc_siglongjmp",
		"__assert", "__assert2", "__assert_fail", "__assert_perror_fail", "__assert_rtn", "__assert_func",
		"__stack_chk_fail", "__stack_chk_fail_local", "__chk_fail", "__fortify_fail", "__libc_fatal", "__libc_start_main",
		"__pthread_unwind", "__pthread_unwind_next",
		"_Unwind_Resume", "__cxa_throw", "__cxa_rethrow", "__cxa_bad_cast", "__cxa_bad_typeid", "__cxa_call_unexpected",
		"__cxa_call_terminate", "__cxa_throw_bad_array_new_length", "__cxa_pure_virtual", "__cxa_deleted_virtual",
		"__clang_call_terminate", "_ZSt9terminatev", "_ZSt10unexpectedv",
		"objc_exception_throw", "objc_exception_rethrow", "objc_terminate",
		"ExitProcess", "ExitThread", "FreeLibraryAndExitThread", "_CxxThrowException", "__std_terminate",
		"_invalid_parameter_noinfo_noreturn", "_invoke_watson", "__report_gsfailure", "__report_rangecheckfailure", "_amsg_exit",
		"_gfortran_runtime_error", "_gfortran_runtime_error_at", "_gfortran_os_error", "_gfortran_os_error_at",
		"_gfortran_stop_string", "_gfortran_stop_numeric", "_gfortran_error_stop_string", "_gfortran_error_stop_numeric":
		return true
	}
	if strings.HasPrefix(name, "_Z") || strings.HasPrefix(name, "_R") {
		return isCxxThrow(name) || IsRustPanic(name)
	}
	// Go's stack check calls morestack and then jumps back to the entry. To a
	// programmer that is a second call, and no loop.
	return IsGoPanic(name) || strings.HasPrefix(name, "runtime.morestack") ||
		strings.HasPrefix(name, "__asan_report_") && !strings.HasSuffix(name, "_noabort") ||
		strings.HasPrefix(name, "__ubsan_handle_") && strings.HasSuffix(name, "_abort") ||
		strings.HasPrefix(name, "?_X") && strings.Contains(name, "@std@@YAX") // MSVC's std::_Xlength_error and the like
}

// neverThrows reports whether a function of this name is a destructor, or another
// that compilers know not to unwind.
func neverThrows(name string) bool {
	switch name {
	case "free", "memcpy", "memmove", "memset", "memcmp", "bcmp", "strlen",
		"__cxa_begin_catch", "__cxa_allocate_exception", "__cxa_free_exception", "__cxa_guard_acquire", "__cxa_guard_release":
		return true
	}
	isDestructor := strings.HasSuffix(name, "D1Ev") || strings.HasSuffix(name, "D2Ev")
	return isDestructor && strings.HasPrefix(name, "_ZN") || hasAnyPrefix(name, "_ZdlPv", "_ZdaPv")
}

// isCxxThrow recognises std::__throw_length_error and its like, in libstdc++ and libc++.
func isCxxThrow(name string) bool {
	rest := strings.TrimLeft(name[2:], "NK")
	rest, ok := strings.CutPrefix(rest, "St")
	if !ok {
		return false
	}
	rest = strings.TrimLeft(strings.TrimPrefix(rest, "3__1"), "0123456789")
	return hasAnyPrefix(rest, "__throw_", "__glibcxx_assert_fail", "__libcpp_verbose_abort", "rethrow_exception")
}

// IsGoPanic reports whether Go's compiler calls the named function to panic.
func IsGoPanic(name string) bool {
	rest, ok := strings.CutPrefix(name, "runtime.")
	if !ok {
		return false
	}
	switch rest {
	case "gopanic", "throw", "panicdivide", "panicshift", "panicoverflow", "panicwrap", "panicrangestate", "panicmem", "panicmemAddr":
		return true
	}
	return IsBoundsPanic(name) || hasAnyPrefix(rest, "panicdottype", "panicnildottype", "panicunsafe", "panicmakeslice")
}

// IsRustPanic reports whether the mangled name is that of a function of Rust's
// core library that panics or aborts.
func IsRustPanic(name string) bool {
	path, ok := rustPath(name)
	if !ok {
		return false
	}
	if rest, ok := strings.CutPrefix(path, "9panicking"); ok {
		return strings.Contains(rest, "panic") || strings.Contains(rest, "assert_failed")
	}
	return IsBoundsPanic(name) || hasAnyPrefix(path, "6option13unwrap_failed", "6option13expect_failed", "6result13unwrap_failed",
		"4cell22panic_already_borrowed", "4cell30panic_already_mutably_borrowed",
		"5alloc18handle_alloc_error", "7raw_vec12handle_error", "7raw_vec17capacity_overflow")
}

// IsBoundsPanic reports whether Go or Rust calls the named function when an index
// is out of range.
func IsBoundsPanic(name string) bool {
	if hasAnyPrefix(name, "runtime.panicBounds", "runtime.panicIndex", "runtime.panicSlice", "runtime.goPanicIndex", "runtime.goPanicSlice") {
		return true
	}
	path, ok := rustPath(name)
	return ok && (hasAnyPrefix(path, "9panicking18panic_bounds_check", "3str16slice_error_fail") ||
		strings.HasPrefix(path, "5slice") && strings.Contains(path, "_fail"))
}

// rustPath returns what follows the crate in the mangled name of an item of core
// or alloc, in either of Rust's schemes.
func rustPath(name string) (path string, ok bool) {
	if rest, ok := strings.CutPrefix(name, "_R"); ok { // namespaces, then C, a disambiguator and the crate
		rest, ok = strings.CutPrefix(strings.TrimLeft(rest, "INvt"), "Cs")
		if !ok {
			return "", false
		}
		_, name, _ = strings.Cut(rest, "_")
	} else if rest, ok := strings.CutPrefix(name, "_ZN"); ok {
		name = rest
	} else {
		return "", false
	}
	if path, ok := strings.CutPrefix(name, "4core"); ok {
		return path, true
	}
	return strings.CutPrefix(name, "5alloc")
}

func hasAnyPrefix(s string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(s, prefix) {
			return true
		}
	}
	return false
}
