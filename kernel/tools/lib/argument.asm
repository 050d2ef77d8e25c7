; LIB/ARGUMENT: gives r0 = a copy of the program's argument number r0, or 0 if there are fewer.
; Argument 0 is the program's name. FREEMEM frees the copy. Keeps r6 to r13.
include 'tao.inc'

tool 'LIB/ARGUMENT'
  cpy r0,r2
  hostcall SERVICE_ARGUMENTS
  if.u r2>=r0
    cpy 0,r0
    ret
  endif
  cpy r1,r3
  cpy r3,r0
  tao ALLOCMEM
  if r0<0
    ret
  endif
  cpy r0,r4
  hostcall SERVICE_ARGUMENTS,0,0,0,0,0,r4,r3
  ; Copies each argument in turn to the start of the block, and stops after the one wanted.
  cpy r4,r3
  repeat
    cpy r4,r5
    repeat
      cpy.ub [r3],r0
      cpy.b r0,[r5]
      add 1,r3
      add 1,r5
    until r0=0
    sub 1,r2
  until r2<0
  cpy r4,r0
  ret
toolend
