; LIB/PICTURE_PUT: sets r3 pixels of the picture r0, from pixel r1 on, counted row by row, to the
; 0xRRGGBB words at r2. Ends the program if they are outside the picture. Keeps r6 to r13.
include 'tao.inc'

tool 'LIB/PICTURE_PUT'
  cpy r1,r4
  shl r3,2,r5
  hostcall SERVICE_PICTURE_PUT,r0,r4,0,r2,r5
  if r0<0
    cpy r3,r1
    cpy r4,r2
    lea 'cannot set %d pixels from pixel %d of the picture\n',r0
    qcall LIB/FAIL
  endif
  ret
toolend
