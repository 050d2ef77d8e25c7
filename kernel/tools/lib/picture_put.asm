; LIB/PICTURE_PUT: sets a rectangle of the picture r0, r3 wide and r4 high, to the 0xRRGGBB words at
; r2. Its top left pixel is number r1, counted row by row. Ends the program if the rectangle is not
; inside the picture. Keeps r6 to r13.
include 'tao.inc'

tool 'LIB/PICTURE_PUT'
  mul r3,r4,r5
  shl 2,r5
  cpy r1,r4
  hostcall SERVICE_PICTURE_PUT,r0,r4,r3,r2,r5
  if r0<0
    ; Not LIB/FAIL, which every tile that draws would have to load.
    lea message,r0
    lea message_end,r1
    sub r0,r1
    hostcall SERVICE_FAIL,r4,0,0,r0,r1
  endif
  ret
message:
  byte 'LIB/PICTURE_PUT: no such picture, or the rectangle at pixel %d is outside it'
message_end:
  byte 0
toolend
