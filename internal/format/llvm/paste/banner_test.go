package paste

import (
	"fmt"
	"testing"
)

func TestBanners(t *testing.T) {
	for line, want := range map[string]string{
		"*** IR Dump At Start ***":                                                      "",
		"; *** IR Dump After SROAPass on f ***":                                         "SROAPass",
		"; *** IR Dump Before 20-GlobalOptPass on [module] ***":                         "GlobalOptPass",
		"*** IR Dump After InlinerPass on (f, g) ***":                                   "InlinerPass",
		"*** IR Dump After LICMPass on Loop at depth 1 containing: %3<header> ***":      "LICMPass",
		"*** IR Dump After RequireAnalysisPass<llvm::A, llvm::Module> on [module] ***":  "RequireAnalysisPass<llvm::A, llvm::Module>",
		"*** IR Dump After Loop Strength Reduction (loop-reduce) *** (loop: %9)":        "Loop Strength Reduction (loop-reduce)",
		"*** IR Dump After Expand memcmp() to load/stores (expand-memcmp) on f ***":     "Expand memcmp() to load/stores (expand-memcmp)",
		"*** IR Dump After Post-dominators on demand (x) ***; Function Attrs: nounwind": "Post-dominators on demand (x)",
		"# *** IR Dump After X86 DAG->DAG Instruction Selection (x86-isel) ***:":        "X86 DAG->DAG Instruction Selection (x86-isel)",
	} {
		if b, ok := parseBanner(line); !ok || b.Pass != want {
			t.Errorf("%s: got %q, %v", line, b.Pass, ok)
		}
	}
}

func TestHistory(t *testing.T) {
	before := func(pass string) Banner { return Banner{Pass: pass, Before: true} }
	var all []Banner
	for i := range everyPass {
		all = append(all, before(fmt.Sprint(i)))
	}
	for want, banners := range map[string][]Banner{
		"[the passes before A the passes before B A Loop E]":                                  all,
		"[the passes before A the passes before B the passes before C the passes before D E]": all[1:],
	} {
		h := NewHistory(banners)
		got := []string{h.Follows(before("A"), "f"), h.Follows(before("B"), "g"), h.Follows(before("C"), "f")}
		h.Skipped(before("Loop"))
		got = append(got, h.Follows(before("D"), "f"), h.Follows(Banner{Pass: "E"}, "f"))
		if fmt.Sprint(got) != want {
			t.Errorf("got %q", got)
		}
	}
}
