; LIB/PRINT: LIB/FPRINT to standard output, for the format at r0 and the values r1 to r5.
; Keeps r6 to r13.
include 'tao.inc'

tool 'LIB/PRINT'
  push r5,r4,r3,r2,r1
  cpy sp,r2
  cpy r0,r1
  cpy STANDARD_OUTPUT,r0
  qcall LIB/FPRINT
  freestruct 20
  ret
toolend
