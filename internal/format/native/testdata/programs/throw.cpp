// Landing pads, in a program that needs no headers.
#define APART __attribute__((noinline))

volatile int sink;

struct Guard {
	APART ~Guard() { sink = sink + 1; }
};

APART int risky(int x) {
	if (x % 3 == 0)
		throw x;
	return sink = x;
}

// Only a landing pad leads round this loop.
APART int retry(int x) {
	for (;;) {
		try {
			return risky(x);
		} catch (int) {
			x += sink;
		}
	}
}

APART int guarded(int n) {
	for (int i = 1; i < n; i++) {
		Guard outer;
		risky(i);
		{
			Guard inner;
			risky(i + 3);
		}
		risky(i + 6);
	}
	return n;
}

int main(int argc, char **) {
	sink = 1;
	try {
		guarded(retry(3 * argc));
	} catch (...) {
	}
	return 0;
}
