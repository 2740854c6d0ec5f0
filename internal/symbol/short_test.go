package symbol

import (
	"maps"
	"slices"
	"testing"
)

func TestShort(t *testing.T) {
	for title, want := range map[string]string{
		"main":                                               "main",
		"total(int const*, long)":                            "total",
		"apply(int (*)(int))":                                "apply",
		"(*flate.compressor).deflate":                        "(*flate.compressor).deflate",
		"net/http.(*Server).Serve.func1":                     "http.(*Server).Serve.func1",
		"(*compress/flate.encoder).run":                      "(*flate.encoder).run",
		"a/b.Map[go.shape.[]a/c.T,go.shape.func(int)].func1": "b.Map.func1",
		"a/b.(*Set[go.shape.int]).Add.Keys[go.shape.string]": "b.(*Set).Add.Keys",
		"step (subroutine of k)":                             "step (subroutine of k)",
		"operator new(unsigned long)":                        "operator new",
		"unsigned long* std::fill_n<unsigned long*, int>(unsigned long*, int)":       "std::fill_n",
		"void std::vector<int, std::allocator<int>>::push<int&>(int&) const &":       "std::vector::push",
		"std::__cxx11::basic_string<char>::find[abi:cxx11](char) const":              "std::basic_string::find",
		"void (anonymous namespace)::scan<3>(int)":                                   "scan",
		"bool a::operator<<int>(a::B<int> const&, a::B<int> const&)":                 "a::operator<",
		"a::Out& a::operator<<(a::Out&, int)":                                        "a::operator<<",
		"a::Row<int>::operator()(int) const":                                         "a::Row::operator()",
		"a::Row::operator bool() const":                                              "a::Row::operator bool",
		"scale(std::vector<int>&, int)::$_0::operator()(int) const":                  "scale::$_0::operator()",
		"a::f(int) [clone .isra.0]":                                                  "a::f",
		"grid::sum::h0123456789abcdef":                                               "grid::sum",
		"<core::slice::iter::Iter<T> as core::iter::traits::Iterator>::fold":         "core::slice::iter::Iter::fold",
		"core::ptr::drop_in_place::<alloc::vec::Vec<alloc::boxed::Box<fn() -> u8>>>": "core::ptr::drop_in_place",
		"grid::main::{{closure}}":                                                    "grid::main::{{closure}}",
	} {
		if got := Short(title); got != want {
			t.Errorf("%s: got %s, want %s", title, got, want)
		}
	}
}

func TestDistinctKeepsWhatTellsApart(t *testing.T) {
	want := map[string]string{
		"a::f(int)":                                "a::f(int)",
		"a::f(long)":                               "a::f(long)",
		"void a::g<v<int>, 1>(int)":                "a::g<v, 1>",
		"void a::g<v<int>, 2>(int)":                "a::g<v<int>, 2>",
		"void a::g<v<long>, 2>(int)":               "a::g<v<long>, 2>",
		"a/b.Sum[go.shape.int]":                    "b.Sum[int]",
		"a/b.Sum[go.shape.[]a/c.T,go.shape.uint8]": "b.Sum[[]c.T,uint8]",
		"a/b.Sum[go.shape.5f76ff4e51ede7897a7fd7fe5716d66dd5db481e181d01c37d537c7ddf7e010a]": "b.Sum[5f76ff4e51ede7897a7fd7fe5716d66dd5db481…]",
		"a/b.Max[go.shape.int]":          "b.Max",
		"int a::alone<v<int>>(int, int)": "a::alone",
	}
	if got := Distinct(slices.Collect(maps.Keys(want))); !maps.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestFitKeepsTheLastName(t *testing.T) {
	for name, want := range map[string]string{
		"a::b":                         "a::b",
		"outer::middle::inner::leaf":   "…inner::leaf",
		"a::a_very_long_function_name": "…a_very_long_function_name",
	} {
		if got := Fit(name, 14); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func FuzzShort(f *testing.F) {
	f.Add("bool a::operator<<int>(a::B<int> const&)", "<a as b>::c::<d>")
	f.Fuzz(func(t *testing.T, a, b string) {
		for title, short := range Distinct([]string{a, b}) {
			if len(Fit(short, 10)) > len(title)+len("(…") {
				t.Errorf("%q has grown to %q", title, short)
			}
		}
	})
}
