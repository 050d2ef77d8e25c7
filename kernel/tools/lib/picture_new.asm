; LIB/PICTURE_NEW: gives r0 = a black picture on the host, r0 wide and r1 high, which any tile may
; draw on. Ends the program if the host refuses. Keeps r6 to r13.
include 'tao.inc'

tool 'LIB/PICTURE_NEW'
  cpy r0,r3
  cpy r1,r2
  hostcall SERVICE_PICTURE_CREATE,r3,r2
  if r0<0
    cpy r3,r1
    lea 'cannot make a picture of %d by %d pixels\n',r0
    qcall LIB/FAIL
  endif
  ret
toolend
