; LIB/LENGTH: gives r0 = the length of the string at r0. Keeps r2 to r13.
tool 'LIB/LENGTH'
  push r0
  loop
    cpy.ub [r0],r1
    breakif r1=0
    add 1,r0
  endloop
  pop r1
  sub r1,r0
  ret
toolend
