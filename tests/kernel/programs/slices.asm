; Runs more processes on one tile than it has threads. None calls the kernel until all have started,
; so only pre-emption lets them finish; and each must compute what a lone one does.
include 'check.inc'

SPINNERS equ 14

tool 'TIMEKEEPER'
  cpy 1,r7
  call run
  cpy r12,r13
  cpy SPINNERS,r7
  call run
  mul r13,SPINNERS,r2
  cpy r12,r1
  expect r1=r2,'the sum is %x, not %x\n'
  print 'all ran\n'
  ret

; Gives r12 = the sum of the results of r7 spinners.
run:
  lea started,r8
  for r6,r7
    add r8,r6,r0
    cpy.b 0,[r0-1]
  next
  for r6,r7
    push r6,r7,r8
    cpy 0,r3
    spawn OPENDEVICE,'SPINNER',sp,12
    freestruct 12
  next
  cpy 0,r12
  for r6,r7
    read_word r0
    add r0,r12
  next
  ret

  statics
started: space SPINNERS
toolend

; Its arguments are the table of those that have started, its length, and its own place plus one.
tool 'SPINNER',64
  cpy [r6],r0
  cpy [r6+8],r1
  add r0,r1
  cpy 1,r2
  cpy.b r2,[r1-1]
  cpy [r6+4],r2
  for r2
    repeat
      cpy.ub [r0],r1
    until r1=1
    add 1,r0
  next

  cpy 1,r0
  cpy 2,r1
  cpy 3,r2
  cpy 4,r3
  cpy 5,r4
  cpy 6,r5
  cpy 7,r6
  for r13,1500
    add r12,r0
    xor r0,r1
    mul 0x12345679,r1
    add r1,r2
    add.l r2,r4,r4
    add r5,r6
    xor r6,r7
    add 0x7654321,r7
    add r7,r8
    sub.l r8,r10,r10
    add r11,r9
    cpy [total],r12
    add r9,r12
    cpy r12,[total]
  next
  tao GETPARENT
  send_word r0,r12
  ret

  statics
total: word 99
toolend
