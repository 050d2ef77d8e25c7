; LIB/FAIL: as LIB/PRINT, but to standard error, and then ends the whole program with status 1.
include 'tao.inc'

tool 'LIB/FAIL'
  push r5,r4,r3,r2,r1
  cpy sp,r2
  cpy r0,r1
  cpy STANDARD_ERROR,r0
  qcall LIB/FPRINT
  hostcall SERVICE_EXIT,1
  trap
toolend
