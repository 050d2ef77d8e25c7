; LIB/WRITE: writes the r1 bytes at r0 to standard output, in one piece.
include 'tao.inc'

tool 'LIB/WRITE'
  hostcall SERVICE_WRITE,STANDARD_OUTPUT,0,0,r0,r1
  ret
toolend
