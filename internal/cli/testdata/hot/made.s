# For made-up profiles, which find their addresses by these labels.
	.text
	.globl	driver
	.type	driver, @function
driver:	jc	after
	call	leaf		# returns to a loop's header
outer:	mov	%edi, %ecx
inner:	dec	%ecx
	jnz	inner
again:	call	driver
	dec	%edi
	jz	after
	jmp	last
tail:	call	leaf		# returns to the header of the loop that it is in
last:	dec	%esi
	js	outer
	jmp	tail
after:	ret
	.size	driver, .-driver

	.type	leaf, @function
leaf:	nop
spin:	dec	%eax
	jnz	spin
	ret
	.size	leaf, .-leaf

	.type	tangle, @function
tangle:	jz	right
left:	dec	%eax
right:	jnz	left
	ret
	.size	tangle, .-tangle

	.type	cold, @function
cold:	nop
unused:	dec	%eax
	jnz	unused
	ret
dead:	ret
	.size	cold, .-cold
