// Each kind of edge, in a program that needs no headers. The comment "loop" marks
// the statements that must be found as loops.
#define APART __attribute__((noinline))
#ifdef BARE
__attribute__((noreturn)) APART void abort(void) { __builtin_trap(); }
#else
__attribute__((noreturn)) void abort(void);
#endif

volatile int sink;

APART int use(int x) { return sink += x; }
APART int other(int x) { return sink ^= x; }
int (*volatile hook)(int) = use;

// Nothing but its code says that it does not return.
__attribute__((noreturn)) APART void die(int why) {
	use(why);
	abort();
}

__attribute__((cold)) APART void complain(int x) { use(-x); }

static inline __attribute__((always_inline)) int row(const int *a, int n) {
	int sum = 0;
	for (int i = 0; i < n; i++) // loop
		sum += use(a[i]);
	return sum;
}

APART int nest(const int *a, int n) {
	int sum = 0;
	for (int i = 0; i < n; i++) { // loop
		if (a[i] < 0)
			die(i);
		sum += row(a, i);
	}
	return sum;
}

#define CASES \
	case 3: use(1); break; \
	case 4: other(2); break; \
	case 5: use(other(3)); break; \
	case 6: sink = 4; break; \
	case 7: other(use(5)); break; \
	case 8: sink *= 6; break; \
	case 9: sink /= 5; break; \
	case 10: sink--; use(7); break;

APART int bounded(const int *ops, int n) {
	for (int i = 0; i < n; i++) // loop
		switch (ops[i]) {
			CASES
		case 11:
			for (int j = 0; j < i; j++) // loop
				use(j);
			break;
		case 12:
			complain(i);
			use(i);
			break;
		}
	return sink;
}

// Two tables without a bound, side by side.
APART int unbounded(const int *ops, int n) {
	for (int i = 0; i < n; i++) {
		switch (ops[i]) {
			CASES
		default: __builtin_unreachable();
		}
		switch (ops[n - 1 - i]) {
			CASES
		default: __builtin_unreachable();
		}
	}
	return sink;
}

APART int masked(unsigned x) {
	while (x) { // loop
		switch (x & 7) {
		case 0: use(9); break;
		case 1: other(8); break;
		case 2: sink++; break;
		CASES
		}
		x >>= 3;
	}
	return sink;
}

APART int indexed(const unsigned char *code) {
	static const void *const labels[] = {&&stop, &&add, &&call, &&spin};
	int x = 0;
	goto *labels[*code++];
add:
	x += sink;
	goto *labels[*code++];
call:
	x = use(x);
	goto *labels[*code++];
spin:
	while (other(x) & 1)
		x++;
	goto *labels[*code++];
stop:
	return x;
}

// The labels reach the jumps by way of the caller.
APART const void *const *threaded(const void *const *code, int n) {
	static const void *const labels[] = {&&stop, &&call, &&spin};
	if (!code)
		return labels;
	goto **code++;
call:
	use(1);
	goto **code++;
spin:
	for (int i = 0; i < n; i++) // loop
		other(i);
	goto **code++;
stop:
	return 0;
}

APART int tail(int x) {
	char room[64];
	__asm__ volatile("" : : "m"(room[0]));
	return hook(use(x));
}

APART int leaf_tail(int x) { return x ? hook(x) : other(x); }

APART int rarely(const int *a, int n) {
	for (int i = 0; i < n; i++) // loop
		if (a[i] == 12) {
			complain(i);
			use(a[i]);
			other(i);
		}
	return sink;
}

int main(int argc, char **argv) {
	static const int ops[] = {3, 4, 5, 6, 7, 8, 10, 3, 11, 12, 99};
	static const unsigned char code[] = {1, 2, 3, 1, 3, 2, 2, 1, 1, 0};
	const void *const *labels = threaded(0, 0);
	const void *thread[] = {labels[1], labels[2], labels[2], labels[1], labels[1], labels[0]};
	nest(ops, argc + 4);
	bounded(ops, argc + 10);
	unbounded(ops, argc + 7);
	masked(076543210 * argc);
	indexed(code);
	threaded(thread, argc + 2);
	rarely(ops, argc + 10);
	tail(leaf_tail(argc));
	return 0;
}
