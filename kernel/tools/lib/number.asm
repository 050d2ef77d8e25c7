; LIB/NUMBER: gives r0 = the value of the decimal string at r0, and r1 = 1; or r1 = 0 if it is not a
; number from -2147483647 to 2147483647. Keeps r6 to r13.
tool 'LIB/NUMBER'
  cpy.ub [r0],r3
  seq r3,'-',r4
  add r0,r4,r2
  cpy 0,r0
  cpy 0,r1
  cpy.ub [r2],r3
  repeat
    sub '0',r3
    jmpif.u r3>9,done
    jmpif r0>0x7fffffff/10,done
    mul 10,r0
    add r3,r0
    jmpif r0<0,done
    add 1,r2
    cpy.ub [r2],r3
  until r3=0
  cpy 1,r1
  if r4<>0
    neg r0
  endif
done:
  ret
toolend
