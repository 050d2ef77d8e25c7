; Grows random trees of children and farms, whose processes leave memory allocated and mail unread.
; Afterwards every tile must have all the free memory that it had before. Arguments: seed, rounds.
include 'check.inc'

DEPTH equ 3

tool 'CHURN'
  number_argument 1
  cpy r0,r13
  number_argument 2
  cpy r0,r7
  call measure
  cpy r12,r6
  for r7
    random r13,r0
    cpy DEPTH,r1
    push r0,r1
    cpy 4,r3
    spawn OPENFARM,'BRANCH',sp,8
    freestruct 8
    join 4
  next
  call measure
  sub r6,r12,r1
  expect r1=0,'%d bytes were not freed\n'
  print 'all freed\n'
  ret

; Gives r12 = the free memory of all the tiles.
measure:
  cpy 0,r12
  tao NETINFO
  cpy r1,r11
  for r11
    sub r11,1,r3
    spawn OPENDEVICE,'METER'
    cpy 1,r0
    qcall LIB/JOIN
    add r0,r12
  next
  ret
toolend

tool 'METER',64
  tao MEMINFO
  quit r0
toolend

; Its arguments are a depth and a seed.
tool 'BRANCH',128
  cpy [r0],r7
  cpy [r0+4],r13
  add r2,r13
  random r13,r0
  random r13,r0
  and 255,r0
  tao ALLOCMEM
  tao GETMYID
  send_word r0,r7
  if r7=0
    qcall LEAF
    ret
  endif
  sub 1,r7
  random r13,r0
  and r0,3,r6
  push r13,r7
  and 4,r0
  if r0=0
    cpy r6,r3
    spawn OPENFARM,'BRANCH',sp,8
  else
    cpy r6,r8
    while r8>0
      random r13,r0
      cpy r0,[sp+4]
      spawn OPENCHILD,'BRANCH',sp,8
      ; More than its quota, and it never reads them.
      cpy r0,r9
      for r10,12
        cpy r9,r0
        cpy MAIL_USER,r1
        sub sp,96,r2
        cpy 96,r3
        tao SENDMAIL
      next
      sub 1,r8
    endwhile
  endif
  freestruct 8
  join r6
  ret
toolend

; These two link to each other, and must be flushed all the same.
tool 'LEAF'
  qcall TWIG
  ret
toolend

tool 'TWIG'
  if r7<>0
    qcall LEAF
  endif
  ret
toolend
