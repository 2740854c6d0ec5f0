# What compilers seldom write.
	.macro function name
	.globl \name
	.type \name, @function
\name:
	.endm

	function __spin		# an alias
	function spin
1:	dec %edi
	jnz 1b
	ret
	.size spin, . - spin
	.size __spin, . - spin

	function around_data
	jmp 1f
	.byte 0xeb, 0xfe, 0x48, 0xb8	# a loop, and the start of a long instruction
1:	dec %edi
	jnz 1b
	ret
	.size around_data, . - around_data

	function undecodable
	test %edi, %edi
	jnz 1f
	.byte 0x06
1:	dec %edi
	jnz 1b
	ret
	.size undecodable, . - undecodable

	function anywhere
	push %rbx
	add %rsi, %rdi
	jmp *%rdi
1:	dec %esi
	jnz 1b
	pop %rbx
	ret
	.size anywhere, . - anywhere

	function relative_tail
	push %rbx
	add %rsi, %rdi
	pop %rbx
	jmp *%rdi
	.size relative_tail, . - relative_tail

	function fails
1:	call abort@PLT
	jmp 1b
	.size fails, . - fails

	function sizeless
1:	dec %edi
	jnz 1b
	ret

	.section .note.GNU-stack, "", @progbits
